// Package datagram carries the binary stream over a path that loses, repeats and
// reorders packets, and over the WebSocket when that path will not do. It has no socket or
// clock: it is handed packets and the time, in milliseconds. docs/datagrams.md explains it.
//
//	packet: 0 | sequence (u32) | newest received (u32) | bits received (u32) | have* | chunk*
//	have:   for each of the peer's lanes, how many entries have come (varint)
//	chunk:  lane (1 byte) | number of its first entry (varint) | length (varint) | entry*
//	entry:  length (varint) | bytes
package datagram

import (
	"encoding/binary"
	"errors"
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
	// chunkHeader is the most bytes before a chunk's entries, in a datagram.
	chunkHeader = 1 + binary.MaxVarintLen64 + 2
)

// ErrBadPacket is the error for a packet that is cut short or senseless. It changes nothing.
var ErrBadPacket = errors.New("a packet is damaged")

// FromServer reports whether a binary frame from a server's WebSocket is a packet.
func FromServer(frame []byte) bool { return len(frame) > 0 && frame[0] == mark }

// FromClient is FromServer for the other direction.
func FromClient(frame []byte) bool { return len(frame) > 0 && frame[0] == markFromClient }

// packet is one that has been read. Its slices are parts of the bytes.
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
func (p *packet) read(data []byte, mark byte, receives, sends int) error {
	r := reader{rest: data}
	ok := r.byte() == mark
	p.seq, p.newest, p.bits, p.have, p.chunks = r.uint32(), r.uint32(), r.uint32(), p.have[:0], p.chunks[:0]
	for range receives {
		p.have = append(p.have, r.uint())
	}
	for ok && len(r.rest) > 0 {
		c := chunk{r.byte(), r.uint(), r.sized()}
		p.chunks, ok = append(p.chunks, c), (int(c.lane) < sends || c.lane == noteLane) && len(p.chunks) <= sends
	}
	if !ok || r.failed {
		return ErrBadPacket
	}
	return nil
}

func appendChunk(to []byte, c chunk) []byte {
	to = binary.AppendUvarint(append(to, c.lane), c.first)
	return append(binary.AppendUvarint(to, uint64(len(c.entries))), c.entries...)
}

// reader has nothing left once it has failed, and reads zeros.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) take(n uint64) (taken []byte) {
	if n > uint64(len(r.rest)) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

func (r *reader) uint() uint64 {
	value, n := binary.Uvarint(r.rest)
	if r.take(uint64(n)); n <= 0 {
		r.rest, r.failed = nil, true
	}
	return value
}

func (r *reader) uint32() uint32 {
	var word [4]byte
	copy(word[:], r.take(4))
	return binary.LittleEndian.Uint32(word[:])
}

func (r *reader) byte() byte {
	var one [1]byte
	copy(one[:], r.take(1))
	return one[0]
}

func (r *reader) sized() []byte { return r.take(r.uint()) }
