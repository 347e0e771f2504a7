package systems

import (
	"slices"

	"tronio/ecs"
)

// System is one step of a tick.
type System interface {
	// Name identifies the system in profiles and metrics.
	Name() string
	// Update runs the system for the world's current tick.
	Update(w *ecs.World)
}

// Simulation steps a world.
type Simulation struct {
	World *ecs.World
	// Systems run in order. Replace one with a wrapper to time or watch it.
	Systems []System

	// Mode and Rules are for reading. The rules are those that are on.
	Mode  *Mode
	Rules []*Rule
}

// New returns a simulation of the light-cycle mode that a world's settings name, as those of
// [ecs.Classic], [ecs.Party] and [ecs.Snake] do. It panics where [Modes.Start] gives an error.
func New(w *ecs.World) *Simulation {
	sim, err := Cycles().Start(w)
	if err != nil {
		panic(err)
	}
	return sim
}

// Start returns a simulation of the mode on a world that is new or restored, and resolves the
// world's settings. An error names an option that is wrong.
func (m *Mode) Start(w *ecs.World) (*Simulation, error) {
	settings, err := m.Resolve(w.Settings)
	if err != nil {
		return nil, err
	}
	w.Settings = settings
	rules := m.rulesOn(&settings)

	riding := slices.Concat(
		beforeIndex(rules),
		[]System{spatialIndex{}}, systemsAt(AfterIndex, rules), systemsAt(BeforeCollision, rules),
		[]System{usualOrReplacement(collision{}, rules, func(rule *Rule) func(*ecs.World) { return rule.Collision })}, expiry(rules), systemsAt(AfterCollision, rules),
		[]System{score{}}, payingKills(systemsAt(AfterScore, rules)),
	)
	if m.InRounds() {
		riding = append(onlyInRound(riding), match{rules, m.StartRadius})
	}
	order := slices.Concat([]System{input{respawns: !m.InRounds()}}, riding, []System{deltaEmit{}})
	sim := &Simulation{World: w, Systems: order, Mode: m, Rules: rules}
	withAudit(sim)
	return sim, nil
}

// Components returns the components of the rules that are on.
func (s *Simulation) Components() []*ecs.Declaration { return componentsOf(s.Rules) }

// Items returns the kinds of item of the rules that are on.
func (s *Simulation) Items() (items []*Item) {
	for _, rule := range s.Rules {
		items = append(items, rule.items()...)
	}
	return items
}

// beforeIndex returns the systems from after the input up to and including movement.
func beforeIndex(rules []*Rule) []System {
	moving := usualOrReplacement(movement{}, rules, movementOnFoot)
	return slices.Concat(systemsAt(AfterInput, rules), speeds(rules), systemsAt(BeforeMovement, rules), []System{moving})
}

// usualOrReplacement returns one of the six systems, or else what a rule has in its place, under the same name.
func usualOrReplacement(usual System, rules []*Rule, own func(*Rule) func(*ecs.World)) System {
	for _, rule := range rules {
		if update := own(rule); update != nil {
			return namedSystem{usual.Name(), update}
		}
	}
	return usual
}

// systemsAt returns the systems of the rules that have one at a stage.
func systemsAt(stage Stage, rules []*Rule) (order []System) {
	for _, rule := range rules {
		update := rule.Update
		if rule.assemble != nil {
			update = rule.assemble(rules)
		}
		if rule.Stage == stage && update != nil {
			order = append(order, namedSystem{rule.Name, update})
		}
	}
	return order
}

type namedSystem struct {
	name   string
	update func(w *ecs.World)
}

func (s namedSystem) Name() string { return s.name }

func (s namedSystem) Update(w *ecs.World) { s.update(w) }

// Step runs one tick. It returns the world's delta if the tick completes one,
// and otherwise nil. The delta is valid until the next Step.
func (s *Simulation) Step(inputs ecs.Inputs) *ecs.Delta {
	w := s.World
	if w.Tick%ecs.TicksPerUpdate == 0 {
		w.Delta.Reset()
	}
	w.Tick++
	w.Inputs = inputs
	for _, system := range s.Systems {
		system.Update(w)
	}
	if w.Tick%ecs.TicksPerUpdate != 0 {
		return nil
	}
	return &w.Delta
}
