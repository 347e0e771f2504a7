package profiling

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"strings"
	"time"

	"github.com/google/pprof/profile"
)

// routeProfiles adds the routes that `go tool pprof` and `go tool trace` read.
//
// Importing net/http/pprof for them would also put them on http.DefaultServeMux, which a program
// may well serve in public, and with them the command line, which may hold a password.
func routeProfiles(routes *http.ServeMux) {
	routes.HandleFunc("GET /debug/pprof/{$}", serveProfileIndex)
	routes.HandleFunc("GET /debug/pprof/profile", recording(30*time.Second, pprof.StartCPUProfile, pprof.StopCPUProfile))
	routes.HandleFunc("GET /debug/pprof/trace", recording(time.Second, trace.Start, trace.Stop))
	routes.HandleFunc("GET /debug/pprof/{name}", serveProfile)
}

func serveProfileIndex(w http.ResponseWriter, _ *http.Request) {
	var page strings.Builder
	page.WriteString(`<!doctype html><title>Tron.io profiles</title><p><a href="profile">CPU, for 30 s</a><p><a href="trace">Execution trace, for 1 s</a>`)
	for _, p := range pprof.Profiles() {
		fmt.Fprintf(&page, `<p><a href="%[1]s?debug=1">%[1]s</a>`, html.EscapeString(p.Name()))
	}
	_, _ = io.WriteString(w, page.String()) // It fails only if the client has gone.
}

// secondsOf returns the time that a request asks for, or else the usual one.
func secondsOf(r *http.Request, usual time.Duration) (time.Duration, error) {
	typed := r.FormValue("seconds")
	if typed == "" {
		return usual, nil
	}
	length, err := time.ParseDuration(typed + "s")
	if err != nil || length <= 0 {
		return 0, errors.New("seconds must be a number above 0")
	}
	return length, nil
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}

// recording serves what a recorder writes while it runs for ?seconds.
func recording(usual time.Duration, start func(io.Writer) error, stop func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		length, err := secondsOf(r, usual)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		if err := start(w); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		defer stop()
		sleep(r.Context(), length)
	}
}

// serveProfile serves one of the runtime's profiles: as text with ?debug, after a collection
// with ?gc, and as the change over some time with ?seconds.
func serveProfile(w http.ResponseWriter, r *http.Request) {
	p := pprof.Lookup(r.PathValue("name"))
	if p == nil {
		http.NotFound(w, r)
		return
	}
	length, err := secondsOf(r, 0)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if collect, _ := strconv.Atoi(r.FormValue("gc")); collect > 0 {
		runtime.GC()
	}

	w.Header().Set("X-Content-Type-Options", "nosniff")
	if length > 0 {
		err = writeChange(r.Context(), w, p, length)
	} else {
		debug, _ := strconv.Atoi(r.FormValue("debug"))
		err = p.WriteTo(w, debug)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func writeChange(ctx context.Context, w io.Writer, p *pprof.Profile, length time.Duration) error {
	before, err := takeProfile(p)
	if err != nil {
		return err
	}
	sleep(ctx, length)
	after, err := takeProfile(p)
	if err != nil {
		return err
	}

	before.Scale(-1)
	change, err := profile.Merge([]*profile.Profile{before, after})
	if err != nil {
		return err
	}
	change.TimeNanos = after.TimeNanos
	change.DurationNanos = after.TimeNanos - before.TimeNanos
	return change.Write(w)
}

func takeProfile(p *pprof.Profile) (*profile.Profile, error) {
	var data bytes.Buffer
	if err := p.WriteTo(&data, 0); err != nil {
		return nil, err
	}
	return profile.Parse(&data)
}
