package systems

import (
	"fmt"
	"slices"

	"tronio/ecs"
)

// audit watches a mode that has rules from another program. Clients are told only of what rules
// declare, so anything else would leave them with another arena than the server's. The audit
// panics instead, on the tick of the mistake, and says what to mend.
type audit struct {
	large, onFoot             bool
	shortensTrails, cutsWalls bool
	items                     []*Item
	effects                   []*Effect
	components                []*ecs.Declaration
}

// withAudit wraps each of a simulation's systems in an audit, unless its rules are all built in.
func withAudit(sim *Simulation) {
	if !slices.ContainsFunc(sim.Rules, func(rule *Rule) bool { return !sim.Mode.isBuiltIn(rule) }) {
		return
	}
	a := &audit{large: sim.Mode.Large, items: sim.Items(), components: sim.Components()}
	for _, rule := range sim.Rules {
		a.shortensTrails = a.shortensTrails || rule.ShortensTrails
		a.onFoot = a.onFoot || rule.Movement != nil
		a.cutsWalls = a.cutsWalls || rule.CutsWalls
		a.effects = append(a.effects, rule.Effects...)
	}
	for i, system := range sim.Systems {
		sim.Systems[i] = audited{system, a, i == len(sim.Systems)-1}
	}
}

type audited struct {
	System
	audit  *audit
	isLast bool
}

func (s audited) Update(w *ecs.World) {
	before := w.Delta
	livesBefore := w.LivesBegun()
	s.System.Update(w)

	problem := s.audit.checkDelta(w, &before)
	if w.LivesBegun()-livesBefore > len(w.Delta.Spawns)-len(before.Spawns) {
		problem = "called World.Spawn, which tells no client: use systems.Respawn or World.Teleport"
	}
	if problem != "" {
		panic(fmt.Sprintf("in the mode %s, the system %s %s", w.Settings.Mode, s.Name(), problem))
	}
	if !s.isLast {
		return
	}
	if problem := s.audit.checkRiders(w); problem != "" {
		panic(fmt.Sprintf("in the mode %s, some rule %s", w.Settings.Mode, problem))
	}
}

// checkDelta says what is wrong with what the delta has gained, or returns "".
func (a *audit) checkDelta(w *ecs.World, before *ecs.Delta) string {
	for _, item := range w.Delta.Items[len(before.Items):] {
		switch {
		case !slices.ContainsFunc(a.items, func(kind *Item) bool { return kind.Name == item.Kind }):
			return fmt.Sprintf("added the item %q, which no rule has in its Items", item.Kind)
		case !inReach(item.At.X, item.At.Y, item.From.X, item.From.Y, item.FromSize, item.Size):
			return fmt.Sprintf("added an item with a place or size out of range: %+v", item)
		case item.Lies && item.Flies():
			return fmt.Sprintf("added the item %q with a Flight, which one that Lies cannot have", item.Kind)
		case a.large && !item.Lies:
			return fmt.Sprintf("added the item %q, but in a Large mode every item Lies", item.Kind)
		}
	}
	for _, effect := range w.Delta.Effects[len(before.Effects):] {
		switch {
		case !slices.ContainsFunc(a.effects, func(kind *Effect) bool { return kind.Name == effect.Kind }):
			return fmt.Sprintf("showed the effect %q, which no rule has in its Effects", effect.Kind)
		case !inReach(effect.At.X, effect.At.Y, effect.Radius) || !isRiderOrNobody(w, effect.Slot):
			return fmt.Sprintf("showed an effect with a place, radius or slot out of range: %+v", effect)
		}
	}
	for _, death := range w.Delta.Deaths[len(before.Deaths):] {
		if !inReach(death.Contact.X, death.Contact.Y) || !isRiderOrNobody(w, death.Owner) {
			return fmt.Sprintf("killed a rider with a contact or owner out of range: %+v", death.Hit)
		}
	}
	if !a.cutsWalls && len(w.Delta.Removed) > len(before.Removed) {
		return "removed a wall, and no rule has CutsWalls"
	}
	return ""
}

// checkRiders says what is wrong with the riders' state, which the delta does not show, or returns "".
func (a *audit) checkRiders(w *ecs.World) string {
	if component := w.ComponentBesides(a.components); component != nil {
		return fmt.Sprintf("gave a rider the component %q, which no rule has in its Components", component.Name)
	}
	for r := range w.Riders() {
		if r.Tail > 0 && !a.shortensTrails {
			return "called World.MoveTail, and no rule has ShortensTrails"
		}
		if a.onFoot && (r.Open.A != r.Open.B || !inReach(r.Head().X, r.Head().Y)) {
			return "moved a rider on foot out of range, or without World.Place"
		}
	}
	return ""
}

// inReach reports whether messages can carry some coordinates. It is false for NaN.
func inReach(values ...float32) bool {
	const farthest = 1 << 19
	return !slices.ContainsFunc(values, func(v float32) bool { return !(v >= -farthest && v <= farthest) })
}

func isRiderOrNobody(w *ecs.World, slot ecs.Slot) bool { return slot == ecs.Nobody || w.HasRider(slot) }
