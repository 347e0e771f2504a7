package systems

import (
	"slices"

	"tronio/ecs"
)

// expiry returns the system that takes from riders the components that have run out, if any can.
func expiry(rules []*Rule) []System {
	timed := slices.DeleteFunc(componentsOf(rules), func(c *ecs.Declaration) bool {
		return !slices.ContainsFunc(c.Fields, func(f ecs.Field) bool { return f.Type == ecs.DeadlineField })
	})
	if len(timed) == 0 {
		return nil
	}
	return []System{namedSystem{"expiry", func(w *ecs.World) {
		for _, component := range timed {
			component.Expire(w)
		}
	}}}
}

// componentsOf returns the components of some rules, each once.
func componentsOf(rules []*Rule) (components []*ecs.Declaration) {
	for _, rule := range rules {
		for _, component := range rule.Components {
			if !slices.Contains(components, component.Declaration()) {
				components = append(components, component.Declaration())
			}
		}
	}
	return components
}
