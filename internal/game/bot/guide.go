package bot

import (
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

// Guide is what a game's rules tell bots. All the bots of a simulation share one.
type Guide struct {
	advisers   []*systems.Rule // The mode's last rule comes first.
	attractors []*systems.Rule
	hazards    []*systems.Item // These are the kinds that have a Reach.
	hints      map[string]systems.Hint
	hasPrizes  bool
	inRounds   bool
	warnings   []*systems.Item // These are the kinds that flash where a wall is to come.
	skills     *skills
	sim        *systems.Simulation
	// throttle is full for riders on foot, so that without a pilot they run where a cycle would ride.
	throttle uint8
}

// NewGuide reads the declarations of a simulation's rules.
func NewGuide(sim *systems.Simulation) *Guide {
	g := &Guide{hints: map[string]systems.Hint{}, inRounds: sim.Mode.InRounds(), skills: &usualSkills, sim: sim}
	if !g.inRounds && !sim.Catalog().Tails {
		g.skills = &mazeSkills
	}
	for _, rule := range slices.Backward(sim.Rules) {
		if rule.Movement != nil {
			g.throttle = ecs.FullThrottle
		}
		if rule.Advise != nil {
			g.advisers = append(g.advisers, rule)
		}
		if rule.Attracts != nil {
			g.attractors = append(g.attractors, rule)
		}
	}
	for _, kind := range sim.Items() {
		if kind.Reach != nil {
			g.hazards = append(g.hazards, kind)
		}
		if kind.Flashes && kind.Shape == systems.Line {
			g.warnings = append(g.warnings, kind)
		}
		g.hints[kind.Name] = kind.Hint
		g.hasPrizes = g.hasPrizes || kind.Hint == systems.Prize
	}
	return g
}

// ThinksInParallel reports whether several bots may Think at once. They may not where thinking calls a
// rule's code, lists items or reads a component, since any of those can write to the world.
func (g *Guide) ThinksInParallel() bool {
	return len(g.attractors) == 0 && len(g.hazards) == 0 && len(g.warnings) == 0 && !g.hasPrizes
}

// attraction returns how much the rules want a rider to ride a stretch.
func (g *Guide) attraction(w *ecs.World, me *ecs.Rider, stretch systems.Stretch) (sum float64) {
	for _, rule := range g.attractors {
		sum += rule.Attracts(w, me, stretch)
	}
	return sum
}
