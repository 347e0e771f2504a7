package carrier

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net"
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
	address *net.UDPAddr // nil until one has proved that it receives
	cookie  []byte
	buffer  []byte
}

// Bind returns a peer for plain datagrams, and what its client must be told. receive must
// neither block nor keep a packet.
func (p *Port) Bind(receive func(packet []byte)) (Peer, *wire.Datagrams) {
	peer := &plainPeer{port: p, receive: receive}
	_, _ = rand.Read(peer.secret[:]) // never fails
	p.mu.Lock()
	defer p.mu.Unlock()
	p.plain[peer.secret] = peer
	offer := &wire.Datagrams{Type: wire.TypeDatagrams, Port: int(p.public.Port()), Secret: hex.EncodeToString(peer.secret[:])}
	if p.public.Addr().IsValid() {
		offer.Host = p.public.Addr().String()
	}
	return peer, offer
}

func (p *Port) receivePlain(datagram []byte, from *net.UDPAddr) {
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
func (peer *plainPeer) admit(cookie []byte, from *net.UDPAddr) bool {
	peer.mu.Lock()
	defer peer.mu.Unlock()
	if peer.address != nil && peer.address.AddrPort() == from.AddrPort() && hmac.Equal(cookie, peer.cookie) {
		return true
	}
	mac := hmac.New(sha256.New, peer.port.key[:])
	mac.Write(from.AddrPort().AppendTo(peer.secret[:]))
	right := mac.Sum(nil)[:cookieBytes]
	if !hmac.Equal(cookie, right) {
		peer.write(challengeMark, right, from)
		return false
	}
	peer.address = from
	peer.cookie = right
	return true
}

func (peer *plainPeer) Send(packet []byte) {
	peer.mu.Lock()
	defer peer.mu.Unlock()
	if peer.address != nil {
		peer.write(plainMark, packet, peer.address)
	}
}

func (peer *plainPeer) write(mark byte, body []byte, to *net.UDPAddr) {
	peer.buffer = append(append(append(peer.buffer[:0], mark), peer.secret[:tagBytes]...), body...)
	_, _ = peer.port.socket.WriteTo(peer.buffer, to) // it is lost, as any may be
}

func (peer *plainPeer) Close() {
	peer.port.mu.Lock()
	defer peer.port.mu.Unlock()
	delete(peer.port.plain, peer.secret)
}
