package profiling

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

// LoadReport is what the clients saw while they measured.
type LoadReport struct {
	// Clients is the number that logged in.
	Clients                int     `json:"clients"`
	Seconds                float64 `json:"seconds"`
	Updates                int64   `json:"updates"`
	UpdatesPerClientSecond float64 `json:"updatesPerClientSecond"`
	InputsPerClientSecond  float64 `json:"inputsPerClientSecond"`
	// BytesPerClientSecond covers all messages received, with WebSocket framing.
	BytesPerClientSecond float64 `json:"bytesPerClientSecond"`
	// DatagramShare is the share of those bytes that came as datagrams, from 0 to 1.
	DatagramShare float64 `json:"datagramShare"`
	// The gaps are between one client's updates, to 0.1 ms. 33.3 is perfect.
	GapP99Ms  float64 `json:"gapP99Ms"`
	GapP999Ms float64 `json:"gapP999Ms"`
	GapMaxMs  float64 `json:"gapMaxMs"`
	// Latencies counts the turns that were timed, from the input to the first update that shows it.
	Latencies       int64   `json:"latencies"`
	LatencyMedianMs float64 `json:"latencyMedianMs"`
	LatencyP99Ms    float64 `json:"latencyP99Ms"`
	// Rooms counts the rooms with a code that the clients were in.
	Rooms int `json:"rooms"`
	// RoundShare is the share of the updates that came during a round or in a drop-in arena, from 0 to 1.
	RoundShare float64 `json:"roundShare"`
	// Presses counts the presses of buttons, such as jump.
	Presses int64 `json:"presses"`
	// ServerCores and ServerCPUNsPerUpdate are the CPU time of the server's whole process, per second
	// and per update that it sent to any client. They need LoadConfig.Admin.
	ServerCores          float64 `json:"serverCores,omitempty"`
	ServerCPUNsPerUpdate float64 `json:"serverCpuNsPerUpdate,omitempty"`
	// TesterPauseMs is the longest that the load test itself stood still. Gaps and latencies include it.
	TesterPauseMs float64 `json:"testerPauseMs"`
	Deaths        int64   `json:"deaths"`
	// Resyncs counts the times that a client fell behind and was sent a snapshot.
	Resyncs int64 `json:"resyncs"`
	// Errors counts, over the whole run, the connections that failed, ended early
	// or fell silent, and the error messages. Causes has the count of each kind.
	Errors int            `json:"errors"`
	Causes map[string]int `json:"causes,omitempty"`
	// Failure says why the figures are not those of the load that was asked for. It is empty if they are.
	Failure string `json:"failure,omitempty"`
}

// LackedPassword reports whether the server refused the password, or the lack of one.
func (r *LoadReport) LackedPassword() bool { return r.hasCause(wire.PasswordNeeded) }

func (r *LoadReport) hasCause(prefix string) bool {
	for cause := range r.Causes {
		if strings.HasPrefix(cause, prefix) {
			return true
		}
	}
	return false
}

// commonest returns the cause with the highest count.
func commonest(causes map[string]int) (most string) {
	for _, cause := range slices.Sorted(maps.Keys(causes)) {
		if causes[cause] > causes[most] {
			most = cause
		}
	}
	return most
}

// errorFailure words the errors of a test of some address, or returns "" if there were none.
func (r *LoadReport) errorFailure(address string) string {
	code := dial.RoomCode(address)
	switch {
	case code != "" && r.hasCause(wire.RoomNotFound):
		return fmt.Sprintf("the server has no room with the code %q", code)
	case r.Clients == 0 && r.hasCause(connecting):
		return fmt.Sprintf("no client got in; is a server running at %s?", address)
	case r.Clients == 0:
		return "no client got in: " + commonest(r.Causes)
	case r.Errors > 0:
		return fmt.Sprintf("the load test had %d errors, most often %q", r.Errors, commonest(r.Causes))
	}
	return ""
}

// inputFailure says that too few inputs were sent, or returns "". A tenth may be missing, or
// half a second's worth if that is more, so that one pause does not fail a short test.
func (r *LoadReport) inputFailure() string {
	secondsMissed := (1 - r.InputsPerClientSecond/inputsPerSecond) * r.Seconds
	if secondsMissed <= max(r.Seconds/10, 0.5) {
		return ""
	}
	return fmt.Sprintf("the load test sent only %.1f of its %d inputs per second per client; give it more CPU or fewer clients",
		r.InputsPerClientSecond, inputsPerSecond)
}

// String returns the report as lines of text.
func (r *LoadReport) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "clients  %d for %.1f s\n", r.Clients, r.Seconds)
	if r.Clients > 0 {
		r.writeFigures(&b)
	}
	fmt.Fprintf(&b, "errors   %d\n", r.Errors)
	for _, cause := range slices.Sorted(maps.Keys(r.Causes)) {
		fmt.Fprintf(&b, "  %d × %s\n", r.Causes[cause], cause)
	}
	return b.String()
}

func (r *LoadReport) writeFigures(b *strings.Builder) {
	if r.Rooms > 0 {
		fmt.Fprintf(b, "rooms    %d, in a round for %.0f%% of the updates; %d buttons pressed\n", r.Rooms, 100*r.RoundShare, r.Presses)
	}
	fmt.Fprintf(b, "updates  %.2f per second per client, %d in all\n", r.UpdatesPerClientSecond, r.Updates)
	fmt.Fprintf(b, "inputs   %.2f per second per client\n", r.InputsPerClientSecond)
	fmt.Fprintf(b, "bytes    %.1f KB per second per client\n", r.BytesPerClientSecond/1e3)
	if r.DatagramShare > 0 {
		fmt.Fprintf(b, "         %.1f%% of them as datagrams\n", 100*r.DatagramShare)
	}
	fmt.Fprintf(b, "gaps     99%% within %.1f ms, 99.9%% within %.1f ms, the longest %.1f ms\n", r.GapP99Ms, r.GapP999Ms, r.GapMaxMs)
	if r.Latencies > 0 {
		fmt.Fprintf(b, "latency  median %.1f ms, 99%% within %.1f ms, over %d turns\n", r.LatencyMedianMs, r.LatencyP99Ms, r.Latencies)
	} else {
		b.WriteString("latency  no turn was timed\n")
	}
	if r.ServerCPUNsPerUpdate > 0 {
		fmt.Fprintf(b, "server   %.1f µs of CPU per update, %.2f cores\n", r.ServerCPUNsPerUpdate/1e3, r.ServerCores)
	}
	fmt.Fprintf(b, "tester   paused for at most %.1f ms\n", r.TesterPauseMs)
	fmt.Fprintf(b, "deaths   %d\nresyncs  %d\n", r.Deaths, r.Resyncs)
}
