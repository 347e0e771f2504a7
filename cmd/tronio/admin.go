package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"tronio/internal/measure/stopwatch"
	"tronio/profiling"
)

const (
	defaultAdmin           = "127.0.0.1:6060"
	defaultFlightThreshold = 16700 * time.Microsecond
)

type adminFlags struct {
	Admin           string        `env:"TRONIO_ADMIN" placeholder:"127.0.0.1:6060" help:"Address of the console, /debug/pprof/ and /metrics, or off."`
	FlightRecorder  string        `env:"TRONIO_FLIGHT_RECORDER" placeholder:"DIR" help:"Save an execution trace here when a tick overruns."`
	FlightThreshold time.Duration `env:"TRONIO_FLIGHT_THRESHOLD" default:"${flightThreshold}" help:"How long after it was due a tick may end."`
}

func (f *adminFlags) newAdmin(log *slog.Logger) (*profiling.Admin, error) {
	if f.FlightThreshold <= 0 {
		return nil, errors.New("--flight-threshold must be above 0")
	}
	admin, err := profiling.NewAdmin(profiling.AdminConfig{FlightDir: f.FlightRecorder, FlightThreshold: f.FlightThreshold, Logger: log})
	if err != nil {
		return nil, fmt.Errorf("--flight-recorder: %w", err)
	}
	return admin, nil
}

// serveAdmin serves until ctx ends, and returns where, or nil if it does not. Nobody asked for the
// default address, so it is no failure if that is taken.
func (f *adminFlags) serveAdmin(ctx context.Context, admin http.Handler, log *slog.Logger) (*net.TCPAddr, error) {
	if isOff(f.Admin) {
		return nil, nil
	}
	listener, err := listen(ctx, "--admin", "127.0.0.1", cmp.Or(f.Admin, defaultAdmin))
	if err != nil && f.Admin == "" {
		log.Warn("going on without pprof and metrics, and without the console", "error", err)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// Unsampled, these two profiles would be empty.
	runtime.SetMutexProfileFraction(100)
	runtime.SetBlockProfileRate(int(100 * time.Millisecond))

	web := &http.Server{Handler: admin, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = web.Close() }) // The process is ending, so an error does not matter.
	go func() {
		stopwatch.HTTP.Apply()
		_ = web.Serve(listener) // It returns once it is closed.
	}()
	log.Info("serving pprof and metrics", "url", "http://"+listener.Addr().String())
	return listener.Addr().(*net.TCPAddr), nil
}
