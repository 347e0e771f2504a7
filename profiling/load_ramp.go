package profiling

import (
	"context"
	"fmt"
	"strings"
)

const (
	// A server holds a step of a ramp if its clients get this service.
	leastUpdatesPerSecond = 29
	longestGapP99Ms       = 100
	// maxRampSteps is more than it takes to grow from one client to maxLoadClients.
	maxRampSteps = 50
)

// RampReport is the outcome of LoadRamp.
type RampReport struct {
	// Capacity is the most clients that were served well.
	Capacity int `json:"capacity"`
	// AtLeast is set if the ramp ended before it found the server's limit.
	AtLeast bool `json:"atLeast"`
	// Limit says what ended the ramp.
	Limit string     `json:"limit"`
	Steps []RampStep `json:"steps"`
	// Failure says why Capacity is not the server's. It is empty if it is.
	Failure string `json:"failure,omitempty"`
}

// RampStep is one measurement of a ramp.
type RampStep struct {
	*LoadReport
	// Shortfall is empty if the step was held.
	Shortfall string `json:"shortfall,omitempty"`

	blamesTester bool
}

// LoadRamp starts as LoadTest does, and adds a quarter more clients at each step until the
// service falls short or the server refuses them. WarmUp and Duration are those of a step.
// Progress gets a line for each step.
func LoadRamp(ctx context.Context, config LoadConfig) (*RampReport, error) {
	progress := config.Progress
	config.Progress = nil
	l, err := newLoad(ctx, config, 2*maxRampSteps)
	if err != nil {
		return nil, err
	}
	defer l.close()

	ramp := new(RampReport)
	for more := config.Clients; ramp.Limit == ""; more = l.nextStep() {
		wanted := len(l.clients) + more
		if err := l.grow(ctx, more); err != nil {
			return nil, err
		}
		step := l.measureStep(ctx, wanted)
		if ctx.Err() != nil {
			ramp.Limit = "the ramp was interrupted"
			ramp.AtLeast = true
			break
		}
		ramp.add(step, wanted, l.isExhausted())
		if progress != nil {
			_, _ = fmt.Fprintln(progress, step) // The test goes on unwatched.
		}
	}

	switch {
	case ramp.AtLeast:
		ramp.Failure = "the server's limit was not found: " + ramp.Limit
	case ramp.Capacity == 0:
		ramp.Failure = "the first step already fell short: " + ramp.Limit
	}
	return ramp, nil
}

// nextStep returns how many clients to add. They fill whole rooms, if the test makes rooms.
func (l *load) nextStep() int {
	unit := max(1, l.rooms.freeSeats)
	units := max(1, len(l.clients)/4/unit)
	return min(units*unit, maxLoadClients-len(l.clients))
}

func (l *load) isExhausted() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.exhausted
}

// measureStep measures a second time if the service falls short, so that one hiccup does not end a ramp.
func (l *load) measureStep(ctx context.Context, wanted int) RampStep {
	_, errorsBefore := l.errorsSoFar()
	refusals := min(wanted-len(l.clients), errorsBefore) // One refused room keeps several clients out.
	step := l.judge(l.measure(ctx), refusals)
	if step.Shortfall != "" && step.Errors <= refusals {
		step = l.judge(l.measure(ctx), refusals)
	}
	return step
}

// judge says whether the clients that got in were served well. Refusals are errors that do not count.
func (l *load) judge(r *LoadReport, refusals int) RampStep {
	step := RampStep{LoadReport: r}
	_, lobbyFailure := l.reviewRooms()
	// Where a short step starts and ends decides one update of each client.
	missesUpdates := r.UpdatesPerClientSecond < leastUpdatesPerSecond && (inputsPerSecond-r.UpdatesPerClientSecond)*r.Seconds > 1
	switch {
	case r.Clients == 0 || r.Errors > refusals:
		step.Shortfall = r.Failure
		return step
	case lobbyFailure != "":
		step.Shortfall = lobbyFailure
		step.blamesTester = true
		return step
	case r.inputFailure() != "":
		step.Shortfall = r.inputFailure()
		step.blamesTester = true
		return step
	case missesUpdates:
		step.Shortfall = fmt.Sprintf("updates fell to %.1f per second", r.UpdatesPerClientSecond)
	case r.GapP99Ms > longestGapP99Ms:
		step.Shortfall = fmt.Sprintf("the 99th percentile of the gaps rose to %.0f ms", r.GapP99Ms)
	default:
		return step
	}

	// A pause this long, on top of the usual gap, is enough to break the limit.
	if r.TesterPauseMs > longestGapP99Ms-1000.0/inputsPerSecond {
		step.Shortfall += fmt.Sprintf(", but the load test itself paused for %.0f ms; give it more CPU", r.TesterPauseMs)
		step.blamesTester = true
	}
	return step
}

// add records a step that was meant to have some number of clients, and sets Limit if it is the last.
func (r *RampReport) add(step RampStep, wanted int, testerExhausted bool) {
	r.Steps = append(r.Steps, step)
	if step.Shortfall != "" {
		r.Limit = fmt.Sprintf("with %d clients, %s", wanted, step.Shortfall)
		r.AtLeast = step.blamesTester
		return
	}

	r.Capacity = step.Clients
	switch {
	case testerExhausted:
		r.Limit = "the load test ran out of files or ports"
		r.AtLeast = true
	case step.Clients < wanted:
		r.Limit = "the server refused more: " + commonest(step.Causes)
	case step.Clients == maxLoadClients:
		r.Limit = "one load test has no more clients"
		r.AtLeast = true
	}
}

// String returns the step as one line.
func (s RampStep) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%5d clients: %5.2f updates/s, p99 gap %5.1f ms", s.Clients, s.UpdatesPerClientSecond, s.GapP99Ms)
	if s.Latencies > 0 {
		fmt.Fprintf(&b, ", p99 latency %5.1f ms", s.LatencyP99Ms)
	}
	if s.ServerCPUNsPerUpdate > 0 {
		fmt.Fprintf(&b, ", %.1f µs per update, %.2f cores", s.ServerCPUNsPerUpdate/1e3, s.ServerCores)
	}
	if s.Shortfall != "" {
		b.WriteString(": short")
	}
	return b.String()
}

// String returns the capacity and what limits it, as lines of text.
func (r *RampReport) String() string {
	bound := ""
	if r.AtLeast {
		bound = "at least "
	}
	return fmt.Sprintf("capacity  %s%d clients\nlimit     %s\n", bound, r.Capacity, r.Limit)
}
