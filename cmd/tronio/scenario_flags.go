package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"

	"tronio/internal/measure/scenario"
	"tronio/systems/builtin"
)

const usualRiders = 1000

// scenarioFlags say what profile and compare play.
type scenarioFlags struct {
	Scenario keyword  `default:"brawl" help:"brawl, marathon, ${otherModes}."`
	Set      []string `placeholder:"NAME=VALUE" help:"Give a rule's option another value, as in gaps=on. Repeatable."`
	Riders   []string `placeholder:"1000" sep:"none" help:"Number of riders. The default is 1000, or as many as the mode has room for. Several, as in 100,1000,10000, make a sweep."`
	Journal  string   `placeholder:"FILE" help:"Run a server's journal in place of a scenario."`
	Seed     uint64   `default:"1" help:"Seed of the simulation."`
}

// read returns the options, and at least one number of riders.
func (f *scenarioFlags) read(line *kong.Context) (options map[string]float64, riders []int, err error) {
	for _, flag := range []string{"scenario", "riders", "seed"} {
		if f.Journal != "" && wasTyped(line, flag) {
			return nil, nil, fmt.Errorf("--%s cannot go with --journal, which decides that itself", flag)
		}
	}
	options, err = readOptions(f.Set)
	if err != nil {
		return nil, nil, err
	}
	if !wasTyped(line, "riders") {
		return options, []int{scenario.RoomFor(builtin.Modes(), string(f.Scenario), usualRiders)}, nil
	}
	riders, err = readRiders(f.Riders)
	return options, riders, err
}

// asTyped returns the flags for another program's `profile`, with one number of riders.
func (f *scenarioFlags) asTyped(riders int) []string {
	flags := []string{"--scenario=" + string(f.Scenario), fmt.Sprint("--riders=", riders), fmt.Sprint("--seed=", f.Seed)}
	if f.Journal != "" {
		flags = []string{"--journal=" + f.Journal}
	}
	for _, pair := range f.Set {
		flags = append(flags, "--set="+pair)
	}
	return flags
}

// thousands matches what may be one number with a separator in it, as well as a list.
var thousands = regexp.MustCompile(`^\d{1,2},\d{3}$|\d[, ]0\d\d\b`)

// readRiders returns the numbers in ascending order, once each.
func readRiders(typed []string) (counts []int, err error) {
	for _, list := range typed {
		list = strings.TrimSpace(list)
		if thousands.MatchString(list) {
			return nil, fmt.Errorf("--riders %.40q could be one number or several; write a thousand as 1000, or repeat --riders", list)
		}
		for _, word := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }) {
			count, err := strconv.Atoi(strings.ReplaceAll(word, "_", ""))
			if err != nil {
				return nil, fmt.Errorf("--riders must be whole numbers, in digits alone, not %.40q", word)
			}
			counts = append(counts, count)
		}
	}
	if len(counts) == 0 {
		return nil, errors.New("--riders needs a number")
	}
	slices.Sort(counts)
	return slices.Compact(counts), nil
}

// readTicks returns 0 for the default.
func readTicks(typed *int) (int, error) {
	switch {
	case typed == nil:
		return 0, nil
	case *typed == 0:
		return 0, errors.New("--ticks cannot be 0; leave it out for the default")
	}
	return *typed, nil
}
