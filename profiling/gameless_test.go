package profiling

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/lxzan/gws"
)

// gamelessVariable holds the size of an update in bytes. With it set, the test binary
// is the baseline server, since a process of its own is what can be metered.
const gamelessVariable = "GAMELESS_UPDATE_BYTES"

func TestMain(m *testing.M) {
	if size, err := strconv.Atoi(os.Getenv(gamelessVariable)); err == nil {
		serveGameless(size)
	}
	os.Exit(m.Run())
}

// gameless is gws used the ordinary way, with no game behind it: it discards every
// input, and broadcasts one fixed update to each group of 32 at 30 Hz.
type gameless struct {
	gws.BuiltinEventHandler
	update []byte

	mu    sync.Mutex
	conns []*gws.Conn
}

func serveGameless(size int) {
	const head = `{"type":"gameUpdate","padding":"`
	g := &gameless{update: []byte(head + strings.Repeat("x", size-len(head)-2) + `"}`)}
	upgrader := gws.NewUpgrader(g, nil)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	time.AfterFunc(5*time.Minute, func() { os.Exit(1) })
	panic(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := upgrader.Upgrade(w, r); err == nil {
			go conn.ReadLoop()
		}
	})))
}

func (g *gameless) OnOpen(conn *gws.Conn) {
	conn.WriteString(`{"type":"login","player":{"id":"gameless"}}`)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.conns = append(g.conns, conn)
	if len(g.conns)%32 == 1 {
		go g.broadcast(len(g.conns) - 1)
	}
}

func (*gameless) OnMessage(_ *gws.Conn, message *gws.Message) { message.Close() }

func (g *gameless) broadcast(first int) {
	const period = time.Second / 30
	time.Sleep(time.Duration(first/32) * (period * 618 / 1000) % period) // spread, as rooms are
	for range time.Tick(period) {
		g.mu.Lock()
		group := slices.Clip(g.conns[first:min(first+32, len(g.conns))])
		g.mu.Unlock()
		broadcaster := gws.NewBroadcaster(gws.OpcodeText, g.update)
		for _, conn := range group {
			broadcaster.Broadcast(conn)
		}
		broadcaster.Close()
	}
}
