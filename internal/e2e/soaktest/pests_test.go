//go:build linux

package soaktest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/prometheus/procfs"

	"tronio/internal/wire"
	"tronio/profiling"
)

const (
	// pesterTime is how long each pest keeps at it.
	pesterTime = 15 * time.Second
	// mostMB is the memory that the server may reach meanwhile, and mostKernelMB its sockets' buffers.
	mostMB       = 512
	mostKernelMB = 200
)

// pests has the ways in which one visitor has cost the others their game. Each returns when ctx
// ends. A pest of a server that is not proxied comes from loopback, which has no limits of its own.
var pests = []struct {
	name   string
	flags  []string
	pester func(ctx context.Context, s *server)
}{
	{"unfinished-requests", nil, holding(6000, func(*server) string { return "GET / HTTP/1.1\r\n" + shortHeaders(30<<10) })},
	{"idle-keep-alives", nil, holding(10_000, func(*server) string { return "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n" })},
	{"unread-downloads", nil, holding(200, func(s *server) string { return "GET /" + s.wasmAddress() + " HTTP/1.1\r\nHost: a\r\n\r\n" })},
	{"sockets-without-login", []string{"--max-connections=15000"}, openSockets(10_000, "")},
	{"dropped-seats", proxied, dropSeats},
	{"expert-bots", nil, expertRooms},
	{"spectators", []string{"--mode=snake", "--arena-size=19000", "--bots=999"}, openSockets(255, `{"type":"login","binary":2,"spectate":true}`)},
	{"invitations", nil, askForInvitations},
	{"restarts", []string{"--journal=journals"}, restartMatches},
	{"floods", proxied, floodSockets},
	{"too-many-bots", []string{"--mode=snake", "--arena-size=64000", "--bots=9999"}, openSockets(1, `{"type":"login","binary":2}`)},
	{"crowd", []string{"--arena-size=4000", "--bots=0"}, openSockets(9000, `{"type":"login"}`)},
}

// BenchmarkPests gives the gaps between a bystander's updates while each pest is at work. A
// newcomer must then get a seat, or be told that the server is busy by a server that says so.
func BenchmarkPests(b *testing.B) {
	tronio := build(b)
	for _, pest := range pests {
		b.Run(pest.name, func(b *testing.B) {
			b.Chdir(b.TempDir())
			s := tronio.serve(b, pest.flags...)
			ctx, stop := context.WithCancel(b.Context())
			var pestering sync.WaitGroup
			defer pestering.Wait()
			defer stop()

			report := s.bystander(tronio, func() { pestering.Go(func() { pest.pester(ctx, s) }) })
			kernelMB := s.unsentMB()
			s.checkNewcomer()
			if s.peakMB() > mostMB || kernelMB > mostKernelMB {
				b.Errorf("it took %.0f MB, and its sockets hold %.0f MB", s.peakMB(), kernelMB)
			}
			stat, err := s.process.Stat()
			must(b, err)

			b.ReportMetric(0, "ns/op")
			b.ReportMetric(report.GapP99Ms, "gap-p99-ms")
			b.ReportMetric(report.GapMaxMs, "gap-max-ms")
			b.ReportMetric(stat.CPUTime()/pesterTime.Seconds(), "cores")
			b.ReportMetric(s.peakMB(), "peak-MB")
			b.ReportMetric(kernelMB, "unsent-MB")
		})
	}
}

// bystander plays in a classic arena for pesterTime, in a process of its own so that the pests
// cannot delay its reads. It calls seated once it is in.
func (s *server) bystander(tronio binary, seated func()) (report profiling.LoadReport) {
	cmd := tronio.capped("loadtest", "--url="+s.socket("mode=classic"), "--clients=1", "--warm-up=0s", "--duration="+pesterTime.String(), "--json")
	var out bytes.Buffer
	cmd.Stdout = &out
	must(s.b, cmd.Start())
	for s.metrics()["tronio_players"] == 0 {
		time.Sleep(10 * time.Millisecond)
	}
	seated()
	if err := errors.Join(cmd.Wait(), json.Unmarshal(out.Bytes(), &report)); err != nil {
		s.b.Errorf("the bystander: %v, %s", err, &out)
	}
	return report
}

func (s *server) checkNewcomer() {
	newcomer, err := play(s.b.Context(), s.socket("mode=classic"), "json", wire.Request{})
	if err == nil {
		newcomer.leave()
		return
	}
	ready, _ := s.ask(http.MethodGet, "/readyz", "", nil)
	if !strings.HasPrefix(err.Error(), wire.Busy) || ready.Status != http.StatusServiceUnavailable {
		s.b.Errorf("a newcomer got %v, and /readyz is %d", err, ready.Status)
	}
	s.b.ReportMetric(1, "busy")
}

// unsentMB returns what the kernel holds for the server's peers.
func (s *server) unsentMB() (mb float64) {
	system, _ := procfs.NewDefaultFS()
	sockets, err := system.NetTCP() //nolint:staticcheck // Netlink is faster, and one reading a second needs no more modules.
	must(s.b, err)
	for _, socket := range sockets {
		if strings.HasSuffix(s.host, fmt.Sprint(":", socket.LocalPort)) {
			mb += float64(socket.TxQueue) / 1e6
		}
	}
	return mb
}

func (s *server) wasmAddress() string {
	page, err := s.ask(http.MethodGet, "/", "", nil)
	must(s.b, err)
	return cmp.Or(regexp.MustCompile(`sim\.\w{10}\.wasm`).FindString(page.Message), "sim.wasm")
}

func shortHeaders(bytes int) string {
	var headers strings.Builder
	for i := int64(0); headers.Len() < bytes; i++ {
		headers.WriteString(strconv.FormatInt(i, 36) + ":\r\n")
	}
	return headers.String()
}

// holding opens connections, sends something on each, and reads nothing.
func holding(count int, request func(*server) string) func(context.Context, *server) {
	return func(ctx context.Context, s *server) {
		text := request(s)
		for n := 0; n < count && ctx.Err() == nil; n++ {
			if conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.host); err == nil {
				defer conn.Close()
				io.WriteString(conn, text)
			}
		}
		<-ctx.Done()
	}
}

// pestSocket returns nil if it cannot connect. It reads and drops all that comes.
func (s *server) pestSocket(ctx context.Context, query, message string) *websocket.Conn {
	ws, _, err := websocket.Dial(ctx, s.socket(query), &websocket.DialOptions{HTTPHeader: stranger})
	if err != nil {
		return nil
	}
	ws.SetReadLimit(-1)
	go func() {
		defer ws.CloseNow()
		for {
			_, frame, err := ws.Reader(ctx)
			if err != nil {
				return
			}
			io.Copy(io.Discard, frame)
		}
	}()
	if message != "" {
		say(ctx, ws, message)
	}
	return ws
}

func say(ctx context.Context, ws *websocket.Conn, message string) {
	if ws != nil {
		ws.Write(ctx, websocket.MessageText, []byte(message))
	}
}

// inParallel repeats a step on some goroutines, with a pause after each, until ctx ends.
func inParallel(ctx context.Context, goroutines int, pause time.Duration, step func(goroutine, n int)) {
	var all sync.WaitGroup
	for goroutine := range goroutines {
		all.Go(func() {
			for n := 0; ctx.Err() == nil; n++ {
				step(goroutine, n)
				time.Sleep(pause)
			}
		})
	}
	all.Wait()
}

func openSockets(count int, message string) func(context.Context, *server) {
	return func(ctx context.Context, s *server) {
		for range count {
			s.pestSocket(ctx, "", message)
		}
		<-ctx.Done()
	}
}

func dropSeats(ctx context.Context, s *server) {
	inParallel(ctx, 64, 0, func(int, int) {
		life, drop := context.WithTimeout(ctx, 50*time.Millisecond)
		defer drop()
		s.pestSocket(life, "", `{"type":"login","binary":2}`)
		<-life.Done()
	})
}

// hostRoom makes a room and takes its first seat.
func (s *server) hostRoom(ctx context.Context, settings string) (code string, ws *websocket.Conn) {
	made, _ := s.ask(http.MethodPost, "/api/rooms", settings, nil)
	return made.Code, s.pestSocket(ctx, "room="+made.Code, `{"type":"login","binary":2}`)
}

func expertRooms(ctx context.Context, s *server) {
	for range 40 {
		_, ws := s.hostRoom(ctx, `{"mode":"classic","maxPlayers":32,"bots":31,"botLevel":"expert"}`)
		say(ctx, ws, `{"type":"start"}`)
	}
	<-ctx.Done()
}

func askForInvitations(ctx context.Context, s *server) {
	code, _ := s.hostRoom(ctx, "")
	inParallel(ctx, 64, 10*time.Millisecond, func(goroutine, n int) {
		s.ask(http.MethodGet, fmt.Sprintf("/api/rooms/%s/invitation?page=http://a/%0140d/%0140d", code, goroutine, n), "", nil)
	})
}

func restartMatches(ctx context.Context, s *server) {
	var bystanders []string
	var hosts []*websocket.Conn
	for range 10 {
		_, ws := s.hostRoom(ctx, `{"bots":7}`)
		hosts = append(hosts, ws)
	}
	inParallel(ctx, len(hosts), time.Second/30, func(host, n int) {
		say(ctx, hosts[host], []string{`{"type":"start"}`, `{"type":"stop"}`}[n%2])
		if host == 0 && n == 30 {
			bystanders, _ = filepath.Glob("journals/*arena*")
		}
	})
	if _, err := os.Stat(bystanders[0]); err != nil {
		s.b.Error("the bystander's journal has gone:", err)
	}
}

func floodSockets(ctx context.Context, s *server) {
	var sockets []*websocket.Conn
	for range 200 {
		sockets = append(sockets, s.pestSocket(ctx, "", `{"type":"login","binary":2}`))
	}
	inParallel(ctx, len(sockets), 10*time.Millisecond, func(socket, _ int) {
		for range 9 {
			say(ctx, sockets[socket], `{"type":"ping"}`)
		}
	})
}
