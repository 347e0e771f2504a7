package transport

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/pprof/profile"
)

// goroutine is one in a goroutine profile, which has the same labels as a CPU profile.
type goroutine struct {
	functions string
	labels    map[string][]string
}

func goroutines(t *testing.T) (all []goroutine) {
	var data bytes.Buffer
	pprof.Lookup("goroutine").WriteTo(&data, 0)
	parsed, err := profile.Parse(&data)
	if err != nil {
		t.Fatal(err)
	}
	for _, sample := range parsed.Sample {
		var functions strings.Builder
		for _, location := range sample.Location {
			for _, line := range location.Line {
				fmt.Fprintln(&functions, line.Function.Name)
			}
		}
		all = append(all, goroutine{functions.String(), sample.Label})
	}
	return all
}

// wantLabel checks that some goroutine is in a function, and that all which are have a label.
func wantLabel(t *testing.T, all []goroutine, function, key string, want ...string) {
	t.Helper()
	found := false
	for _, g := range all {
		if !strings.Contains(g.functions, function+"\n") {
			continue
		}
		found = true
		got := strings.Join(g.labels[key], " ")
		if got == "" || len(want) > 0 && got != want[0] {
			t.Errorf("%s has the labels %v, want %s %v", function, g.labels, key, want)
		}
	}
	if !found {
		t.Errorf("no goroutine is in %s", function)
	}
}

// These tests are not parallel, as a profile has every goroutine of the process.

func TestEachGoroutineIsLabelledWithItsWork(t *testing.T) {
	config := Config{Hooks: Hooks{RoomCreated: func(*Room) {}}, JournalDir: t.TempDir()}
	onPipes(t, config, func(t *testing.T, s *site) {
		s.join(`"name":"Ann"`)
		s.connect() // This one never sends, so it has only the label that it started with.
		deaf := s.open("/socket")
		deaf.send(`{"type":"ping"}`) // Its answer waits in the outbox, as nobody reads the pipe.
		synctest.Wait()

		all := goroutines(t)
		for function, want := range map[string]string{
			"(*conn).run": "read", "(*runner).run": "room", "(*Outbox).drain": "write", "(*hookQueue).run": "hooks",
			").Keep": "checkpoint", ".watchLoad": "upkeep", ".followBans": "upkeep", "(*Spool).run": "upkeep",
		} {
			wantLabel(t, all, function, "system", want)
		}
		wantLabel(t, all, "(*runner).run", "room")
	})
}

func TestServingLeavesTheProgramsOwnLabelsAlone(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	pprof.Do(t.Context(), pprof.Labels("system", "mine"), func(context.Context) {
		server, err := NewServer(Config{UDP: listenUDP(t), Logger: slog.New(slog.DiscardHandler)})
		if err != nil {
			t.Fatal(err)
		}
		served := make(chan error)
		go func() { served <- server.Serve(listener, nil) }()
		created := httptest.NewRecorder()
		server.ServeHTTP(created, httptest.NewRequest(http.MethodPost, "/api/rooms", nil))
		if created.Code >= 300 {
			t.Errorf("no room: %s", created.Body)
		}

		const portReader, acceptor = "carrier.shared.ReadFrom", "http.(*Server).Serve"
		all := goroutines(t)
		for !anyIsIn(all, portReader) || !anyIsIn(all, acceptor) {
			time.Sleep(time.Millisecond)
			all = goroutines(t)
		}
		wantLabel(t, all, portReader, "system", "read")
		wantLabel(t, all, acceptor, "system", "http")
		wantLabel(t, all, "transport.(*Server).Serve", "system", "mine")

		server.Shutdown(context.Background())
		<-served
		wantLabel(t, goroutines(t), "transport.goroutines", "system", "mine")
	})
}

func anyIsIn(all []goroutine, function string) bool {
	return slices.ContainsFunc(all, func(g goroutine) bool { return strings.Contains(g.functions, function+"\n") })
}
