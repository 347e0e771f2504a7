package systems

import (
	"slices"

	"tronio/ecs"
)

// speeds returns the system that gives each rider the product of its rules' Speed, if any has one.
func speeds(rules []*Rule) []System {
	rules = slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return rule.Speed == nil })
	if len(rules) == 0 {
		return nil
	}
	return []System{namedSystem{"speed", func(w *ecs.World) {
		for r := range w.Living() {
			w.SetSpeed(r, w.Settings.PlayerSpeed*speedFactor(rules, w, r))
		}
	}}}
}

func speedFactor(rules []*Rule, w *ecs.World, r *ecs.Rider) float32 {
	factor := float32(1)
	for _, rule := range rules {
		if rule.Speed != nil {
			factor *= rule.Speed(w, r)
		}
	}
	return factor
}
