// Package datagram carries the binary stream over a path that loses, repeats and
// reorders packets, and over the WebSocket when that path will not do. It has no socket or
// clock: it is handed packets and the time, in milliseconds. docs/datagrams.md explains it.
//
//	packet: mark | sequence (u32) | newest received (u32) | bits received (u32) | have* | chunk*
//	have:   for each of the peer's lanes, how many entries have come (varint)
//	chunk:  lane (1 byte) | number of its first entry (varint) | length (varint) | entry*
//	entry:  length (varint) | bytes
package datagram

import (
	"encoding/binary"
	"errors"

	"tronio/internal/wire"
)

const (
	// maxPacket leaves a carrier 32 of 1,200 bytes for a header of its own.
	maxPacket = 1200 - 32
	// mark starts every packet, and no frame of the binary codec that a server sends.
	mark = 0
	// markFromClient takes its place in a client's packet, as an input may start with 0.
	markFromClient = 0xff
	// noteLane is a chunk that is sent only once: a ping or a pong.
	noteLane = 0xff
	// fixedHeader is the bytes of a mark and three words.
	fixedHeader = 1 + 3*4
	// chunkHeader is the most bytes before a chunk's entries, in a datagram.
	chunkHeader = 1 + binary.MaxVarintLen64 + 2
)

// errBadPacket is the error for a packet that is cut short or senseless. It changes nothing.
var errBadPacket = errors.New("a packet is damaged")

// FromServer reports whether a binary frame from a server's WebSocket is a packet.
func FromServer(frame []byte) bool { return len(frame) > 0 && frame[0] == mark }

// FromClient is FromServer for the other direction.
func FromClient(frame []byte) bool { return len(frame) > 0 && frame[0] == markFromClient }

// packet is a packet that has been read. Its chunks point into the bytes that it came in.
type packet struct {
	seq, newest, bits uint32
	have              []uint64
	chunks            []chunk
}

type chunk struct {
	lane    byte
	first   uint64
	entries []byte
}

// read takes a packet from a peer that receives some lanes and sends some.
func (p *packet) read(data []byte, mark byte, receives, sends int) (ok bool) {
	if len(data) < fixedHeader || data[0] != mark {
		return false
	}
	word := binary.LittleEndian.Uint32
	p.seq = word(data[1:])
	p.newest = word(data[5:])
	p.bits = word(data[9:])
	p.have = p.have[:0]
	p.chunks = p.chunks[:0]
	rest := data[fixedHeader:]
	for range receives {
		var have uint64
		have, rest, ok = wire.CutUint(rest)
		if !ok {
			return false
		}
		p.have = append(p.have, have)
	}
	for len(rest) > 0 {
		c := chunk{lane: rest[0]}
		c.first, rest, _ = wire.CutUint(rest[1:]) // If this fails, so does the next line.
		c.entries, rest, ok = wire.CutSized(rest)
		if !ok || int(c.lane) >= sends && c.lane != noteLane {
			return false
		}
		p.chunks = append(p.chunks, c)
		if len(p.chunks) > sends+1 { // A packet has at most one chunk for each lane, and a note.
			return false
		}
	}
	return true
}

func appendChunk(to []byte, c chunk) []byte {
	return wire.AppendSized(binary.AppendUvarint(append(to, c.lane), c.first), c.entries)
}
