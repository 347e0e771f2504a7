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
}

// NewGuide reads the declarations of a simulation's rules.
func NewGuide(sim *systems.Simulation) *Guide {
	g := &Guide{hints: map[string]systems.Hint{}, inRounds: sim.Mode.InRounds()}
	for _, rule := range slices.Backward(sim.Rules) {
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
		g.hints[kind.Name] = kind.Hint
		g.hasPrizes = g.hasPrizes || kind.Hint == systems.Prize
	}
	return g
}

// hazard is a circle that is deadly on one tick.
type hazard struct {
	at     ecs.Point
	radius float64
	tick   int64
}

func (g *Guide) appendHazards(hazards []hazard, w *ecs.World) []hazard {
	for _, kind := range g.hazards {
		for _, item := range kind.All(w) {
			hazards = append(hazards, hazard{item.At, float64(kind.Reach.Float(w)), item.Until})
		}
	}
	return hazards
}

// attraction returns how much the rules want a rider to ride a stretch.
func (g *Guide) attraction(w *ecs.World, me *ecs.Rider, stretch systems.Stretch) (sum float64) {
	for _, rule := range g.attractors {
		sum += rule.Attracts(w, me, stretch)
	}
	return sum
}
