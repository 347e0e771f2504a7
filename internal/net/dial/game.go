package dial

import (
	"cmp"
	"crypto/tls"
	"sync"
	"time"

	page "tronio/client"
	"tronio/internal/net/carrier"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/internal/wire/wirejson"
)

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
// In a relay room it runs the game itself. It is safe for concurrent use.
type Game struct {
	client   *Client
	observer Observer
	wantsUDP bool
	began    time.Time

	mu         sync.Mutex
	predictor  *predict.Predictor
	udpRequest udpRequest
	layer      *datagram.Client // It is nil whenever udp is.
	udp        *carrier.Conn
	workers    sync.WaitGroup
	fault      error // This is set if a worker has panicked.
}

// NewGame takes over a client. With udp it tries datagrams after each login, except in a relay room and
// under TLS, where plain datagrams would show anybody on the path a secret that steers the rider.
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
				g.sendOutgoing()
				g.follow(messages, err)
			}
			g.choosePath(now)
		})
	})
}

// Send sends a request. Send a ping four times a second, for inputs to be stamped and
// predicted. The game fills in its time, which is that of View. A login that names no
// simulation gets this program's.
func (g *Game) Send(request wire.Request) (err error) {
	g.locked(func(now float64) {
		switch request.Kind {
		case wire.KindPing:
			request.Time = now
		case wire.KindLogin:
			request.Simulation = cmp.Or(request.Simulation, page.SimBuild())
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

// Corrupt damages this client's world in a relay room, so that a test can watch it recover.
func (g *Game) Corrupt() {
	g.locked(func(float64) { g.predictor.Corrupt() })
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

// sendOutgoing sends the hashes and states that a relay room is owed. A send that fails ends Run.
func (g *Game) sendOutgoing() {
	for _, frame := range g.predictor.Outgoing() {
		_ = g.client.sendBinary(frame)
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
			g.udpRequest = udpRequest{}
		case *wire.Settings:
			g.udpRequest.hasSnapshot = true
		case *wire.Datagrams:
			g.openUDP(m)
		}
		g.observer.Message(message)
	}
}
