package systems

import "tronio/ecs"

// Hammer is a pickup that clears the walls which its holder would otherwise die on.
var Hammer = &Rule{
	Name: "hammer",
	Look: Look{
		Color: "#ff9330",
		Icon:  "m12.5 2.5 9 9-4 4-9-9zM13 11 3.5 20.5",
		Help:  "Ride straight through walls.",
	},
	Switch:    OnByDefault,
	Options:   []*ecs.Option{smashRadius},
	Check:     func(s *ecs.Settings) error { return atLeast(s, smashRadius, float64(s.PlayerSize)+1, "playerSize + 1") },
	Effects:   []*Effect{smashed},
	Pickup:    &Pickup{Held: true, PassesWalls: true},
	Stage:     BeforeCollision,
	Update:    smash,
	CutsWalls: true,
	Advise:    adviseHammer,
}

var (
	smashRadius = ecs.Number("smashRadius", 24, 3, 1000, "Radius of a hammer's hole")

	smashed = &Effect{Name: "smash", Ms: 500, Ring: true, Sparks: 7, Weight: 7, Sound: []Note{
		{Wave: Noise, From: 3500, To: 300, Seconds: 0.35, Volume: 0.6},
		{Wave: Square, From: 140, To: 50, Seconds: 0.25, Volume: 0.3},
	}}
)

func smash(w *ecs.World) {
	radius := smashRadius.Float(w)
	for r := range Holding(w, "hammer") {
		hit, touches := w.Touch(r)
		if touches && hit.Owner != ecs.Nobody && w.CutHole(r.Head(), radius, r.Slot) {
			smashed.Show(w, r.Slot, r.Head(), radius)
		}
	}
}

// adviseHammer has a trapped bot ride on through the wall, unless the border is behind it.
func adviseHammer(w *ecs.World, me *ecs.Rider, s Situation) Advice {
	const ticks = 9
	if s.Trapped() && Holds(w, me, "hammer", 2*ticks) && w.Inset(ticksAhead(me, 24)) > w.Edge.Warned {
		return Advice{Straight: ticks}
	}
	return Advice{}
}
