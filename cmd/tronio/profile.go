package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"tronio/internal/measure/compare"
	"tronio/profiling"
)

type profileCommand struct {
	scenarioFlags
	Ticks       *int   `placeholder:"3000" help:"Ticks to measure, after the warm-up."`
	Allocations bool   `default:"true" negatable:"" help:"Play the first 600 ticks again to count allocations."`
	Out         string `placeholder:"DIR" help:"Also write CPU, heap and trace files and an HTML report here."`
	TakeTurns   int    `placeholder:"TICKS" help:"For compare: after every so many ticks, print a blank line and wait for input."`
	JSON        bool   `help:"Print the result as JSON."`
}

func (p *profileCommand) Run(ctx context.Context, c streams, line *kong.Context) error {
	options, riders, err := p.read(line)
	if err != nil {
		return err
	}
	ticks, err := readTicks(p.Ticks)
	if err != nil {
		return err
	}
	config := profiling.ProfileConfig{
		Scenario: string(p.Scenario), Options: options, Riders: riders[0], Seed: p.Seed, Journal: p.Journal,
		Ticks: ticks, Out: p.Out, SkipAllocations: !p.Allocations, Progress: c.log,
	}
	if p.TakeTurns > 0 {
		config.Pause = compare.TakingTurns(p.TakeTurns, os.Stdin, c.out)
	}

	if len(riders) > 1 {
		sweep, err := profiling.Sweep(ctx, config, riders...)
		if err != nil {
			return err
		}
		return p.show(c, sweep, sweep.NextSteps())
	}
	report, err := profiling.Profile(ctx, config)
	if err != nil {
		return err
	}
	err = p.show(c, report, report.NextSteps())
	if check := report.Journal; check != nil && check.FirstDifference != nil {
		return errors.New(check.String())
	}
	return err
}

func (p *profileCommand) show(c streams, report fmt.Stringer, nextSteps string) error {
	err := c.print(report, p.JSON)
	if p.JSON {
		c.out = c.log // The next steps are not JSON, and must stay out of the result.
	}
	if err == nil && nextSteps != "" {
		_, err = fmt.Fprint(c.out, "\n", nextSteps)
	}
	return err
}
