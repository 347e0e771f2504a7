package systems

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"tronio/ecs"
	"tronio/internal/order"
)

// Modes is the modes that a program has.
type Modes []*Mode

// With returns a copy of the list with a program's own modes, and with some options given other defaults
// in each mode that has them. An own mode takes the place of a listed one of the same name.
// An error about an option is an [*OptionError].
func (modes Modes) With(own []*Mode, defaults map[string]float64) (Modes, error) {
	modes = slices.Clone(modes)
	for i, mode := range own {
		if err := mode.Validate(); err != nil {
			return nil, err
		}
		if Modes(own[:i]).Find(mode.Name) != nil {
			return nil, fmt.Errorf("two modes have the name %s", mode.Name)
		}
		if listed := slices.Index(modes.Names(), mode.Name); listed >= 0 {
			modes[listed] = mode
		} else {
			modes = append(modes, mode)
		}
	}

	byOwnName := map[string]float64{}
	for _, typed := range slices.Sorted(maps.Keys(defaults)) {
		option, err := modes.Option(typed)
		if err == nil {
			err = option.Check(defaults[typed])
		}
		if err != nil {
			return nil, &OptionError{err}
		}
		byOwnName[option.Name] = defaults[typed]
	}
	for i, mode := range modes {
		// A mode that no default changes stays the same value, by which a relay room knows it for a built-in one.
		if changed := mode.With(byOwnName); !maps.Equal(changed.Defaults, mode.Defaults) {
			modes[i] = changed
		}
		if err := modes[i].checkDefaults(); err != nil {
			return nil, &OptionError{err}
		}
	}
	return modes, nil
}

// OptionError is the error for an option that no mode has, or a value that one cannot have.
type OptionError struct{ error }

// Find returns the mode of some name, or nil.
func (modes Modes) Find(name string) *Mode {
	if i := slices.IndexFunc(modes, func(m *Mode) bool { return m.Name == name }); i >= 0 {
		return modes[i]
	}
	return nil
}

// Names returns the modes' names.
func (modes Modes) Names() []string {
	names := make([]string, len(modes))
	for i, mode := range modes {
		names[i] = mode.Name
	}
	return names
}

func (modes Modes) rules() (rules []*Rule) {
	for _, mode := range modes {
		rules = append(rules, mode.Rules...)
	}
	return rules
}

// DropIn returns the modes that have no rounds.
func (modes Modes) DropIn() Modes { return slices.DeleteFunc(slices.Clone(modes), (*Mode).InRounds) }

// String lists the names, as "a, b or c".
func (modes Modes) String() string { return oneOf(modes.Names()) }

func oneOf(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// HasOption reports whether any mode has an option of exactly some name.
func (modes Modes) HasOption(name string) bool {
	return slices.ContainsFunc(modes, func(m *Mode) bool { return m.Option(name) != nil })
}

// Option returns the option of any mode whose name somebody has typed, in any case and with any
// hyphens or underscores. If there is none, the error lists the nearest, and some other names.
func (modes Modes) Option(typed string, others ...string) (*ecs.Option, error) {
	plain := func(name string) string {
		return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	}
	const longest = 64 // Measuring how near a name is takes time in proportion to its length.
	typed = typed[:min(len(typed), longest)]

	names := slices.Clone(others)
	for _, mode := range modes {
		for _, option := range mode.declaredOptions() {
			if plain(option.Name) == plain(typed) {
				return option, nil
			}
			if !slices.Contains(names, option.Name) {
				names = append(names, option.Name)
			}
		}
	}

	distances := map[string]int{}
	for _, name := range names {
		if !strings.Contains(plain(name), plain(typed)) {
			distances[name] = levenshtein.ComputeDistance(plain(name), plain(typed))
		}
	}
	order.Stable(names, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return nil, fmt.Errorf("there is no option %q; the nearest are %s", typed, oneOf(names[:3]))
}

// Start returns a simulation of the mode that a world's settings name. See [Mode.Start].
func (modes Modes) Start(w *ecs.World) (*Simulation, error) {
	mode := modes.Find(cmp.Or(w.Settings.Mode, Classic.Name))
	if mode == nil {
		return nil, fmt.Errorf("this program has no mode %.40q, only %v", w.Settings.Mode, modes)
	}
	return mode.Start(w)
}
