package dial

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"math/rand/v2"
	"net"
	"sync"
	"time"

	"tronio/internal/net/carrier"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/internal/wire/wirejson"
)

// pollEvery is how often a game on datagrams repeats its inputs, and gives up on the
// rest of an update.
const pollEvery = time.Second / 60

// Observer is told what a game receives. Its functions are called one at a time, and must
// neither keep their arguments nor call the game.
type Observer struct {
	// Message gets each of the server's messages, once the copy of the arena has it.
	Message func(wire.Message)
	// Lost, if set, is told when that copy has gone wrong. A resync has been asked for.
	Lost func(error)
	// Frame, if set, gets the size of each WebSocket frame or datagram.
	Frame func(size int, isDatagram bool)
}

// Game is a connection that keeps a copy of its arena, predicts, and can use datagrams.
// It is safe for concurrent use.
type Game struct {
	client   *Client
	observer Observer
	wantsUDP bool
	began    time.Time

	mu        sync.Mutex
	predictor *predict.Predictor
	layer     *datagram.Client // nil unless udp is set
	udp       *carrier.Conn
	workers   sync.WaitGroup
	fault     error // a worker's panic
}

// NewGame takes over a client. With udp it tries datagrams after each login, unless the client
// is under TLS: plain datagrams would show anybody on the path a secret that steers the rider.
func NewGame(client *Client, udp bool, observer Observer) *Game {
	_, secure := client.ws.NetConn().(*tls.Conn)
	udp = udp && !secure
	return &Game{client: client, observer: observer, wantsUDP: udp, began: time.Now(), predictor: predict.New(wirejson.Unmarshal)}
}

// Run reads until the connection ends, and returns why it did.
func (g *Game) Run() (err error) {
	defer func() {
		g.workers.Wait()
		err = cmp.Or(g.fault, err)
	}()
	defer g.locked(func(float64) { g.closeUDP() })
	return g.client.Read(func(frame []byte, binary bool) {
		g.locked(func(now float64) {
			g.count(frame, false)
			if binary && datagram.FromServer(frame) {
				g.receivePacket(frame, true, now)
			} else {
				messages, err := g.predictor.Read(frame, binary, now)
				g.follow(messages, err)
			}
		})
	})
}

// Send sends a request. Send a ping four times a second, for inputs to be stamped and
// predicted. The game fills in its time, which is that of View.
func (g *Game) Send(request wire.Request) (err error) {
	g.locked(func(now float64) {
		if request.Kind == wire.KindPing {
			request.Time = now
		}
		request = g.predictor.Sending(request, now)
		if g.layer != nil && g.layer.Send(request) {
			g.layer.Flush(now, (*gameCarrier)(g))
		} else {
			err = g.client.Send(request)
		}
	})
	return err
}

// View calls look with what the game knows, and the time in milliseconds. Nothing
// arrives meanwhile.
func (g *Game) View(look func(p *predict.Predictor, path datagram.Status, now float64)) {
	g.locked(func(now float64) {
		var path datagram.Status
		if g.layer != nil {
			path = g.layer.Status()
		}
		look(g.predictor, path, now)
	})
}

func (g *Game) locked(do func(now float64)) {
	g.mu.Lock()
	defer g.mu.Unlock()
	do(float64(time.Since(g.began)) / float64(time.Millisecond))
}

func (g *Game) count(frame []byte, isDatagram bool) {
	if g.observer.Frame != nil {
		g.observer.Frame(len(frame), isDatagram)
	}
}

// follow acts on messages that the replica has applied. A send that fails here ends Run.
func (g *Game) follow(messages []wire.Message, err error) {
	if err != nil {
		_ = g.client.Send(wire.Request{Kind: wire.KindResync})
		if g.observer.Lost != nil {
			g.observer.Lost(err)
		}
	}
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Login:
			g.closeUDP()
			if g.wantsUDP {
				_ = g.client.Send(wire.Request{Kind: wire.KindDatagrams})
			}
		case *wire.Datagrams:
			g.openUDP(m)
		}
		g.observer.Message(message)
	}
}

// openUDP leaves play on the WebSocket if it fails.
func (g *Game) openUDP(offer *wire.Datagrams) {
	if g.udp != nil || !g.wantsUDP || offer.Host != "" && net.ParseIP(offer.Host) == nil { // looking a name up would hold up play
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
			whileOpen(func(now float64) { g.count(packet, true); g.receivePacket(packet, false, now) })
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
				_ = g.client.ws.NetConn().Close() // fails only if Run is ending already
			}
		}()
		do()
	})
}

func (g *Game) closeUDP() {
	if g.udp != nil {
		g.udp.Close()
		g.udp, g.layer = nil, nil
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
