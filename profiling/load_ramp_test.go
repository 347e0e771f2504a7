package profiling

import (
	"strings"
	"testing"
	"time"

	"tronio/transport"
)

func TestRampEndsAtTheServersLimit(t *testing.T) {
	url, _ := serveGame(t, transport.Config{MaxConnections: 11})
	ramp, err := LoadRamp(t.Context(), LoadConfig{URL: url, Clients: 8, WarmUp: 100 * time.Millisecond, Duration: 300 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	if ramp.Steps[len(ramp.Steps)-1].Shortfall != "" && ramp.Capacity < 11 {
		t.Skip("this machine is too busy to reach the limit: ", ramp.Limit)
	}
	if ramp.Capacity != 11 || len(ramp.Steps) != 3 || ramp.Failure != "" || !strings.Contains(ramp.Limit, "server_full") {
		t.Errorf("%d steps: %v", len(ramp.Steps), ramp)
	}
}

func TestRampTellsTheServersLimitFromItsOwn(t *testing.T) {
	for name, c := range map[string]struct {
		change        func(*LoadReport)
		ends, atLeast bool
	}{
		"held":          {func(*LoadReport) {}, false, false},
		"few updates":   {func(r *LoadReport) { r.UpdatesPerClientSecond = 28 }, true, false},
		"long gaps":     {func(r *LoadReport) { r.GapP99Ms = 120 }, true, false},
		"dropped":       {func(r *LoadReport) { r.Errors, r.Failure = 1, "errors" }, true, false},
		"tester paused": {func(r *LoadReport) { r.GapP99Ms, r.TesterPauseMs = 120, 90 }, true, true},
		"few inputs":    {func(r *LoadReport) { r.InputsPerClientSecond = 11 }, true, true},
	} {
		report := &LoadReport{Clients: 10, Seconds: 3, UpdatesPerClientSecond: 30, InputsPerClientSecond: 30, GapP99Ms: 35}
		c.change(report)
		ramp := RampReport{Capacity: 8}
		ramp.add(new(load).judge(report, 0), 10, false)
		if (ramp.Limit != "") != c.ends || ramp.AtLeast != c.atLeast || (ramp.Capacity == 8) != c.ends {
			t.Errorf("%s: %v", name, &ramp)
		}
	}
}
