package systems

import (
	"fmt"
	"slices"

	"tronio/ecs"
)

// Resolve returns settings as a game in this mode has them: with a value for each option of the
// rules that are on, and nothing of the others. An error names an option that is wrong.
func (m *Mode) Resolve(given ecs.Settings) (ecs.Settings, error) {
	valueOf := func(rule *Rule, option *ecs.Option) float64 {
		_, isGiven := given.Options[option.Name]
		usual, hasOwnDefault := m.Defaults[option.Name]
		switch {
		case isGiven:
		case option.Type == ecs.SwitchOption && !given.Defaults:
			return 0
		case hasOwnDefault:
			return usual
		case option.Name == rule.Name && rule.Switch == OnWhenServed:
			return 0
		}
		return given.Get(option)
	}

	s := given
	s.Mode = m.Name
	s.Options = nil
	s.Defaults = false
	for _, rule := range m.Rules {
		options := rule.Options
		if option := rule.switchOption(); option != nil {
			if valueOf(rule, option) == 0 {
				continue
			}
			options = append([]*ecs.Option{option}, options...)
		}
		for _, option := range options {
			if err := option.Check(valueOf(rule, option)); err != nil {
				return s, err
			}
			s.Set(option, valueOf(rule, option))
		}
	}
	return s, m.check(&s)
}

func (m *Mode) check(s *ecs.Settings) error {
	if err := s.Validate(); err != nil {
		return err
	}
	for _, rule := range m.rulesOn(s) {
		if rule.Check == nil {
			continue
		}
		if err := rule.Check(s); err != nil {
			return err
		}
	}
	return nil
}

// rulesOn returns the rules that resolved settings have on.
func (m *Mode) rulesOn(s *ecs.Settings) []*Rule {
	return slices.DeleteFunc(slices.Clone(m.Rules), func(rule *Rule) bool {
		return rule.Switch != Always && s.Options[rule.Name].Number == 0
	})
}

// atLeast is for a Rule.Check: it returns an error if an option is below some other number.
func atLeast(s *ecs.Settings, option *ecs.Option, least float64, what string) error {
	if value := s.Get(option); value < least {
		return fmt.Errorf("%s must be at least %s, which is %g, not %g", option.Name, what, least, value)
	}
	return nil
}
