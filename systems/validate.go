package systems

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tronio/ecs"
)

const fewestRiders = 2

// reservedNames are the other fields of the JSON objects that have options among theirs.
var reservedNames = []string{
	"mode", "defaults", "protocol", "tickRate", "binary", "catalog",
	"maxPlayers", "bots", "botLevel", "rounds", "public", "locked", "teams", "scoring", "relay",
	"type", "tick", "code", "quick", "hostId", "phase", "round", "endsTick", "winnerId", "members",
	"winnerTeam", "target", "decided", "ownerId", "votesNeeded", "sides", "spectators", "standings", "result",
}

// Validate returns an error that says what is wrong with a mode's declarations, or nil.
func (m *Mode) Validate() error {
	if m == nil || slices.Contains(m.Rules, nil) {
		return errors.New("a mode or one of its rules is nil")
	}
	for _, rule := range m.Rules {
		if err := rule.checkParts(); err != nil {
			return fmt.Errorf("in the mode %q, %w", m.Name, err)
		}
	}
	if err := cmp.Or(m.checkNames(), m.checkRules(), m.checkArena(), m.checkDefaults()); err != nil {
		return fmt.Errorf("in the mode %q, %w", m.Name, err)
	}
	if err := m.FullCatalog().Check(); err != nil {
		return fmt.Errorf("in the mode %q, %w", m.Name, err)
	}
	return nil
}

// checkParts makes sure that a rule could run, even if it is off by default.
func (r *Rule) checkParts() error {
	if slices.Contains(r.Options, nil) || slices.Contains(r.Components, nil) || slices.Contains(r.Items, nil) || slices.Contains(r.Effects, nil) {
		return fmt.Errorf("the rule %s has nil among its options, components, items or effects", r.Name)
	}
	if r.Drops != nil && (r.Drops.Places == nil || r.Drops.CanTake == nil) {
		return fmt.Errorf("the Drops of the rule %s need both Places and CanTake", r.Name)
	}
	if r.Move != nil && r.Move.Strike != nil {
		for _, phase := range []*ecs.Option{r.Move.Strike.WindUp, r.Move.Strike.Active, r.Move.Strike.Recovery} {
			if !slices.Contains(r.Options, phase) {
				return fmt.Errorf("the Strike of the rule %s needs WindUp, Active and Recovery, from among the rule's Options", r.Name)
			}
		}
	}
	if r.Stage > AfterScore {
		return fmt.Errorf("the rule %s has no such stage as %d", r.Name, r.Stage)
	}
	for _, option := range r.Options {
		if err := option.Check(option.Default); err != nil {
			return err
		}
	}
	return nil
}

// checkNames makes sure that each name stands for one thing.
func (m *Mode) checkNames() (err error) {
	if !IsName(m.Name) || m.Name != strings.ToLower(m.Name) {
		return errors.New("the name must be a word in lower case")
	}
	claimed := map[[2]string]any{}
	claim := func(what, name string, by any) {
		key := [2]string{what, name}
		if what == "option" {
			key[1] = strings.ToLower(name) // JSON and --set both match an option's name in any case.
		}
		earlier, taken := claimed[key]
		switch {
		case err != nil:
		case !IsName(name):
			err = fmt.Errorf("the %s %q must be named by a word of at most 32 letters and digits", what, name)
		case taken && earlier != by:
			err = fmt.Errorf("the name %s is taken, so no %s can have it", name, what)
		}
		claimed[key] = by
	}

	for _, name := range reservedNames {
		claim("option", name, nil)
	}
	// The core options come first, so that an error names the mode's own. Settings have the Fixed ones too.
	for _, option := range slices.Concat(ecs.CoreOptions, m.declaredOptions()) {
		claim("option", option.Name, option)
	}
	for i, rule := range m.Rules {
		claim("rule", rule.Name, i)
		for _, item := range rule.items() {
			claim("item", item.Name, item)
		}
		for _, effect := range rule.Effects {
			claim("effect", effect.Name, effect)
		}
		for _, component := range rule.Components {
			claim("component", component.Declaration().Name, component)
			for _, field := range component.Declaration().Fields {
				if field.Power != "" {
					claim("power", field.Power, component.Declaration().Name+"."+field.Name)
				}
			}
		}
	}
	return err
}

// checkRules makes sure that each rule has the others that it needs, and none that it cannot have.
func (m *Mode) checkRules() error {
	for _, rule := range m.Rules {
		for _, needed := range rule.Needs {
			if needed == nil || needed.Switch != Always {
				return fmt.Errorf("%s can need only a rule that is always on", rule.Name)
			}
			if !slices.Contains(m.Rules, needed) {
				return fmt.Errorf("%s needs the rule %s", rule.Name, needed.Name)
			}
		}
	}

	some := func(has func(*Rule) bool) bool { return slices.ContainsFunc(m.Rules, has) }
	count := func(has func(*Rule) bool) int {
		return len(slices.DeleteFunc(slices.Clone(m.Rules), func(r *Rule) bool { return !has(r) }))
	}
	judged := some(func(r *Rule) bool { return r.Judge != nil && r.Switch == Always })
	shortened := some(func(r *Rule) bool { return r.ShortensTrails })
	switch {
	case m.InRounds() && !judged:
		return errors.New("with Rounds, a rule that is always on must Judge them, such as LastRiding")
	case !m.InRounds() && some(func(r *Rule) bool { return r.Judge != nil || r.RoundStarts != nil }):
		return errors.New("a rule that starts or judges rounds needs Rounds")
	case some(func(r *Rule) bool { return r.Pickup != nil }) && !slices.Contains(m.Rules, Pickups):
		return errors.New("a pickup needs Pickups to drop it")
	case count(func(r *Rule) bool { return r.Movement != nil }) > 1 || count(func(r *Rule) bool { return r.Collision != nil }) > 1:
		return errors.New("only one rule can have a Movement, and only one a Collision")
	case count(func(r *Rule) bool { return r.Pilot != nil }) > 1:
		return errors.New("only one rule can have a Pilot")
	case count(func(r *Rule) bool { return r.Drops != nil }) > 1:
		return errors.New("only one rule can have Drops")
	case some(func(r *Rule) bool { return r.Movement != nil && r.Switch != Always }):
		return errors.New("a rule with a Movement must always be on")
	case some(func(r *Rule) bool { return r.Movement != nil }) && (m.Large || shortened):
		return errors.New("riders on foot have no trails, so no rule can shorten those, and the arena cannot be large")
	case shortened && some(func(r *Rule) bool { return r.CutsWalls }):
		return errors.New("one rule shortens trails and another cuts walls, and no mode can have both")
	case m.Large && (m.InRounds() || !shortened):
		return errors.New("a large arena needs a rule that shortens trails, and no Rounds")
	}
	return nil
}

// checkArena makes sure that what the mode says of its arena is possible.
func (m *Mode) checkArena() error {
	half := float64(m.Settings(fewestRiders).ArenaSize) / 2
	switch {
	case m.MostRiders != 0 && m.MostRiders < fewestRiders:
		return fmt.Errorf("MostRiders must be 0 for no limit, or at least %d, not %d", fewestRiders, m.MostRiders)
	case !(m.StartRadius >= 0 && m.StartRadius < half):
		return fmt.Errorf("StartRadius must be from 0 to under half of the arena's side, which is %g, not %g", half, m.StartRadius)
	case slices.ContainsFunc(m.Fixed, func(option *ecs.Option) bool { return !slices.Contains(ecs.CoreOptions, option) }):
		return errors.New("only ecs.CoreOptions can be Fixed")
	}
	return nil
}

// checkDefaults makes sure that a game can start with the mode's Defaults.
func (m *Mode) checkDefaults() error {
	for _, name := range slices.Sorted(maps.Keys(m.Defaults)) {
		if m.Option(name) == nil {
			return fmt.Errorf("there is no option %s to have a default", name)
		}
	}
	_, err := m.Resolve(m.Settings(fewestRiders))
	return err
}

// IsName reports whether a word is fit to be a JSON field, a label in a profile and part of an ID in the page.
func IsName(name string) bool {
	isLetter := func(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }
	isOther := func(r rune) bool { return !isLetter(r) && (r < '0' || r > '9') }
	return name != "" && len(name) <= 32 && isLetter(rune(name[0])) && !strings.ContainsFunc(name, isOther)
}
