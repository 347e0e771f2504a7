package transport

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"tronio/internal/net/overload"
)

const pest = "198.51.100.1"

// answerTo returns the login, or the error in its place.
func answerTo(p *peer) message {
	for m := range p.inbox {
		if m.Type == "login" || m.Type == "error" {
			return m
		}
	}
	return message{}
}

func (s *site) tryLogin(from, fields string) (*peer, message) {
	p := s.connect(forwardedFor, from).send(`{"type":"login"%s}`, fields)
	return p, answerTo(p)
}

func TestSocketWithNoLoginIsClosedAfterThirtySeconds(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		began := time.Now()
		never, leaver, watcher := s.connect(), s.join(`"name":"a"`), s.join(`"spectate":true`)
		time.Sleep(9 * time.Second)
		leaver.send(`{"type":"logout"}`)
		if code := never.closeCode(); code != 1008 || time.Since(began) != 30*time.Second {
			t.Errorf("close %d after %v", code, time.Since(began))
		}
		if code := leaver.closeCode(); code != 1008 || time.Since(began).Round(time.Second) != 40*time.Second {
			t.Errorf("after a logout, close %d after %v", code, time.Since(began))
		}
		watcher.send(`{"type":"ping"}`).await("pong")
	})
}

func TestKeptSeatsCountAgainstTheirAddress(t *testing.T) {
	config := trusting
	config.MaxConnectionsPerAddress = 3
	config.MaxPlayers = 1
	onPipes(t, config, func(t *testing.T, s *site) {
		var token string
		for range 3 {
			p, login := s.tryLogin(pest, "")
			token = login.Token
			p.ws.CloseNow()
			time.Sleep(100 * time.Millisecond)
		}
		if _, got := s.tryLogin(pest, ""); got.Code != "server_full" || s.roomCount() != 3 {
			t.Errorf("a fourth seat: %+v, in %d arenas", got, s.roomCount())
		}
		if _, got := s.tryLogin(pest, `,"token":"`+token+`"`); got.Token != token {
			t.Errorf("its own seat: %+v", got)
		}
		if _, got := s.tryLogin("198.51.100.2", ""); got.Type != "login" {
			t.Errorf("another address: %+v", got)
		}
		time.Sleep(11 * time.Second)
		if _, got := s.tryLogin(pest, ""); got.Type != "login" {
			t.Errorf("once the seats have gone: %+v", got)
		}
	})
}

func TestSpectatorOpensNoSecondArena(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		var all []*peer
		for range 64 {
			all = append(all, s.connect().send(`{"type":"login","spectate":true}`))
		}
		for _, p := range all {
			p.await("login")
		}
		if _, got := s.tryLogin(pest, `,"spectate":true`); got.Code != "room_full" || s.roomCount() != 1 {
			t.Errorf("%+v, with %d arenas", got, s.roomCount())
		}
	})
}

func TestHostCannotStartAndStopWithoutEnd(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		host := s.enter(s.create(`{"bots":1}`), `"name":"a"`)
		for range 5 {
			host.send(`{"type":"start"}`).awaitPhase("countdown")
			host.send(`{"type":"stop"}`).awaitPhase("lobby")
		}
		if got := host.send(`{"type":"start"}`).await("error"); got.Code != "rate_limited" {
			t.Errorf("%+v", got)
		}
		time.Sleep(2 * time.Second)
		host.send(`{"type":"start"}`).awaitPhase("countdown")
	})
}

// get makes a request with no connection, and returns its status.
func (s *site) get(from, path string) int {
	r := httptest.NewRequest(http.MethodGet, path, nil)
	r.RemoteAddr = from + ":1"
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w.Code
}

func TestQRCodesAreCachedAndNewOnesThrottled(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		invitation := "/api/rooms/" + s.create("") + "/invitation?page=http://a/"
		for range 1000 {
			if status := s.get("198.51.100.2", invitation); status != http.StatusOK {
				t.Fatalf("the same link again: %d", status)
			}
		}
		made := 0
		for made < 1000 && s.get(pest, fmt.Sprint(invitation, made)) == http.StatusOK {
			made++
		}
		if other := s.get("198.51.100.2", invitation+"other"); made > 310 || other != http.StatusOK {
			t.Errorf("one address had %d made, and another then got %d", made, other)
		}
		for made < 1000 && s.get("127.0.0.1", fmt.Sprint(invitation, made)) == http.StatusOK {
			made++
		}
		if made > 400 {
			t.Errorf("%d were made in all", made)
		}
	})
}

func TestSocketsOfOneAddressShareALimitOnFramesThatPlayDoesNotNeed(t *testing.T) {
	onPipes(t, trusting, func(t *testing.T, s *site) {
		player, flooder := s.connect(forwardedFor, pest), s.connect(forwardedFor, pest)
		for s.options.budget.Work.Spend(s.options.clientAddress(request(t, pest+":1")), time.Millisecond) {
			continue
		}
		for range 250 {
			player.send(`{"type":"update","player":{"angle":1}}`).await("error")
		}
		for range 40 {
			flooder.send(`{"type":"ping"}`)
		}
		player.send(`{"type":"ping"}`).await("pong")
		if code := flooder.closeCode(); code != 1008 {
			t.Errorf("close %d", code)
		}
	})
}

func TestClassroomBehindOneAddressGetsIn(t *testing.T) {
	onPipes(t, Config{Bots: 3}, func(t *testing.T, s *site) {
		var pupils []*peer
		for range 60 {
			for range 200 {
				if status := s.get("192.0.2.1", "/healthz"); status != http.StatusOK {
					t.Fatalf("a request got %d", status)
				}
			}
			pupils = append(pupils, s.connect().send(`{"type":"login"}`))
		}
		for _, p := range pupils {
			p.await("login")
		}
	})
}

// lockedLog is a log that a test can read while the server writes it.
type lockedLog struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *lockedLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *lockedLog) count(words string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Count(l.text.String(), words)
}

// overloadFor reports more work than the server has cores for. No work takes any time on the simulated clock.
func (s *site) overloadFor(length time.Duration) {
	const step = 50 * time.Millisecond
	meter := s.options.governor.Meter(false)
	for range length / step {
		meter.Ticked(overload.Tick{Work: 2 * step * time.Duration(runtime.GOMAXPROCS(0))})
		time.Sleep(step)
	}
}

func TestOverloadedServerRefusesNewcomersSparesPlayersAndRecovers(t *testing.T) {
	log := new(lockedLog)
	onPipes(t, Config{ArenaSize: 4000, Logger: slog.New(slog.NewTextHandler(log, nil))}, func(t *testing.T, s *site) {
		player, dropped, code := s.join(`"name":"a"`), s.join(`"name":"b"`), s.create("")
		s.overloadFor(time.Second / 2)
		s.join(`"name":"waits out a rush"`)
		s.overloadFor(time.Second / 2)
		held := s.connect().send(`{"type":"login"}`)
		s.overloadFor(5 * time.Second / 2)

		for _, newcomer := range []*peer{held, s.connect().send(`{"type":"login"}`), s.knock(code, `"spectate":true`)} {
			if got := answerTo(newcomer); got.Code != "busy" || newcomer.closeCode() != 1013 {
				t.Errorf("a newcomer got %+v", got)
			}
		}
		if got, status := call[message](s, http.MethodPost, "/api/rooms", ""); got.Code != "busy" || status != 503 {
			t.Errorf("a new room got %d, %+v", status, got)
		}
		if s.status("/readyz") != 503 || s.status("/healthz") != 200 {
			t.Error("it should be alive and not ready")
		}
		dropped.ws.CloseNow()
		if back := s.join(`"token":"` + dropped.login.Token + `"`); back.login.Token != dropped.login.Token {
			t.Error("a player lost their seat")
		}
		player.keepsUp(100)

		time.Sleep(6 * time.Second)
		s.join(`"name":"c"`)
		if s.status("/readyz") != 200 || log.count("is overloaded") != 1 || log.count("has recovered") != 1 {
			t.Errorf("it logged %s", &log.text)
		}
	})
}

func TestConnectionsFitTheLimitOnOpenFiles(t *testing.T) {
	for files, want := range map[int]int{256: 168, 4096: 3064, 1 << 20: 10_000} {
		log := new(lockedLog)
		o := resolved(t, Config{Logger: slog.New(slog.NewTextHandler(log, nil))})
		o.fitFileLimit(files)
		if warned := log.count("ulimit") == 1; o.MaxConnections != want || warned != (want < 10_000) {
			t.Errorf("%d files: %d connections, and it logged %q", files, o.MaxConnections, &log.text)
		}
	}
}

func TestServeSpeaksHTTP2AndWebSocketsUnderTLS(t *testing.T) {
	// This server only lends its certificate, and a client that trusts it.
	lender := httptest.NewUnstartedServer(nil)
	lender.EnableHTTP2 = true
	lender.StartTLS()
	defer lender.Close()

	game, _ := NewServer(Config{Logger: slog.New(slog.DiscardHandler)})
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	ended := make(chan error)
	go func() { ended <- game.Serve(listener, &tls.Config{Certificates: lender.TLS.Certificates}) }()

	response, err := lender.Client().Get("https://" + listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	page, _ := io.ReadAll(response.Body)
	if response.ProtoMajor != 2 || !strings.Contains(string(page), "<canvas") {
		t.Errorf("%s: %.80s", response.Proto, page)
	}

	secure := &tls.Config{RootCAs: lender.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs}
	s := &site{Server: game, t: t, dial: func() (net.Conn, error) { return tls.Dial("tcp", listener.Addr().String(), secure) }}
	s.join(`"name":"a"`).keepsUp(3)

	game.Shutdown(context.Background())
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
