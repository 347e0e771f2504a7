package carrier

import (
	"bytes"
	"encoding/hex"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func listen(t *testing.T) *net.UDPConn {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	socket.SetReadDeadline(time.Now().Add(30 * time.Second))
	t.Cleanup(func() { socket.Close() })
	return socket
}

func open(t *testing.T, public netip.AddrPort) *Port { return openOn(t, listen(t), public) }

// onBothPaths tests a port that moves datagrams in batches, where the system can, and one that does not.
func onBothPaths(t *testing.T, test func(*testing.T, *Port)) {
	t.Run("batched", func(t *testing.T) {
		port := open(t, netip.AddrPort{})
		if port.gatherer == nil && runtime.GOOS == "linux" {
			t.Fatal("the port does not batch")
		}
		test(t, port)
	})
	t.Run("portable", func(t *testing.T) { test(t, openOn(t, struct{ net.PacketConn }{listen(t)}, netip.AddrPort{})) })
}

func openOn(t *testing.T, socket net.PacketConn, public netip.AddrPort) *Port {
	port, err := Open(socket, public, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(port.Close)
	return port
}

// Loopback keeps the order, so what a socket reads first shows what it was not sent before.
func TestStreamNeedsTheSecretAndAnAddressThatReceives(t *testing.T) { onBothPaths(t, testAdmission) }

func testAdmission(t *testing.T, port *Port) {
	received := make(chan string, 9)
	peer, offer := port.Bind(func(packet []byte) { received <- string(packet) })
	defer peer.Close()
	key, _ := hex.DecodeString(offer.Secret)
	send := func(from *net.UDPConn, secret, cookie []byte, packet string) {
		from.WriteTo(slices.Concat([]byte{plainMark}, secret, cookie, []byte(packet)), port.socket.LocalAddr())
	}
	read := func(from *net.UDPConn, mark byte) []byte {
		t.Helper()
		datagram := make([]byte, 99)
		if n, _ := from.Read(datagram); n > downHeader && datagram[0] == mark && bytes.Equal(datagram[1:downHeader], key[:tagBytes]) {
			return datagram[downHeader:n]
		}
		t.Fatalf("got %x", datagram)
		return nil
	}
	client, other, none := listen(t), listen(t), make([]byte, cookieBytes)
	send(client, make([]byte, secretBytes), none, "wrong secret")
	send(client, key[:3], nil, "")
	client.WriteTo(nil, port.socket.LocalAddr())
	peer.Send([]byte("too early"))
	send(client, key, none, "no cookie")
	cookie := read(client, challengeMark)

	send(other, key, cookie, "another address's cookie")
	if bytes.Equal(read(other, challengeMark), cookie) {
		t.Error("two addresses have one cookie")
	}
	peer.Send([]byte("still too early"))
	send(client, key, cookie, "hello")
	if got := <-received; got != "hello" {
		t.Errorf("it took %q", got)
	}
	peer.Send([]byte("welcome"))
	if string(read(client, plainMark)) != "welcome" {
		t.Error("something was sent before the address had proved itself")
	}
}

func TestDataChannelAndPlainDatagramsShareThePort(t *testing.T) { onBothPaths(t, testSharing) }

func testSharing(t *testing.T, port *Port) {
	echoes := make(chan string, 1000)
	var peers [2]Peer
	ready := make(chan struct{})
	echo := func(i int) func([]byte) { return func(packet []byte) { <-ready; peers[i].Send(packet) } }

	var settings webrtc.SettingEngine
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	page, _ := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	defer page.GracefulClose()
	channel, _ := page.CreateDataChannel("", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))})
	channel.OnMessage(func(m webrtc.DataChannelMessage) { echoes <- string(m.Data) })
	offer, _ := page.CreateOffer(nil)
	page.SetLocalDescription(offer)
	first, answer, err := port.Answer(t.Context(), offer.SDP, echo(0))
	if err != nil {
		t.Fatal(err)
	}
	second, ticket := port.Bind(echo(1))
	peers = [2]Peer{first, second}
	close(ready)
	defer first.Close()
	page.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer.Answer})
	native, _ := Dial(t.Context(), "127.0.0.1", ticket)
	defer native.Close()
	go native.Read(func(packet []byte) { echoes <- string(packet) })

	for heard, timeout := map[string]bool{}, time.After(30*time.Second); len(heard) < 2; {
		select {
		case text := <-echoes:
			heard[text] = true
		case <-time.After(20 * time.Millisecond):
			channel.Send([]byte("page"))
			native.Send([]byte("native"))
		case <-timeout:
			t.Fatalf("only %v came back", heard)
		}
	}
}

// Nothing connects here: the public address is only read from what the server says.
func TestClientsAreToldOfThePublicAddress(t *testing.T) {
	port := open(t, netip.MustParseAddrPort("203.0.113.7:9999"))
	if _, ticket := port.Bind(nil); ticket.Host != "203.0.113.7" || ticket.Port != 9999 {
		t.Errorf("%+v", ticket)
	}
	offer := "v=0\no=- 1 2 IN IP4 127.0.0.1\ns=-\nt=0 0\na=group:BUNDLE 0\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\nc=IN IP4 0.0.0.0\n" +
		"a=ice-ufrag:abcd\na=ice-pwd:abcdefghijklmnopqrstuvwx\na=fingerprint:sha-256 " + strings.Repeat("AB:", 31) + "AB\na=setup:actpass\na=mid:0\na=sctp-port:5000\n"
	peer, answer, err := port.Answer(t.Context(), offer, nil)
	if err != nil {
		t.Fatal(err)
	}
	peer.Close()
	if !strings.Contains(answer.Answer, "203.0.113.7 9999 typ host") {
		t.Error(answer.Answer)
	}
	if _, _, err := port.Answer(t.Context(), "hello", nil); err == nil {
		t.Error("any text is an offer")
	}
	if got := withoutAddresses("v=0\ra=ice-lite\r\na=candidate:1 1 udp 1 127.0.0.1 9 typ host\n"); got != "v=0\r\n" {
		t.Errorf("%q", got)
	}
}

// windowsSocket fails its first read as Windows does for a datagram that is too long.
type windowsSocket struct {
	net.PacketConn
	failed atomic.Bool
}

func (s *windowsSocket) ReadFrom(buffer []byte) (int, net.Addr, error) {
	const messageTooLong = syscall.Errno(10040)
	if !s.failed.Swap(true) {
		return len(buffer), nil, &net.OpError{Op: "read", Err: os.NewSyscallError("wsarecvfrom", messageTooLong)}
	}
	return s.PacketConn.ReadFrom(buffer)
}

func TestPortOutlivesADatagramThatCannotBeRead(t *testing.T) {
	port, err := Open(&windowsSocket{PacketConn: listen(t)}, netip.AddrPort{}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer port.Close()
	peer, offer := port.Bind(func([]byte) {})
	defer peer.Close()

	client := listen(t)
	client.WriteTo(unhex("f0"+offer.Secret+"0000000000000000"), port.socket.LocalAddr())
	answer := make([]byte, maxDatagram)
	if _, err := client.Read(answer); err != nil || answer[0] != challengeMark {
		t.Errorf("%x, %v", answer[:1], err)
	}
}
