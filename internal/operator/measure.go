package operator

import (
	"net/http"
	"strings"
	"time"

	"tronio/internal/measure/flame"
)

const defaultProfileSeconds, maxProfileSeconds = 5, 30

// Metrics is one reading of this node's metrics. A rate is the difference between two readings.
type Metrics struct {
	// Started is when the console was made. Readings that differ in it are of different runs of the server.
	Started time.Time `json:"started"`
	// ElapsedMs is the time since Started, on a clock that nobody can set.
	ElapsedMs float64 `json:"elapsedMs"`
	// Series is nil if the server keeps no metrics.
	Series map[string]float64 `json:"series"`
}

func (c *console) readMetrics(*http.Request) (any, *problem) {
	reading := Metrics{Started: c.started.UTC()}
	if c.Metrics != nil {
		reading.Series = c.Metrics()
	}
	reading.ElapsedMs = float64(time.Since(c.started)) / float64(time.Millisecond)
	return reading, nil
}

// takeProfile answers with a flame graph. It stops early if the client leaves, which frees the profiler.
func takeProfile(r *http.Request) (any, *problem) {
	body := struct {
		Seconds float64 `json:"seconds"`
	}{defaultProfileSeconds}
	if refusal := readBody(r, &body); refusal != nil {
		return nil, refusal
	}
	if body.Seconds <= 0 || body.Seconds > maxProfileSeconds {
		return nil, badRequest(`The field "seconds" must be above 0 and at most %d.`, maxProfileSeconds)
	}

	profile, err := flame.Record(r.Context(), time.Duration(body.Seconds*float64(time.Second)))
	switch {
	case err == nil:
		return profile.Graph(), nil
	case strings.Contains(err.Error(), "already in use"): // Package pprof has no error value for this.
		return nil, fail(http.StatusConflict, "profiling", "Another CPU profile of this server is being taken. Try again when it has ended.")
	default:
		return nil, unavailable("The profile could not be read: %v.", err)
	}
}
