package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"tronio/internal/measure/compare"
	"tronio/internal/measure/report"
)

// comparedTicks keeps a run short, so that the machine changes little within a pair.
const comparedTicks = 600

type compareCommand struct {
	A string `arg:"" name:"a" help:"A binary, a git revision, or a folder of source. The working tree is a dot."`
	B string `arg:"" name:"b" default:"." help:"The one to judge against the first. Default: the working tree."`

	scenarioFlags
	Ticks     *int          `placeholder:"600" help:"Ticks in each run, after the warm-up."`
	Time      time.Duration `default:"50s" help:"Stop after this long, if not sure before."`
	Measure   keyword       `placeholder:"cpu" help:"What decides: cpu, wall or instructions. Default: cpu where both builds report it."`
	FailAbove string        `placeholder:"5%" help:"Exit with 1 if B is surely slower by more than this."`
	Out       string        `placeholder:"DIR" help:"Also write an HTML report, both CPU profiles, and the runs in benchstat's format here."`
	JSON      bool          `help:"Print the result as JSON, a line for each number of riders."`
}

func (cc *compareCommand) Run(ctx context.Context, c streams, line *kong.Context) error {
	_, riders, err := cc.read(line)
	if err != nil {
		return err
	}
	config, err := cc.config()
	if err != nil {
		return err
	}
	config.Progress = c.log

	scratch, err := os.MkdirTemp("", "tronio-compare")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	a, err := compare.Find(ctx, cc.A, scratch, c.log)
	if err != nil {
		return err
	}
	b, err := compare.Find(ctx, cc.B, scratch, c.log)
	if err != nil {
		return err
	}

	var regressions []error
	for _, count := range riders {
		config.Flags = cc.asTyped(count)
		config.Riders = count
		if len(riders) > 1 && cc.Out != "" {
			config.Out = filepath.Join(cc.Out, strconv.Itoa(count))
		}
		result, err := compare.Run(ctx, a, b, config)
		if result != nil {
			err = errors.Join(err, c.print(result, cc.JSON))
		}
		if err != nil {
			return err
		}
		if config.Out != "" {
			_, _ = fmt.Fprintf(c.log, "\nThe report is %s, and %s beside it is for `benchstat -col build`.\n", filepath.Join(config.Out, report.File), compare.BenchstatFile)
		}
		if config.Gate != 0 && result.Low > config.Gate {
			regressions = append(regressions, fmt.Errorf("with %d riders B is slower by at least %.1f%%, which is above --fail-above", result.Riders, 100*(result.Low-1)))
		}
	}
	return errors.Join(regressions...)
}

func (cc *compareCommand) config() (compare.Config, error) {
	config := compare.Config{Limit: cc.Time, Measure: compare.Measure(cc.Measure), Out: cc.Out}
	if cc.Time <= 0 {
		return config, errors.New("--time must be above 0")
	}
	if !slices.Contains([]compare.Measure{"", compare.CPU, compare.Wall, compare.Instructions}, config.Measure) {
		return config, fmt.Errorf("--measure must be cpu, wall or instructions, not %q", cc.Measure)
	}
	var err error
	config.Ticks, err = readTicks(cc.Ticks)
	if err != nil {
		return config, err
	}
	if config.Ticks == 0 && cc.Journal == "" {
		config.Ticks = comparedTicks
	}
	config.Steady = cc.Journal == "" && cc.Scenario != "marathon"
	config.Gate, err = readGate(cc.FailAbove)
	return config, err
}

// readGate turns "5%" into 1.05, and "" into 0. A bare 0.05 or 1.05 could mean three things.
func readGate(typed string) (float64, error) {
	text := strings.TrimSpace(typed)
	if text == "" {
		return 0, nil
	}
	number, hasSign := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(number), ",", ".", 1), 64)
	isClear := hasSign || !strings.ContainsAny(number, ".,")
	if err != nil || !isClear || !(percent >= 0 && percent <= 1000) {
		return 0, fmt.Errorf("--fail-above must be a percentage from 0%% to 1000%%, with its sign, as in 5%%, not %.40q", typed)
	}
	return 1 + percent/100, nil
}
