package systems

import (
	"slices"

	"tronio/ecs"
)

// Bomb is a pickup that is thrown once. Its blast clears walls and kills every rider in it, in the
// air or not, and its thrower too. It spares the thrower's mates.
var Bomb = &Rule{
	Name:    "bomb",
	Look:    Look{Color: bombColor, Icon: bombIcon, Help: "Clears its red circle of walls and riders, you too."},
	Switch:  OnByDefault,
	Options: []*ecs.Option{throwRange, fuseTicks, blastRadius},
	Items:   []*Item{charge},
	Effects: []*Effect{thrown, blasted},
	Pickup:  &Pickup{Held: true, Button: ecs.Fire},
	Stage:   AfterIndex,
	Update: func(w *ecs.World) {
		setOffCharges(w)
		throwBombs(w)
	},
	CutsWalls: true,
	Advise:    adviseBomb,
}

const (
	bombColor = "#ff4545"
	bombIcon  = "M4 15a7 7 0 1 0 14 0 7 7 0 1 0-14 0M9.5 7.5v-1h3v1M11 6q0-4.5 4-3t5.5 0M7.8 15q0-2.6 2.4-3.2"
)

var (
	throwRange  = ecs.Number("throwRange", 320, 0, 10_000, "How far ahead a bomb lands")
	fuseTicks   = ecs.Ticks("fuseTicks", 70, 1, ecs.Minute, "From a throw to its blast")
	blastRadius = ecs.Number("blastRadius", 110, 1, 1000, "Radius of a blast")

	charge = &Item{Name: "charge", Look: Look{Label: "Bomb", Color: bombColor, Icon: bombIcon}, Shape: Token, Reach: blastRadius}

	thrown = &Effect{Name: "throw", Ms: 250, Radius: 22, Ring: true, Sound: []Note{
		{Wave: Sine, From: 190, To: 90, Seconds: 0.14, Volume: 0.5},
		{Wave: Sine, From: 1900, To: 700, Seconds: 0.9, Volume: 0.1, Delay: 0.08},
	}}
	blasted = &Effect{Name: "blast", Ms: 800, Radius: 100, Ring: true, Sparks: 28, Weight: 5, Marker: true, Sound: []Note{
		{Wave: Noise, From: 2200, To: 50, Seconds: 1.6, Volume: 0.9},
		{Wave: Sine, From: 90, To: 24, Seconds: 1.2, Volume: 0.9},
	}}
)

func setOffCharges(w *ecs.World) {
	radius := blastRadius.Float(w)
	for _, c := range charge.All(w) {
		if w.Tick < c.Until {
			continue
		}
		w.RemoveItem(c.ID)
		for r := range w.Living() {
			if r.Head().Distance(c.At) < float64(radius) && !w.Mates(c.Owner, r.Slot) {
				w.Kill(r, ecs.Hit{Owner: c.Owner, Contact: c.At, Blast: true})
			}
		}
		w.CutHole(c.At, radius, ecs.Nobody)
		blasted.Show(w, c.Owner, c.At, radius)
	}
}

func throwBombs(w *ecs.World) {
	for r := range Pressing(w, ecs.Fire) {
		if Holds(w, r, "bomb", 0) {
			UseUp(w, r)
			charge.Launch(w, r, landingPlace(w, r), fuseTicks.FromNow(w))
			thrown.Show(w, r.Slot, r.Head(), 0)
		}
	}
}

func landingPlace(w *ecs.World, r *ecs.Rider) ecs.Point {
	at := r.Head().Ahead(r.Heading, float64(throwRange.Float(w)))
	size := w.Settings.ArenaSize
	return ecs.Point{X: max(0, min(at.X, size)), Y: max(0, min(at.Y, size))}
}

// adviseBomb has a bot throw when a rival will be about where the bomb goes off, and the bot
// can be elsewhere.
func adviseBomb(w *ecs.World, me *ecs.Rider, s Situation) Advice {
	if !Holds(w, me, "bomb", 0) {
		return Advice{}
	}
	target := landingPlace(w, me)
	radius := float64(blastRadius.Float(w))
	willBeNear := func(rival *ecs.Rider) bool {
		return ticksAhead(rival, 0.8*float64(fuseTicks.Int(w))).Distance(target) < 1.5*radius
	}
	if slices.ContainsFunc(s.Rivals(), willBeNear) && s.Evades(target, radius, w.Tick+1+fuseTicks.Int(w)) {
		return Advice{Press: ecs.Fire}
	}
	return Advice{}
}
