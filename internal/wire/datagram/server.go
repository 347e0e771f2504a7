package datagram

import (
	"encoding/binary"
	"encoding/json"
	"math"

	"tronio/internal/wire"
)

// riderLanes is how many lanes follow the first. Each entry of the first starts with the
// gameSettings that come before it, if any.
const riderLanes = wire.RiderLanes

// Server is the server's end, for one client.
type Server struct {
	entry    []byte
	rest     []wire.Message
	snapshot bool // A snapshot is waiting to be sent.
	link     link
}

// NewServer returns an end whose datagrams are numbered from some number.
func NewServer(first uint32) *Server {
	s := &Server{link: link{mark: mark, peersMark: markFromClient, out: make([]lane, 1+riderLanes), in: make([]lane, 1)}}
	s.link.path.next = first
	s.link.path.judged = first
	return s
}

// Take takes the pongs and lanes' frames of some messages that a room sends together, and
// returns the rest, for the WebSocket.
func (s *Server) Take(messages []wire.Message) (rest []wire.Message) {
	s.rest = s.rest[:0]
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Pong:
			s.link.note, _ = json.Marshal(m) // Its time came from JSON or was checked, so it is finite.
		case *wire.LaneFrames:
			s.add(m)
		default:
			s.rest = append(s.rest, m)
		}
	}
	return s.rest
}

func (s *Server) add(m *wire.LaneFrames) {
	var settings []byte
	if m.Settings != nil {
		settings, _ = json.Marshal(m.Settings) // The settings were checked, so their numbers are finite.
		s.snapshot = true
	}
	s.entry = wire.AppendSized(s.entry[:0], settings)
	s.entry = append(s.entry, m.Frames[0]...)
	s.link.out[0].add(s.entry)
	for i := 1; i <= riderLanes; i++ {
		s.link.out[i].add(m.Frames[i])
	}
}

// Flush sends what has been taken. If it reports false, the client is too far behind:
// stop its updates, and start again with a snapshot.
func (s *Server) Flush(now float64, to Carrier) (taken bool) {
	taken = s.link.flush(now, to, s.snapshot)
	s.snapshot = s.snapshot && !taken
	return taken
}

// Receive passes on the requests in a packet that are new.
func (s *Server) Receive(packet []byte, reliable bool, now float64, each func(wire.Request)) error {
	note, err := s.link.receive(packet, reliable, now)
	for in := &s.link.in[0]; in.first < in.end; {
		if request, problem := wire.DecodeInput(in.pop()); problem == nil {
			each(request)
		}
	}
	if len(note) == 8 {
		if time := math.Float64frombits(binary.LittleEndian.Uint64(note)); !math.IsNaN(time) && !math.IsInf(time, 0) {
			each(wire.Request{Kind: wire.KindPing, Time: time})
		}
	}
	return err
}
