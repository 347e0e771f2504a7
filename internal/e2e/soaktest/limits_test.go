//go:build linux

package soaktest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// attempt makes the nth try at something, and returns the words of its refusal, or "".
type attempt func(s *server, n int) string

// limits has each limit of a server: how much of something it takes, how much is tried, and
// what the refusal must say. Where a limit refills, it may take a few more.
var limits = []struct {
	name         string
	flags        []string
	takes, tries int
	refusal      string
	try          func() attempt
}{
	{"message", nil, 0, 100, "close 1009", sending(`{"type":"login","name":"`+strings.Repeat("x", 40<<10)+`"}`, 1)},
	{"frames", nil, 0, 10, "close 1008", sending(`{"type":"respawn"}`, 20_000)},
	{"chat", nil, 0, 100, "Keep it to 200 characters", sending(`{"type":"chat","text":"`+strings.Repeat("x", 2000)+`"}`, 1)},
	{"chat-pace", nil, 0, 10, "Too many messages", sending(`{"type":"chat","text":"x"}`, 50)},
	// These two limits are lowered, because a small machine says busy before it reaches their defaults.
	{"connections", []string{"--max-connections=1000"}, 1000, 10_000, "The server is full", connecting(watcherLogin, 20)},
	{"arenas", []string{"--max-rooms=200", "--max-players=1", "--bots=0"}, 200, 2000, "all the rooms that it allows", connecting(riderLogin, 0)},
	{"connections-from-one-address", proxied, 256, 2560, "from your address", connecting(watcherLogin, 20)},
	{"seats", nil, 32, 320, "This room is full", connecting(riderLogin, 1)},
	{"spectators", nil, 64, 640, "No more people can watch", connecting(watcherLogin, 1)},
	{"rooms", nil, 1000, 10_000, "all the rooms that it allows", asking("POST", "/api/rooms", largestRoom)},
	{"rooms-from-one-address", proxied, 10, 100, "Too many new rooms", asking("POST", "/api/rooms", "")},
	{"wrong-codes", proxied, 20, 200, "Too many wrong codes", asking("GET", "/api/rooms/AAAAA", "")},
	{"request-body", nil, 0, 100, "at most 4096 bytes", asking("POST", "/api/rooms", strings.Repeat(" ", 40<<10))},
	{"request-line", nil, 0, 100, "Too Large", asking("GET", "/api/rooms/"+strings.Repeat("A", 320<<10), "")},
	{"room-seats", nil, 0, 10, "maxPlayers must be", asking("POST", "/api/rooms", `{"maxPlayers":320}`)},
	{"room-bots", nil, 0, 10, "bots must be", asking("POST", "/api/rooms", `{"maxPlayers":32,"bots":310}`)},
	{"room-size", nil, 0, 10, "arenaSize must be", asking("POST", "/api/rooms", `{"arenaSize":40000}`)},
	{"room-rounds", nil, 0, 10, "rounds must be", asking("POST", "/api/rooms", `{"rounds":90}`)},
}

const (
	largestRoom  = `{"mode":"snake","maxPlayers":32,"arenaSize":4000}`
	riderLogin   = `{"type":"login","binary":2}`
	watcherLogin = `{"type":"login","binary":2,"spectate":true}`
)

// Every request names this client, which counts only for a server that is proxied.
var stranger, proxied = http.Header{"X-Forwarded-For": {"192.0.2.1"}}, []string{"--trusted-proxies=127.0.0.0/8"}

// BenchmarkLimits tries each limit of a server at ten times its size.
func BenchmarkLimits(b *testing.B) {
	tronio := build(b)
	for _, limit := range limits {
		b.Run(limit.name, func(b *testing.B) {
			s := tronio.serve(b, limit.flags...)
			taken, slowest := tryAll(s, limit.try(), limit.tries, limit.refusal)
			if health, err := s.ask("GET", "/healthz", "", nil); health.Status != http.StatusOK || taken < limit.takes || taken > limit.takes+min(limit.takes, 1) {
				b.Errorf("it took %d, want %d; its health is %+v, %v", taken, limit.takes, health, err)
			}
			reportRefusal(b, slowest)
			b.ReportMetric(s.peakMB(), "peak-MB")
		})
	}
}

// tryAll returns how many tries were taken, and the longest that a refusal took. Past the limit
// several go at once, as a server that is full may need a tenth of a second for each.
func tryAll(s *server, try attempt, tries int, refusal string) (taken int, slowest time.Duration) {
	const atOnce = 32
	var mu sync.Mutex
	tryOnce := func(n int) (refused bool) {
		began := time.Now()
		words := try(s, n)
		mu.Lock()
		defer mu.Unlock()
		if words == "" {
			taken++
			return false
		}
		slowest = max(slowest, time.Since(began))
		if !strings.Contains(words, refusal) {
			s.b.Errorf("try %d: %.300s", n, words)
		}
		return true
	}
	n := 0
	for refused := false; n < tries && !refused; n++ {
		refused = tryOnce(n)
	}
	var trying sync.WaitGroup
	for first := range atOnce {
		trying.Go(func() {
			for n := n + first; n < tries && !s.b.Failed(); n += atOnce {
				tryOnce(n)
			}
		})
	}
	trying.Wait()
	return taken, slowest
}

func reportRefusal(b *testing.B, took time.Duration) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds()*1e3, "slowest-refusal-ms")
}

func asking(method, path, body string) func() attempt {
	return func() attempt {
		return func(s *server, _ int) string {
			a, err := s.ask(method, path, body, stranger)
			if err == nil && (a.Status < 300 || a.Status == http.StatusNotFound) {
				return ""
			}
			return fmt.Sprint(a, err)
		}
	}
}

func (s *server) newRoom() (query string) {
	made, err := s.ask(http.MethodPost, "/api/rooms", largestRoom, nil)
	must(s.b, err)
	return "room=" + made.Code
}

// open connects from the nth of several loopback addresses, as one has too few ports.
func (s *server) open(query string, n int) *websocket.Conn {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 1, byte(1+n%250))}}
	client := &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}
	ws, _, err := websocket.Dial(s.b.Context(), s.socket(query), &websocket.DialOptions{HTTPClient: client, HTTPHeader: stranger})
	must(s.b, err)
	ws.SetReadLimit(-1)
	return ws
}

// outcome reads until a message of a type, for "", or until an error or the end.
func outcome(ws *websocket.Conn, success string) string {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		var m struct{ Type, Message string }
		if err := wsjson.Read(ctx, ws, &m); err != nil {
			return fmt.Sprintf("close %d: %v", websocket.CloseStatus(err), err)
		} else if m.Type == success || m.Type == "error" {
			return m.Message
		}
	}
}

// sending takes a seat in a new room, and sends a message some times.
func sending(message string, times int) func() attempt {
	return func() attempt {
		return func(s *server, n int) string {
			ws := s.open(s.newRoom(), n)
			defer ws.CloseNow()
			ws.Write(s.b.Context(), websocket.MessageText, []byte(`{"type":"login"}`))
			for range times {
				ws.Write(s.b.Context(), websocket.MessageText, []byte(message))
			}
			return outcome(ws, "")
		}
	}
}

// connecting opens a socket, logs in, and keeps the socket if that works. The sockets are spread over
// some new rooms with a code, or go to the drop-in arenas if rooms is 0.
//
// Sockets that never log in would give a wrong count. A full server still answers a few of them,
// and any server closes them after 30 s.
func connecting(login string, rooms int) func() attempt {
	return func() attempt {
		queries := make([]string, max(1, rooms))
		return func(s *server, n int) string {
			if n == 0 {
				for i := range rooms {
					queries[i] = s.newRoom()
				}
			}
			ws := s.open(queries[n%len(queries)], n)
			ws.Write(s.b.Context(), websocket.MessageText, []byte(login))
			words := outcome(ws, "login")
			if words != "" {
				ws.CloseNow()
				return words
			}
			go func() {
				defer ws.CloseNow()
				for err := error(nil); err == nil; {
					_, _, err = ws.Read(s.b.Context()) // which answers pings
				}
			}()
			return ""
		}
	}
}

// BenchmarkFlagLimits tries the limit of each flag and file at ten times its size.
func BenchmarkFlagLimits(b *testing.B) {
	tronio, huge := build(b), filepath.Join(b.TempDir(), "huge")
	must(b, errors.Join(os.WriteFile(huge, nil, 0o600), os.Truncate(huge, 640<<20)))
	const serve, load = "--addr=127.0.0.1:0 --admin=off --udp=off ", "loadtest --url=127.0.0.1:1 "
	for name, args := range map[string]string{
		"--arena-size": serve + "--arena-size=40000", "64000": serve + "--mode=snake --arena-size=640000",
		"--max-players": serve + "--max-players=2560", "--bots": serve + "--bots=310",
		"10000":             serve + "--mode=snake --arena-size=64000 --bots=100000",
		"--max-connections": serve + "--max-connections=10000000",
		"--riders":          "profile --riders=600000", "--ticks": "profile --ticks=10000000", "--journal": "profile --journal=" + huge,
		"--clients": load + "--clients=200000", "--duration": load + "--duration=10h", "replay": "replay info " + huge,
	} {
		b.Run(strings.TrimPrefix(name, "--"), func(b *testing.B) {
			cmd, began := tronio.capped(strings.Fields(args)...), time.Now()
			defer time.AfterFunc(patience, func() { cmd.Process.Kill() }).Stop()
			out, _ := cmd.CombinedOutput()
			if cmd.ProcessState.ExitCode() != 1 || bytes.Count(out, []byte("\n")) != 1 || !bytes.Contains(out, []byte(name)) {
				b.Errorf("%v: %.500s", cmd.ProcessState, out)
			}
			reportRefusal(b, time.Since(began))
		})
	}
}
