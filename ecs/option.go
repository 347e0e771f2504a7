package ecs

import (
	"fmt"
	"maps"
	"math"
	"strconv"
)

// OptionType says what an option's number stands for.
type OptionType string

// The types of option.
const (
	NumberOption OptionType = "number"
	WholeOption  OptionType = "whole"
	TicksOption  OptionType = "ticks"
	// SwitchOption is 0 or 1, and false or true in JSON.
	SwitchOption OptionType = "switch"
)

// Option declares one tunable number. Its validation, its place in messages, `--set` and the
// lobby's form all follow from this.
type Option struct {
	Name    string     `json:"name"`
	Label   string     `json:"label"`
	Type    OptionType `json:"type"`
	Default float64    `json:"default"`
	Min     float64    `json:"min"`
	Max     float64    `json:"max"`

	// field points into Settings for a core option. The systems that read those run for every
	// rider in every mode, and cannot afford a map.
	field func(*Settings) any
}

// Number declares an option that may have a fraction.
func Number(name string, usual, least, most float64, label string) *Option {
	return &Option{Name: name, Label: label, Type: NumberOption, Default: usual, Min: least, Max: most}
}

// Whole declares an option that is a whole number.
func Whole(name string, usual, least, most float64, label string) *Option {
	return &Option{Name: name, Label: label, Type: WholeOption, Default: usual, Min: least, Max: most}
}

// Ticks declares an option that is a time.
func Ticks(name string, usual, least, most float64, label string) *Option {
	return &Option{Name: name, Label: label, Type: TicksOption, Default: usual, Min: least, Max: most}
}

// Minute is the number of ticks in a minute, which is the maximum of many options.
const Minute = 60 * TickRate

// storedIn makes the option a core one, whose value is in a field of Settings.
func (o *Option) storedIn(field func(*Settings) any) *Option {
	o.field = field
	return o
}

// CoreOptions are the fields of Settings, which every mode has.
var CoreOptions = []*Option{
	Number("playerSize", 10, 2, cellSize/2, "Collision radius").storedIn(func(s *Settings) any { return &s.PlayerSize }),
	Number("playerSpeed", 5, 1, 0.95*cellSize/2, "Distance in a tick").storedIn(func(s *Settings) any { return &s.PlayerSpeed }),
	Ticks("wallUpdate", 3, 0, Minute, "Time for a point; 0 for none").storedIn(func(s *Settings) any { return &s.WallUpdate }),
	ArenaSize,
	Number("wallSize", 8, 1, cellSize, "Drawn width of a wall").storedIn(func(s *Settings) any { return &s.WallSize }),
	Ticks("respawnDelay", 30, TicksPerUpdate, Minute, "Least wait after a crash").storedIn(func(s *Settings) any { return &s.RespawnDelay }),
	Number("spawnMargin", 100, 2, 1<<17, "Least distance from a spawn to the border").storedIn(func(s *Settings) any { return &s.SpawnMargin }),
	Number("spawnRunway", 300, 1, 2000, "Clear floor ahead of a spawn").storedIn(func(s *Settings) any { return &s.SpawnRunway }),
	Number("spawnSpacing", 150, 1, 2000, "Distance from a spawn to other riders").storedIn(func(s *Settings) any { return &s.SpawnSpacing }),
	Number("maxTurn", 0, 0, 3.1416, "Most turn in a tick, in radians; 0 for no limit").storedIn(func(s *Settings) any { return &s.MaxTurn }),
}

// ArenaSize is the one of the CoreOptions that a room or a server sets by itself.
var ArenaSize = Number("arenaSize", 1000, 200, 1<<18, "Side of the arena").storedIn(func(s *Settings) any { return &s.ArenaSize })

// Get returns an option's value, which is its default if the settings do not have it.
func (s *Settings) Get(o *Option) float64 {
	if o.field != nil {
		switch field := o.field(s).(type) {
		case *uint32:
			return float64(*field)
		case *float32:
			// This gives 0.1 for the float32 that was written so, and not 0.10000000149.
			value, _ := strconv.ParseFloat(strconv.FormatFloat(float64(*field), 'g', -1, 32), 64)
			return value
		}
	}
	if value, ok := s.Options[o.Name]; ok {
		return value.Number
	}
	return o.Default
}

// Set gives an option a value that [Option.Check] allows. Copies of the settings keep theirs.
func (s *Settings) Set(o *Option, value float64) {
	if o.field == nil {
		options := Values{}
		maps.Copy(options, s.Options)
		options[o.Name] = Value{Number: value, IsSwitch: o.Type == SwitchOption}
		s.Options = options
		return
	}
	switch field := o.field(s).(type) {
	case *uint32:
		*field = uint32(value)
	case *float32:
		*field = float32(value)
	}
}

// Float returns the option's value in a world, as a length or a factor.
func (o *Option) Float(w *World) float32 { return float32(w.Settings.Get(o)) }

// Int returns the option's value in a world, as ticks or a count.
func (o *Option) Int(w *World) int64 { return int64(w.Settings.Get(o)) }

// FromNow returns the tick that is the option's value after the world's present one.
func (o *Option) FromNow(w *World) Deadline { return Deadline(w.Tick + o.Int(w)) }

// Check returns an error that names the option, unless it can have a value.
func (o *Option) Check(value float64) error {
	inRange := value >= o.Min && value <= o.Max // NaN is in none.
	switch {
	case o.Type == SwitchOption && value != 0 && value != 1:
		return fmt.Errorf("%s must be true or false, not %g", o.Name, value)
	case !inRange:
		return fmt.Errorf("%s must be from %g to %g, not %g", o.Name, o.Min, o.Max, value)
	case o.Type != NumberOption && value != math.Floor(value):
		return fmt.Errorf("%s must be a whole number, not %g", o.Name, value)
	}
	return nil
}

// Validate returns an error that names the first of the CoreOptions that is out of range. A mode
// checks the options of its rules.
func (s *Settings) Validate() error {
	for _, option := range CoreOptions {
		if err := option.Check(s.Get(option)); err != nil {
			return err
		}
	}
	switch {
	case s.PlayerSpeed > s.TopSpeed():
		return fmt.Errorf("playerSpeed must be at most %g with a playerSize of %g, not %g", s.TopSpeed(), s.PlayerSize, s.PlayerSpeed)
	case s.WallSize > 2*s.PlayerSize:
		return fmt.Errorf("wallSize must be at most twice playerSize, which is %g, not %g", s.PlayerSize, s.WallSize)
	case s.SpawnMargin < s.PlayerSize || s.SpawnMargin > s.ArenaSize/2:
		return fmt.Errorf("spawnMargin must be from %g to %g in this arena, not %g", s.PlayerSize, s.ArenaSize/2, s.SpawnMargin)
	}
	return nil
}
