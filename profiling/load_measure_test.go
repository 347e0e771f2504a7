package profiling

import (
	"log/slog"
	"net"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"tronio/ecs"
	"tronio/transport"
)

func TestLoadTestTimesTurnsAndMetersTheServer(t *testing.T) {
	admin := newTestAdmin(t, AdminConfig{})
	url, _ := serveGame(t, transport.Config{Monitor: admin.Monitor()})
	private := httptest.NewServer(admin)
	defer private.Close()
	if !strings.Contains(admin.get("/metrics").Body.String(), "process_cpu_seconds_total") {
		t.Skip("this system does not report a process's CPU time")
	}

	for _, codec := range []string{wireJSON, wireBinary} {
		config := LoadConfig{URL: url, Clients: 9, Wire: codec, Duration: 2 * time.Second, Admin: private.URL + "/console/#token=abc"}
		report, err := LoadTest(t.Context(), config)
		if err != nil || report.Errors > 0 || report.Latencies == 0 || report.LatencyMedianMs <= 0 || report.ServerCPUNsPerUpdate <= 0 {
			t.Errorf("%s: %v\n%v", codec, err, report)
		}
	}

	other, _ := serveGame(t, transport.Config{})
	for address, want := range map[string]string{private.URL: "another server", other: "admin address"} {
		_, err := LoadTest(t.Context(), LoadConfig{URL: other, Clients: 20, Duration: time.Millisecond, Admin: address})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q: %v", want, err)
		}
	}
}

func TestOnlyAnUpdateThatShowsTheTurnStopsItsClock(t *testing.T) {
	const straight, turned = ecs.Heading(100), ecs.Heading(150)
	turning := func(updates int) *pilot {
		p := new(pilot)
		p.spawn(straight)
		for range updates {
			p.see(straight)
		}
		p.turn(turned - straight)
		return p
	}
	answers := func(p *pilot, heading ecs.Heading) bool {
		_, answered := p.see(heading)
		return answered
	}

	p := turning(steadyUpdates)
	if answers(p, straight) || !answers(p, turned) || answers(p, turned) {
		t.Error("the first update with another heading, and no other, should answer")
	}
	if answers(turning(steadyUpdates-1), turned) {
		t.Error("a turn was timed while earlier inputs could be on their way")
	}
	p = turning(steadyUpdates)
	p.spawn(turned)
	if answers(p, turned) {
		t.Error("a new life's heading was taken for the turn")
	}
}

func TestTooFewInputsAreAFailure(t *testing.T) {
	for _, c := range []struct {
		rate, seconds float64
		fails         bool
	}{{11, 15, true}, {26, 15, true}, {28, 15, false}, {20, 1, false}, {11, 1, true}, {0, 0.001, false}} {
		report := LoadReport{InputsPerClientSecond: c.rate, Seconds: c.seconds}
		if got := report.inputFailure(); (got != "") != c.fails {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

func TestLoadTestWaitsForThePort(t *testing.T) {
	game, err := transport.NewServer(transport.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Shutdown(t.Context())
	web := httptest.NewUnstartedServer(game)
	address := web.Listener.Addr().String()
	web.Listener.Close()
	listening := make(chan error)
	time.AfterFunc(200*time.Millisecond, func() {
		listener, err := net.Listen("tcp", address)
		if err == nil {
			web.Listener = listener
			web.Start()
		}
		listening <- err
	})

	report, err := LoadTest(t.Context(), LoadConfig{URL: address, Clients: 2, Duration: time.Millisecond, Patience: 10 * time.Second})
	if err := <-listening; err != nil {
		t.Skip("another program took the port: ", err)
	}
	defer web.Close()
	if err != nil || report.Clients != 2 {
		t.Errorf("%v\n%v", err, report)
	}
}
