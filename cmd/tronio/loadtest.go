package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"tronio/internal/wire"
	"tronio/profiling"
)

type loadtestCommand struct {
	Address  string        `arg:"" optional:"" name:"address" help:"Another way to give --url."`
	URL      string        `default:"ws://127.0.0.1:8080/socket" help:"A server of your own."`
	Password string        `env:"TRONIO_PASSWORD" help:"The server's password, if it has one."`
	Clients  int           `default:"64" help:"Number of players."`
	Duration time.Duration `default:"15s" help:"Time to measure, at most 1h."`
	WarmUp   time.Duration `default:"1s" help:"Time to play before measuring."`
	Wire     keyword       `default:"json" help:"json, binary, or udp for the binary codec over datagrams."`
	JSON     bool          `help:"Print the result as JSON."`
}

func (l *loadtestCommand) Run(ctx context.Context, c console, line *kong.Context) error {
	if l.Address != "" && wasTyped(line, "url") {
		return errors.New("give the server's address once, with or without --url")
	}
	l.URL = cmp.Or(l.Address, l.URL)
	report, err := profiling.LoadTest(ctx, profiling.LoadConfig{
		URL: l.URL, Password: l.Password, Clients: l.Clients, Duration: l.Duration, WarmUp: l.WarmUp, Wire: string(l.Wire), Progress: c.log,
	})
	if err != nil {
		return err
	}
	if err := c.print(report, l.JSON); err != nil {
		return err
	}
	switch {
	case lackedPassword(report):
		return errors.New("the server needs a password, and --password or TRONIO_PASSWORD must be that")
	case report.Clients == 0:
		return fmt.Errorf("no client got in; is a server running at %s?", l.URL)
	case report.Errors > 0:
		return fmt.Errorf("the load test had %d errors", report.Errors)
	}
	return nil
}

func lackedPassword(report *profiling.LoadReport) bool {
	for cause := range report.Causes {
		if strings.HasPrefix(cause, wire.PasswordNeeded) {
			return true
		}
	}
	return false
}
