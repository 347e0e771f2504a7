package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Gun is a pickup whose holder's light attack shoots. A shot flies level, at the chest of a body that stands.
var Gun = &systems.Rule{
	Name:    "gun",
	Look:    systems.Look{Color: systems.Gun.Look.Color, Icon: systems.Gun.Look.Icon, Help: "Your light attack shoots. A jump clears a shot."},
	Switch:  systems.OnByDefault,
	Options: []*ecs.Option{shotSpeed, shotCharge},
	Items:   []*systems.Item{shot},
	Effects: []*systems.Effect{fired},
	Pickup:  &systems.Pickup{Held: true, Button: ecs.Fire},
	Stage:   systems.BeforeCollision,
	Update: func(w *ecs.World) {
		flyShots(w)
		for r := range jabbingWith(w, "gun") {
			fire(w, r)
		}
	},
}

const (
	shotRange  = 18 * metre
	shotTicks  = 36
	shotRadius = 0.25 * metre
	// shotHeight is over the floor.
	shotHeight = 1 * fineMetre
)

var (
	shotSpeed  = speedOption("shotSpeed", 6, "Knockback of a shot")
	shotCharge = ecs.Whole("shotCharge", 8, 0, 100, "What a shot adds to the meter")

	shot = &systems.Item{Name: "shot", Look: systems.Look{Color: systems.Gun.Look.Color}, Shape: systems.Disc}

	fired = &systems.Effect{Name: "shot", Ms: 160, Radius: 24, Sparks: 5, Sound: []systems.Note{
		{Wave: systems.Square, From: 1500, To: 260, Seconds: 0.14, Volume: 0.16},
	}}
)

func fire(w *ecs.World, r *ecs.Rider) {
	swings.Of(w, r).Spent = true
	shot.Launch(w, r, r.Head().Ahead(r.Heading, shotRange), ecs.Deadline(w.Tick+shotTicks))
	fired.Show(w, r.Slot, r.Head(), 0)
}

func flyShots(w *ecs.World) {
	for _, s := range shot.All(w) {
		victim := firstInTheWay(w, &s)
		if victim != nil {
			launch(w, blow{victim, s.Owner, ecs.Point{}.Ahead(s.Heading, 1), w.Settings.Get(shotSpeed), shotCharge.Int(w)})
		}
		if victim != nil || w.Tick >= s.Until {
			w.RemoveItem(s.ID)
		}
	}
}

// firstInTheWay sweeps the whole of this tick's flight, so that no shot passes through a body.
func firstInTheWay(w *ecs.World, s *ecs.Item) (first *ecs.Rider) {
	flight := ecs.Segment{A: s.PlaceOn(w.Tick - 1), B: s.PlaceOn(w.Tick)}
	for r := range w.HeadsNear(flight, bodyRadius+shotRadius) {
		feet := bodyOf(w, r).Height
		if w.SameSide(s.Owner, r.Slot) || feet > shotHeight || feet+bodyHeight*finePerUnit < shotHeight {
			continue
		}
		if first == nil || isNearer(r, first, flight.A) {
			first = r
		}
	}
	return first
}

func isNearer(r, other *ecs.Rider, to ecs.Point) bool {
	lead := other.Head().Distance(to) - r.Head().Distance(to)
	return lead > 0 || lead == 0 && r.Slot < other.Slot
}
