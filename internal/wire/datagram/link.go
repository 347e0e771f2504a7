package datagram

import "encoding/binary"

// probeEvery is the milliseconds between empty datagrams while the path is not in use.
const probeEvery = 100

// Carrier sends one end's packets, and does not keep them.
type Carrier interface {
	// Datagram sends one that may be lost.
	Datagram(packet []byte)
	// Reliable sends one on the WebSocket, or reports that this is too far behind to take it.
	Reliable(packet []byte) bool
}

// link is one end's lanes in both directions. An entry is in every datagram until the
// peer has it, or until it has gone by the WebSocket.
type link struct {
	mark, peersMark byte
	out, in         []lane
	note            []byte // This is a ping or a pong, to be sent once.

	owesAck  bool
	probedAt float64

	buffer   []byte
	received packet

	window window
	path   path
}

// receive takes a packet into the lanes, and returns its note.
func (l *link) receive(data []byte, reliable bool, now float64) (note []byte, err error) {
	p := &l.received
	if !p.read(data, l.peersMark, len(l.out), len(l.in)) {
		return nil, errBadPacket
	}
	if !reliable && !l.window.admit(p.seq) {
		return nil, nil
	}
	l.owesAck = l.owesAck || !reliable
	l.path.acknowledge(p.newest, p.bits, now)
	for i, have := range p.have {
		l.out[i].dropBefore(have)
	}
	for _, c := range p.chunks {
		if c.lane == noteLane {
			note = c.entries
		} else {
			l.in[c.lane].merge(c.first, c.entries)
		}
	}
	return note, nil
}

// flush sends all that the peer may lack, and reports whether the WebSocket took its share.
func (l *link) flush(now float64, to Carrier, reliably bool) (taken bool) {
	all := uint(1)<<len(l.out) - 1
	l.path.decide(now)
	if l.path.usable && !reliably {
		lanes := l.tooLong()
		if l.path.silentFor(doubtAfter, now) {
			lanes = all
		}
		taken = l.sendReliably(to, lanes, false)
		l.sendDatagrams(now, to)
		return taken
	}
	probe := !l.path.usable && now-l.probedAt >= probeEvery
	// Only this direction may be failing, so acknowledgements take the sure way too.
	taken = l.sendReliably(to, all, probe && l.owesAck || l.note != nil)
	if probe {
		l.probedAt = now
		to.Datagram(l.header(l.path.number(now)))
	}
	return taken
}

// room returns the bytes that a datagram has for chunks other than the note.
func (l *link) room() int { return maxPacket - len(l.header(0)) - chunkHeader - len(l.note) }

// tooLong returns a bit for each lane whose gap no datagram can bridge. Every datagram
// has the first lane, and at least one more.
func (l *link) tooLong() (lanes uint) {
	room := l.room()
	for i := range l.out {
		size := chunkHeader + len(l.out[i].kept)
		if size > room || i == 0 && size > room/2 {
			lanes |= 1 << i
		} else if i == 0 {
			room -= size
		}
	}
	return lanes
}

func (l *link) sendReliably(to Carrier, lanes uint, evenIfEmpty bool) (taken bool) {
	packet := l.header(0)
	empty := len(packet)
	for i := range l.out {
		if lanes>>i&1 != 0 {
			packet = l.appendLane(packet, i)
		}
	}
	if len(packet) == empty && !evenIfEmpty {
		return true
	}
	l.buffer = l.appendNote(packet)
	if !to.Reliable(l.buffer) {
		return false
	}
	for i := range l.out {
		if lanes>>i&1 != 0 {
			l.out[i].dropBefore(l.out[i].end)
		}
	}
	l.owesAck = false
	return true
}

func (l *link) sendDatagrams(now float64, to Carrier) {
	skipped := l.tooLong() // These lanes are still here if the WebSocket has refused them.
	for i := 1; ; {
		packet := l.appendNote(l.header(l.path.number(now)))
		if skipped&1 == 0 {
			packet = l.appendLane(packet, 0)
		}
		for ; i < len(l.out) && (skipped>>i&1 != 0 || len(packet)+chunkHeader+len(l.out[i].kept) <= maxPacket); i++ {
			if skipped>>i&1 == 0 {
				packet = l.appendLane(packet, i)
			}
		}
		l.buffer = packet
		l.owesAck = false
		to.Datagram(packet)
		if i >= len(l.out) {
			return
		}
	}
}

func (l *link) header(seq uint32) []byte {
	packet := l.buffer[:0]
	packet = append(packet, l.mark)
	for _, word := range [...]uint32{seq, l.window.newest, l.window.bits} {
		packet = binary.LittleEndian.AppendUint32(packet, word)
	}
	for i := range l.in {
		packet = binary.AppendUvarint(packet, l.in[i].end)
	}
	l.buffer = packet
	return packet
}

func (l *link) appendLane(packet []byte, i int) []byte {
	if lane := &l.out[i]; lane.first < lane.end {
		return appendChunk(packet, chunk{byte(i), lane.first, lane.kept})
	}
	return packet
}

func (l *link) appendNote(packet []byte) []byte {
	if l.note != nil {
		packet = appendChunk(packet, chunk{lane: noteLane, entries: l.note})
		l.note = nil
	}
	return packet
}
