package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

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

func (c console) print(report fmt.Stringer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(c.out).Encode(report)
	}
	_, err := fmt.Fprint(c.out, report)
	return err
}
