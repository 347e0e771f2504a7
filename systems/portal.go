package systems

import "tronio/ecs"

// Portal is a pickup whose holder leaves the arena by one side and comes in at the other.
var Portal = &Rule{
	Name: "portal",
	Look: Look{
		Color: "#d77bff",
		Icon:  "M16 3a4.5 9 0 1 0 .01 0zM2.5 12H15M11 8l4 4-4 4",
		Help:  "Leave by one side of the arena, and come in at the other.",
	},
	Switch:     OnByDefault,
	Components: []ecs.AnyComponent{holding}, // Prediction must know who holds it.
	Effects:    []*Effect{warped},
	Pickup:     &Pickup{Held: true},
	Stage:      AfterIndex,
	Update:     warp,
	Predicted:  true,
	Advise:     advisePortal,
}

var warped = &Effect{Name: "warp", Ms: 550, Radius: 56, Ring: true, Sparks: 12, Sound: []Note{
	{Wave: Sine, From: 1400, To: 180, Seconds: 0.16, Volume: 0.16},
	{Wave: Triangle, From: 220, To: 1760, Seconds: 0.26, Volume: 0.14, Delay: 0.1},
}}

func warp(w *ecs.World) {
	for r := range Holding(w, "portal") {
		// Only a step over the border counts. A portal is no help once the floor has gone from under it.
		before := ecs.Point{X: r.Head().X - r.Step.X, Y: r.Head().Y - r.Step.Y}
		if isInside(w, r.Head()) || !isInside(w, before) {
			continue
		}
		warped.Show(w, r.Slot, r.Head(), 0)
		w.Teleport(r, wrapped(w, r.Head()))
		warped.Show(w, r.Slot, r.Head(), 0)
	}
}

// isInside reports whether a rider at a point is clear of the border.
func isInside(w *ecs.World, at ecs.Point) bool {
	return w.Inset(at)-w.Edge.Safe >= w.Settings.PlayerSize
}

// wrapped returns where a rider comes in that has just gone out at a point.
func wrapped(w *ecs.World, out ecs.Point) ecs.Point {
	const margin = 1.0 / 64 // Rounding to the lattice must not put it back outside.
	near := w.Edge.Safe + w.Settings.PlayerSize
	far := w.Settings.ArenaSize - near
	wrap := func(v float32) float32 {
		switch {
		case v < near:
			return far - max(near-v, margin)
		case v > far:
			return near + max(v-far, margin)
		}
		return v
	}
	return ecs.Point{X: wrap(out.X), Y: wrap(out.Y)}
}

// advisePortal has a bot ride on through the border ahead, if the other side is open.
func advisePortal(w *ecs.World, me *ecs.Rider, s Situation) Advice {
	const approach, spare = 45, 4 // Both are in ticks.
	if !Holds(w, me, "portal", approach+2*spare) || w.Edge.Warned > w.Edge.Safe && !s.Trapped() {
		return Advice{}
	}
	speed := float64(me.Speed)
	far := float64(approach * speed)
	gap := clearAhead(w, me, me.Head(), far)
	out := me.Head().Ahead(me.Heading, gap+speed)
	if gap >= far || isInside(w, out) || !s.OpenAhead(gap-speed) || clearAhead(w, me, wrapped(w, out), far) < far {
		return Advice{}
	}
	return Advice{Straight: int64(gap/speed) + spare}
}
