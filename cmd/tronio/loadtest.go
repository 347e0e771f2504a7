package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kong"

	"tronio/profiling"
)

const (
	// serverPatience lets a load test follow "tronio &" at once.
	serverPatience = 3 * time.Second
	rampStep       = 3 * time.Second
)

var errLoadPassword = errors.New("the server needs a password, and --password or TRONIO_PASSWORD must be that")

type loadtestCommand struct {
	Address      string        `arg:"" optional:"" name:"address" help:"Another way to give --url."`
	URL          string        `default:"ws://127.0.0.1:8080/socket" help:"A server of your own, or the link to one of its rooms."`
	Password     string        `env:"TRONIO_PASSWORD" help:"The server's password, if it has one."`
	Clients      int           `default:"64" help:"Number of players."`
	Duration     time.Duration `default:"15s" help:"Time to measure, at most 1h. With --ramp it is that of a step, and 3s unless given."`
	WarmUp       time.Duration `default:"1s" help:"Time to play before measuring."`
	Wire         keyword       `default:"json" help:"json, binary, or udp for the binary codec over datagrams."`
	RoomSettings string        `placeholder:"JSON" help:"Make rooms with these settings, fill them and play their matches."`
	Admin        string        `placeholder:"ADDRESS" help:"The server's admin address, to report its CPU time per update."`
	Ramp         bool          `help:"Add clients until the service falls short, and report the capacity."`
	JSON         bool          `help:"Print the result as JSON."`
}

func (l *loadtestCommand) Run(ctx context.Context, c streams, line *kong.Context) error {
	if l.Address != "" && wasTyped(line, "url") {
		return errors.New("give the server's address once, with or without --url")
	}
	if l.RoomSettings == "" && wasTyped(line, "room-settings") {
		return errors.New("--room-settings is empty; give {} for the usual settings")
	}
	config := profiling.LoadConfig{
		URL: cmp.Or(l.Address, l.URL), Password: l.Password, Clients: l.Clients, Duration: l.Duration, WarmUp: l.WarmUp,
		Wire: string(l.Wire), RoomSettings: l.RoomSettings, Admin: l.Admin, Patience: serverPatience, Progress: c.log,
	}
	if !l.Ramp {
		return l.hold(ctx, c, config)
	}
	if !wasTyped(line, "duration") {
		config.Duration = rampStep
	}
	return l.ramp(ctx, c, config)
}

func (l *loadtestCommand) hold(ctx context.Context, c streams, config profiling.LoadConfig) error {
	report, err := profiling.LoadTest(ctx, config)
	if err != nil {
		return err
	}
	return l.conclude(c, report, report.Failure, report.LackedPassword())
}

func (l *loadtestCommand) ramp(ctx context.Context, c streams, config profiling.LoadConfig) error {
	report, err := profiling.LoadRamp(ctx, config)
	if err != nil {
		return err
	}
	return l.conclude(c, report, report.Failure, len(report.Steps) > 0 && report.Steps[0].LackedPassword())
}

// conclude prints a report, and returns its failure if it has one.
func (l *loadtestCommand) conclude(c streams, report fmt.Stringer, failure string, lackedPassword bool) error {
	err := c.print(report, l.JSON)
	switch {
	case lackedPassword:
		return errLoadPassword
	case failure != "":
		return errors.New(failure)
	}
	return err
}
