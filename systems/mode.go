package systems

import (
	"maps"
	"slices"

	"tronio/ecs"
)

// Mode is a game: a list of rules, and the arena that they are played in. It must not change once
// it is in use.
type Mode struct {
	// Name is a word in lower case. Saves, journals and replays name their mode.
	Name string
	// Label is its name for players. The default is Name with a capital.
	Label string
	// Help is a sentence or two for How to play.
	Help string
	// ScoreLabel says what a rider's points are. The default is "Score".
	ScoreLabel string

	// Rules are added to the six systems. With [Rounds] among them the mode is played in matches,
	// and some rule must judge its rounds. Without, people drop in and respawn at will.
	Rules []*Rule
	// Arena returns the core settings for a number of riders. The default is ecs.Classic.
	Arena func(riders int) ecs.Settings
	// Defaults gives options, by name, other defaults in this mode.
	Defaults map[string]float64
	// Large lets a drop-in arena be so large that each client is told only of what is near it.
	// That needs trails of a limited length, and items that all lie.
	Large bool

	// Fixed are the core options that mean nothing in this mode, or that only its Arena may set.
	Fixed []*ecs.Option
	// MostRiders, unless it is 0, is how many the arena has room for.
	MostRiders int
	// StartRadius, unless it is 0, is the radius of the ring on which a round starts.
	StartRadius float64
	// InPage lists the rules from another package of this module. The page has them too, so they can be predicted.
	InPage []*Rule
}

// InRounds reports whether the mode is played in matches.
func (m *Mode) InRounds() bool { return slices.Contains(m.Rules, Rounds) }

// RoomFor returns how many of some riders the mode has room for.
func (m *Mode) RoomFor(riders int) int {
	if m.MostRiders == 0 {
		return riders
	}
	return min(riders, m.MostRiders)
}

// Fixes reports whether a core option is among the mode's Fixed ones.
func (m *Mode) Fixes(option *ecs.Option) bool { return slices.Contains(m.Fixed, option) }

// isBuiltIn reports whether a rule of the mode is one that the page has.
func (m *Mode) isBuiltIn(rule *Rule) bool {
	return slices.Contains(m.InPage, rule) || slices.Contains(Cycles().rules(), rule)
}

// Options returns every option of the mode, with the mode's defaults: the rules' switches, their
// other options, and then the core ones.
func (m *Mode) Options() []ecs.Option {
	settings := m.Settings(UsualRiders)
	var options []ecs.Option
	for _, option := range m.declaredOptions() {
		own := *option
		own.Default = settings.Get(option)
		options = append(options, own)
	}
	return options
}

// UsualRiders is the number that a mode's arena is sized for, where none is known.
const UsualRiders = 8

func (m *Mode) declaredOptions() []*ecs.Option {
	var options []*ecs.Option
	for _, rule := range m.Rules {
		if option := rule.switchOption(); option != nil {
			options = append(options, option)
		}
	}
	options = append(appendOptions(options, m.Rules), ecs.CoreOptions...)
	return slices.DeleteFunc(options, m.Fixes)
}

// appendOptions appends the options of some rules, each once, without their switches.
func appendOptions(options []*ecs.Option, rules []*Rule) []*ecs.Option {
	for _, rule := range rules {
		for _, option := range rule.Options {
			if !slices.Contains(options, option) {
				options = append(options, option)
			}
		}
	}
	return options
}

// Option returns the mode's option of some name, or nil.
func (m *Mode) Option(name string) *ecs.Option {
	options := m.declaredOptions()
	if i := slices.IndexFunc(options, func(o *ecs.Option) bool { return o.Name == name }); i >= 0 {
		return options[i]
	}
	return nil
}

// Settings returns the mode's preset for a number of riders.
func (m *Mode) Settings(riders int) ecs.Settings {
	s := ecs.Classic()
	if m.Arena != nil {
		s = m.Arena(riders)
	}
	s.Mode = m.Name
	s.Defaults = true
	for _, option := range m.declaredOptions() {
		if value, ok := m.Defaults[option.Name]; ok {
			s.Set(option, value)
		}
	}
	return s
}

// With returns a copy of the mode with more Defaults. It leaves out those that the mode has no option for.
func (m *Mode) With(defaults map[string]float64) *Mode {
	changed := *m
	changed.Defaults = map[string]float64{}
	maps.Copy(changed.Defaults, m.Defaults)
	for name, value := range defaults {
		if m.Option(name) != nil {
			changed.Defaults[name] = value
		}
	}
	return &changed
}

// WithEveryRule returns a copy of the mode in which every switch is on by default.
func (m *Mode) WithEveryRule() *Mode {
	on := map[string]float64{}
	for _, rule := range m.Rules {
		if rule.Switch != Always {
			on[rule.Name] = 1
		}
	}
	return m.With(on)
}

// LargestSide returns the most that an arena's side may come to under some resolved settings.
func (m *Mode) LargestSide(s *ecs.Settings) float32 {
	side := s.ArenaSize
	for _, rule := range m.rulesOn(s) {
		if rule.GrowsTo != nil {
			side = max(side, rule.GrowsTo(s))
		}
	}
	return side
}
