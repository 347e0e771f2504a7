package datagram

import (
	"encoding/binary"
	"encoding/json"
	"math"

	"tronio/internal/wire"
)

// riderLanes is how many lanes the riders are dealt into. Each is a binary stream of its
// own, so a lane that is lost holds up no other. The lane before them has the rest of each
// update, and each of its entries starts with the gameSettings that come before it, if any.
const riderLanes = 8

// Server is the server's end, for one client.
type Server struct {
	link     link
	encoder  wire.Encoder
	streams  [1 + riderLanes]*wire.Stream // nil before the first snapshot
	frames   [1 + riderLanes][]byte
	parts    [1 + riderLanes]wire.Update
	rest     []wire.Message
	snapshot bool // one is waiting to be sent
}

// NewServer returns an end whose datagrams are numbered from some number.
func NewServer(first uint32) *Server {
	s := &Server{link: link{mark: mark, peersMark: markFromClient, out: make([]lane, 1+riderLanes), in: make([]lane, 1)}}
	s.link.path.next, s.link.path.judged = first, first
	return s
}

// Take takes what it carries of some messages that a room sends together, and returns the
// rest, for the WebSocket. It carries the arena from the next snapshot on.
func (s *Server) Take(messages []wire.Message) (rest []wire.Message) {
	var settings []byte
	rest, carried := s.rest[:0], false
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Pong:
			s.link.note, _ = json.Marshal(m) // its time came from JSON or was checked
			continue
		case *wire.Settings:
			if m.Rules.Binary != 0 { // the frame that follows is for the WebSocket, and needs them first
				rest = append(rest, m)
				continue
			}
			settings, _ = json.Marshal(m) // they were checked
			s.begin(m)
		default:
			if !wire.Carries(m) || s.streams[0] == nil {
				rest = append(rest, m)
				continue
			}
			s.deal(m)
		}
		carried = true
	}
	s.rest = rest
	if carried {
		s.link.out[0].add(append(wire.AppendSized(nil, settings), s.frames[0]...))
		for i := range s.frames {
			if i > 0 {
				s.link.out[i].add(s.frames[i])
			}
			s.frames[i] = s.frames[i][:0]
		}
	}
	return rest
}

func (s *Server) begin(settings *wire.Settings) {
	s.encoder.Observe(settings)
	for i := range s.streams {
		s.streams[i] = s.encoder.NewStream()
		s.write(i, settings)
	}
	s.snapshot = true
}

func (s *Server) deal(message wire.Message) {
	s.encoder.Observe(message)
	switch m := message.(type) {
	case *wire.Spawn:
		s.write(laneOf(m.Player.ID), m)
	case *wire.Death:
		s.write(laneOf(m.Player.ID), m)
	case *wire.Update:
		for i := range s.parts {
			s.parts[i] = wire.Update{Tick: m.Tick, Players: s.parts[i].Players[:0]}
		}
		s.parts[0] = *m
		s.parts[0].Players = nil
		for _, p := range m.Players {
			part := &s.parts[laneOf(p.ID)]
			part.Players = append(part.Players, p)
		}
		for i := range s.parts {
			s.write(i, &s.parts[i])
		}
	default:
		s.write(0, m)
	}
}

func (s *Server) write(lane int, message wire.Message) {
	s.frames[lane] = s.streams[lane].Append(s.frames[lane], message)
}

func laneOf(id string) int {
	sum := 0
	for i := max(0, len(id)-4); i < len(id); i++ {
		sum = 3*sum + int(id[i])
	}
	return 1 + sum%riderLanes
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
