package systems

import (
	"slices"

	"tronio/ecs"
)

// Prediction is a simulation of only what a client can foresee: where riders go. Nobody crashes or
// finds anything, and riders move only while the world's Match.Phase is [ecs.Round].
type Prediction struct {
	Simulation
	// FeelsWalls is set if some rule needs the walls around the own rider.
	FeelsWalls bool
	// LacksMovement is set if riders are on foot by a rule that the client cannot run.
	LacksMovement bool

	lacksRules bool // The server has a rule that changes speeds, and that the client cannot run.
}

// FeltRadii is how far from its head, in a rider's radii, a rule that FeelsWalls may look.
const FeltRadii = 8

// drift is on a rider whose speed the rules that a client has do not explain.
type drift struct{ Factor float32 }

var drifting = ecs.NewComponent[drift]("drift")

// otherRules stands in for the rules that a client lacks: whatever they are doing to a rider's
// speed, they go on doing.
var otherRules = &Rule{Name: "otherRules", Speed: func(w *ecs.World, r *ecs.Rider) float32 {
	if d := drifting.Of(w, r); d != nil {
		return d.Factor
	}
	return 1
}}

// NewPrediction returns a prediction that runs the rules which the client has and the catalog marks as
// predicted. The world must have the settings that came with the catalog.
func NewPrediction(w *ecs.World, catalog *Catalog, known Modes) *Prediction {
	builtin := known.rules()
	rules := []*Rule{otherRules}
	for _, listed := range catalog.Rules {
		i := slices.IndexFunc(builtin, func(rule *Rule) bool { return rule.Name == listed.Name })
		if listed.Predicted && i >= 0 && builtin[i].Predicted && optionsInRange(builtin[i], &w.Settings) {
			rules = append(rules, builtin[i])
		}
	}

	order := slices.Concat(beforeIndex(rules), []System{spatialIndex{}}, systemsAt(AfterIndex, rules), systemsAt(BeforeCollision, rules))
	return &Prediction{
		Simulation: Simulation{World: w, Systems: append([]System{input{}}, onlyInRound(order)...), Rules: rules},
		lacksRules: catalog.UnseenSpeeds,
		FeelsWalls: slices.ContainsFunc(rules, func(rule *Rule) bool { return rule.FeelsWalls }),

		LacksMovement: catalog.OnFoot && !slices.ContainsFunc(rules, func(rule *Rule) bool { return rule.Movement != nil }),
	}
}

func optionsInRange(rule *Rule, s *ecs.Settings) bool {
	return !slices.ContainsFunc(rule.Options, func(option *ecs.Option) bool { return option.Check(s.Get(option)) != nil })
}

// Resume readies a rider that has been given its components and points. speed is the one that the
// server has told of, for the world's present tick.
func (p *Prediction) Resume(r *ecs.Rider, speed float32) {
	w := p.World
	for _, rule := range p.Rules {
		if rule.Resume != nil {
			rule.Resume(w, r)
		}
	}
	w.SetSpeed(r, w.Settings.PlayerSpeed*speedFactor(p.Rules, w, r))
	if p.lacksRules && r.Speed != speed {
		drifting.Set(w, r, drift{speed / r.Speed})
	}
}
