package dial

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"time"

	"tronio/internal/net/carrier"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/internal/wire/wirejson"
)

const (
	// pollEvery is how often a game on datagrams repeats its inputs, and gives up on the
	// rest of an update.
	pollEvery = time.Second / 60
	// askPause is the least time between a login's requests for datagrams, in milliseconds.
	// A server refuses one that comes within 2 s of the last.
	askPause = 2500
)

// udpRequest is where a login stands with asking for datagrams.
type udpRequest struct {
	// hasSnapshot is set once it is known whether the room is a relay room.
	hasSnapshot bool
	// sent is cleared in a relay room, so that the game asks again if the host switches back.
	sent bool
	// notBefore is a time on the game's clock.
	notBefore float64
}

// choosePath asks for datagrams in a room that the server runs, and gives them up in a relay room, which has none.
func (g *Game) choosePath(now float64) {
	request := &g.udpRequest
	switch {
	case g.predictor.Relayed():
		request.sent = false
		g.closeUDP()
	case g.wantsUDP && request.hasSnapshot && !request.sent && now >= request.notBefore:
		request.sent = true
		request.notBefore = now + askPause
		_ = g.client.Send(wire.Request{Kind: wire.KindDatagrams})
	}
}

// openUDP leaves play on the WebSocket if it fails.
func (g *Game) openUDP(offer *wire.Datagrams) {
	if g.udp != nil || !g.udpRequest.sent || offer.Host != "" && net.ParseIP(offer.Host) == nil { // Looking a name up would hold up play.
		return
	}
	host, _, _ := net.SplitHostPort(g.client.ws.RemoteAddr().String())
	udp, err := carrier.Dial(context.Background(), host, offer)
	if err != nil {
		return
	}
	g.udp = udp
	g.layer = datagram.NewClient(rand.Uint32(), wirejson.Unmarshal)
	whileOpen := func(do func(now float64)) (open bool) {
		g.locked(func(now float64) {
			open = g.udp == udp
			if open {
				do(now)
			}
		})
		return open
	}
	g.work(func() {
		udp.Read(func(packet []byte) {
			whileOpen(func(now float64) {
				g.count(packet, true)
				g.receivePacket(packet, false, now)
			})
		})
	})
	g.work(func() {
		for whileOpen(g.poll) {
			time.Sleep(pollEvery)
		}
	})
}

// work starts a goroutine whose panic ends Run with an error, as one in reading the WebSocket
// does. The caller could not recover it, and may have a terminal to restore.
func (g *Game) work(do func()) {
	g.workers.Go(func() {
		defer func() {
			if fault := recover(); fault != nil {
				g.locked(func(float64) { g.fault = fmt.Errorf("reading datagrams: %v", fault) })
				_ = g.client.ws.NetConn().Close() // It fails only if Run is ending already.
			}
		}()
		do()
	})
}

func (g *Game) closeUDP() {
	if g.udp != nil {
		g.udp.Close()
		g.udp = nil
		g.layer = nil
	}
}

func (g *Game) receivePacket(packet []byte, reliable bool, now float64) {
	if g.layer != nil && g.layer.Receive(packet, reliable, now) == nil {
		g.poll(now)
	}
}

func (g *Game) poll(now float64) {
	for messages, err := range g.layer.Ready(now) {
		g.follow(messages, g.predictor.Take(messages, err, now))
	}
	g.layer.Flush(now, (*gameCarrier)(g))
}

// gameCarrier is a game, as its datagram layer sees it.
type gameCarrier Game

func (g *gameCarrier) Datagram(packet []byte)      { g.udp.Send(packet) }
func (g *gameCarrier) Reliable(packet []byte) bool { return g.client.sendBinary(packet) == nil }
