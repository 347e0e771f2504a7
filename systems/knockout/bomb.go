package knockout

import (
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

// Bomb is a pickup whose holder's light attack lobs a charge, one at a time. The blast hits the thrower too,
// but spares the thrower's mates.
var Bomb = &systems.Rule{
	Name:    "bomb",
	Look:    systems.Look{Color: systems.Bomb.Look.Color, Icon: systems.Bomb.Look.Icon, Help: "Your light attack lobs a charge. It launches everybody in its red circle, you too."},
	Switch:  systems.OnByDefault,
	Options: []*ecs.Option{blastReach, blastSpeed, blastCharge},
	Items:   []*systems.Item{charge},
	Effects: []*systems.Effect{thrown, blasted},
	Pickup:  &systems.Pickup{Held: true, Button: ecs.Fire},
	Stage:   systems.BeforeCollision,
	Update: func(w *ecs.World) {
		setOffCharges(w)
		for r := range jabbingWith(w, "bomb") {
			lob(w, r)
		}
	},
}

const (
	lobRange = 6 * metre
	lobTicks = 45
)

var (
	blastReach  = ecs.Number("blastReach", 3.2*metre, 1, 1000, "Radius of a blast")
	blastSpeed  = speedOption("blastSpeed", 14, "Knockback of a blast")
	blastCharge = ecs.Whole("blastCharge", 22, 0, 100, "What a blast adds to the meter")

	charge = &systems.Item{
		Name:  "charge",
		Look:  systems.Look{Label: "Bomb", Color: systems.Bomb.Look.Color, Icon: systems.Bomb.Look.Icon},
		Shape: systems.Token,
		Reach: blastReach,
	}

	thrown = &systems.Effect{Name: "throw", Ms: 250, Radius: 22, Ring: true, Sound: []systems.Note{
		{Wave: systems.Sine, From: 1700, To: 600, Seconds: 0.7, Volume: 0.1},
	}}
	blasted = &systems.Effect{Name: "blast", Ms: 700, Ring: true, Sparks: 28, Weight: 5, Sound: []systems.Note{
		{Wave: systems.Noise, From: 2200, To: 50, Seconds: 1.1, Volume: 0.8},
		{Wave: systems.Sine, From: 90, To: 24, Seconds: 0.9, Volume: 0.8},
	}}
)

// lob leaves the attack an ordinary one while the thrower's last charge is in the air.
func lob(w *ecs.World, r *ecs.Rider) {
	if slices.ContainsFunc(charge.All(w), func(c ecs.Item) bool { return c.Owner == r.Slot }) {
		return
	}
	swings.Of(w, r).Spent = true
	charge.Launch(w, r, r.Head().Ahead(r.Heading, lobRange), ecs.Deadline(w.Tick+lobTicks))
	thrown.Show(w, r.Slot, r.Head(), 0)
}

func setOffCharges(w *ecs.World) {
	radius := blastReach.Float(w)
	for _, c := range charge.All(w) {
		if w.Tick < c.Until {
			continue
		}
		w.RemoveItem(c.ID)
		blasted.Show(w, c.Owner, c.At, radius)

		var blows []blow
		for r := range w.HeadsNear(ecs.Segment{A: c.At, B: c.At}, radius) {
			feet := bodyOf(w, r).Height
			if !w.Mates(c.Owner, r.Slot) && float32(max(feet, -feet)) < radius*finePerUnit {
				blows = append(blows, blow{r, c.Owner, unitFrom(c.At, r.Head()), w.Settings.Get(blastSpeed), blastCharge.Int(w)})
			}
		}
		launchAll(w, blows)
	}
}
