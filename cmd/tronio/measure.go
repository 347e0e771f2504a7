package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"tronio/internal/wire"
	"tronio/profiling"
)

type profileCommand struct {
	Scenario keyword  `default:"brawl" help:"brawl, marathon, ${otherModes}."`
	Set      []string `placeholder:"NAME=VALUE" help:"Give a rule's option another value, as in gaps=on. Repeatable."`
	Riders   int      `default:"1000" help:"Number of riders."`
	Journal  string   `placeholder:"FILE" help:"Run a server's journal in place of a scenario."`
	Ticks    *int     `placeholder:"3000" help:"Ticks to measure, after the warm-up."`
	Seed     uint64   `default:"1" help:"Seed of the simulation."`
	Out      string   `placeholder:"DIR" help:"Also write CPU, heap and trace files and an HTML report here."`
	JSON     bool     `help:"Print the result as JSON."`
}

func (p *profileCommand) Run(ctx context.Context, c console, line *kong.Context) error {
	for _, flag := range []string{"scenario", "riders", "seed"} {
		if p.Journal != "" && wasTyped(line, flag) {
			return fmt.Errorf("--%s cannot go with --journal, which decides that itself", flag)
		}
	}
	options, err := readOptions(p.Set)
	if err != nil {
		return err
	}
	config := profiling.ProfileConfig{Scenario: string(p.Scenario), Options: options, Riders: p.Riders, Seed: p.Seed, Journal: p.Journal, Out: p.Out}
	if p.Ticks != nil {
		config.Ticks = *p.Ticks
		if config.Ticks == 0 {
			return errors.New("--ticks cannot be 0; leave it out for the default")
		}
	}
	report, err := profiling.Profile(ctx, config)
	if err != nil {
		return err
	}
	err = c.print(report, p.JSON)
	if p.JSON {
		c.out = c.log
	}
	if err == nil && p.Out != "" {
		_, err = fmt.Fprint(c.out, "\n", report.NextSteps())
	}
	if check := report.Journal; check != nil && check.FirstDifference != nil {
		return errors.New(check.String())
	}
	return err
}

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

func (c console) print(report fmt.Stringer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(c.out).Encode(report)
	}
	_, err := fmt.Fprint(c.out, report)
	return err
}
