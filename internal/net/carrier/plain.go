package carrier

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"sync"

	"tronio/internal/wire"
)

// A plain datagram is laid out so:
//
//	to the server:  plainMark | secret | cookie | packet
//	to the client:  plainMark | the secret's first half | packet
//	a challenge:    challengeMark | the secret's first half | cookie
//
// One without a seat's secret gets no answer. One without the cookie for its address gets
// only that, in fewer bytes than it took, so nobody can aim a stream at somebody else.
const (
	// STUN and DTLS start with less than 64 (RFC 7983).
	plainMark, challengeMark = 0xf0, 0xf1

	secretBytes, tagBytes, cookieBytes = 16, 8, 8
	upHeader, downHeader               = 1 + secretBytes + cookieBytes, 1 + tagBytes
	// maxDatagram is the most bytes in one, either way.
	maxDatagram = 1200
)

type secret [secretBytes]byte

type plainPeer struct {
	port    *Port
	secret  secret
	receive func(packet []byte)

	mu      sync.Mutex
	address netip.AddrPort // It is invalid until the client has proved that it receives there.
	cookie  [cookieBytes]byte
	buffer  []byte
}

// Bind returns a peer for plain datagrams, and what its client must be told. receive must
// neither block nor keep a packet.
func (p *Port) Bind(receive func(packet []byte)) (Peer, *wire.Datagrams) {
	peer := &plainPeer{port: p, receive: receive}
	_, _ = rand.Read(peer.secret[:]) // rand.Read never fails.
	p.mu.Lock()
	defer p.mu.Unlock()
	p.plain[peer.secret] = peer
	offer := &wire.Datagrams{Type: wire.TypeDatagrams, Port: int(p.public.Port()), Secret: hex.EncodeToString(peer.secret[:])}
	if p.public.Addr().IsValid() {
		offer.Host = p.public.Addr().String()
	}
	return peer, offer
}

func (p *Port) receivePlain(datagram []byte, from netip.AddrPort) {
	if len(datagram) < upHeader || len(datagram) > maxDatagram {
		return
	}
	p.mu.RLock()
	peer := p.plain[secret(datagram[1:])]
	p.mu.RUnlock()
	if peer != nil && peer.admit(datagram[1+secretBytes:upHeader], from) {
		peer.receive(datagram[upHeader:])
	}
}

// admit reports whether a cookie is that of an address, which is then the client's.
func (peer *plainPeer) admit(cookie []byte, from netip.AddrPort) bool {
	peer.mu.Lock()
	defer peer.mu.Unlock()
	if peer.address.IsValid() && peer.address == from && hmac.Equal(cookie, peer.cookie[:]) {
		return true
	}
	mac := hmac.New(sha256.New, peer.port.key[:])
	mac.Write(from.AppendTo(peer.secret[:]))
	right := mac.Sum(nil)[:cookieBytes]
	if !hmac.Equal(cookie, right) {
		peer.write(challengeMark, right, from)
		return false
	}
	peer.address = from
	peer.cookie = [cookieBytes]byte(right)
	return true
}

func (peer *plainPeer) Send(packet []byte) {
	peer.mu.Lock()
	defer peer.mu.Unlock()
	if peer.address.IsValid() {
		peer.write(plainMark, packet, peer.address)
	}
}

func (peer *plainPeer) Queue(batch *Batch, packet []byte) {
	peer.mu.Lock()
	to := peer.address
	peer.mu.Unlock()
	if to.IsValid() {
		batch.bytes = peer.appendDatagram(batch.bytes, plainMark, packet)
		batch.finishDatagram(peer.port, to)
	}
}

func (peer *plainPeer) write(mark byte, body []byte, to netip.AddrPort) {
	peer.buffer = peer.appendDatagram(peer.buffer[:0], mark, body)
	peer.port.write(peer.buffer, to)
}

func (peer *plainPeer) appendDatagram(to []byte, mark byte, body []byte) []byte {
	to = append(to, mark)
	to = append(to, peer.secret[:tagBytes]...)
	return append(to, body...)
}

func (peer *plainPeer) Close() {
	peer.port.mu.Lock()
	defer peer.port.mu.Unlock()
	delete(peer.port.plain, peer.secret)
}
