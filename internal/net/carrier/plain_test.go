package carrier

import (
	"bytes"
	"encoding/hex"
	"net"
	"net/netip"
	"strings"
	"testing"
)

// script is a socket, for either end, that reads some datagrams and is then closed.
type script struct {
	*net.UDPConn
	from          *net.UDPAddr
	unread, wrote [][]byte
}

func (s *script) Read(buffer []byte) (int, error) {
	if len(s.unread) == 0 {
		return 0, net.ErrClosed
	}
	n := copy(buffer, s.unread[0])
	s.unread = s.unread[1:]
	return n, nil
}

func (s *script) Write(datagram []byte) (int, error) {
	s.wrote = append(s.wrote, bytes.Clone(datagram))
	return len(datagram), nil
}

func (s *script) ReadFrom(buffer []byte) (int, net.Addr, error) {
	n, err := s.Read(buffer)
	return n, s.from, err
}

func (s *script) WriteTo(datagram []byte, _ net.Addr) (int, error) { return s.Write(datagram) }

// Clients depend on these bytes: never change one. The cookie is that of 127.0.0.1:9 under a key of zeros.
const (
	frozenSecret    = "000102030405060708090a0b0c0d0e0f"
	frozenHello     = "f0" + frozenSecret + "0000000000000000" + "6869"
	frozenChallenge = "f1" + "0001020304050607" + "dc481c8b250a29d2"
	frozenUp        = "f0" + frozenSecret + "dc481c8b250a29d2" + "6869"
	frozenDown      = "f0" + "0001020304050607" + "796f"
)

func unhex(text string) []byte {
	datagram, _ := hex.DecodeString(text)
	return datagram
}

// serve gives a port with one peer a datagram from a port of the loopback address. It returns
// what the peer took, what was left for WebRTC, and all that was sent once the peer had said "yo".
func serve(datagram []byte, from uint16) (taken, left, sent [][]byte) {
	socket := &script{from: net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), from)), unread: [][]byte{datagram}}
	port := &Port{socket: socket}
	peer := &plainPeer{port: port, secret: secret(unhex(frozenSecret)), receive: func(packet []byte) { taken = append(taken, bytes.Clone(packet)) }}
	port.plain = map[secret]*plainPeer{peer.secret: peer}
	buffer := make([]byte, len(datagram))
	if n, _, err := (shared{socket, port}).ReadFrom(buffer); err == nil {
		left = append(left, buffer[:n])
	}
	peer.Send([]byte("yo"))
	return taken, left, socket.wrote
}

// hear gives a client a datagram. It returns what that took, and its next datagram, which says "hi".
func hear(datagram []byte) (taken [][]byte, sent []byte) {
	socket := &script{unread: [][]byte{datagram}}
	c := newConn(socket, unhex(frozenSecret))
	c.Read(func(packet []byte) { taken = append(taken, bytes.Clone(packet)) })
	c.Send([]byte("hi"))
	return taken, socket.wrote[0]
}

func TestFrozenDatagramsAreWrittenAndRead(t *testing.T) {
	same := func(want string, got ...[]byte) {
		t.Helper()
		if len(got) != 1 || hex.EncodeToString(got[0]) != want {
			t.Errorf("got %x, want %s", got, want)
		}
	}
	taken, next := hear(unhex(frozenDown))
	same("796f", taken...)
	same(frozenHello, next)
	_, _, sent := serve(unhex(frozenHello), 9)
	same(frozenChallenge, sent...)
	_, next = hear(unhex(frozenChallenge))
	same(frozenUp, next)
	taken, _, sent = serve(unhex(frozenUp), 9)
	same("6869", taken...)
	same(frozenDown, sent...)
}

// FuzzDatagram takes the same bytes as a datagram to each end, and as a WebRTC offer.
func FuzzDatagram(f *testing.F) {
	for _, frozen := range []string{frozenHello, frozenChallenge, frozenUp, frozenDown, "000100002112a442"} {
		f.Add(unhex(frozen), uint16(9))
	}
	f.Add([]byte("v=0\ra=ice-lite\r\na=candidate:1 1 udp 1 127.0.0.1 9 typ host\na=mid:0"), uint16(0))
	f.Add(append(unhex(frozenUp), make([]byte, 10*maxDatagram)...), uint16(9))
	f.Fuzz(func(t *testing.T, datagram []byte, from uint16) {
		taken, left, sent := serve(datagram, from)
		fits := len(datagram) >= upHeader && len(datagram) <= maxDatagram
		knows := fits && bytes.HasPrefix(datagram, unhex(frozenUp)[:1+secretBytes])
		proves := knows && from == 9 && bytes.HasPrefix(datagram, unhex(frozenUp)[:upHeader])
		if proves != (len(taken) == 1) || knows != (len(sent) == 1) || knows && !proves && (sent[0][0] != challengeMark || len(sent[0]) >= len(datagram)) {
			t.Errorf("the server took %x and sent %x", taken, sent)
		}
		if (len(left) == 1) != (len(datagram) > 0 && datagram[0] != plainMark) {
			t.Errorf("WebRTC got %x", left)
		}

		taken, next := hear(datagram)
		if (len(taken) == 1) != bytes.HasPrefix(datagram, unhex(frozenDown)[:downHeader]) ||
			!bytes.Equal(next, unhex(frozenHello)) && !bytes.HasPrefix(datagram, unhex(frozenChallenge)[:downHeader]) {
			t.Errorf("the client took %x and sent %x", taken, next)
		}

		if offer := withoutAddresses(string(datagram)); strings.Contains(offer, "candidate") || strings.Contains(offer, "ice-lite") || withoutAddresses(offer) != offer {
			t.Errorf("the offer became %q", offer)
		}
	})
}
