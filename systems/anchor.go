package systems

import "tronio/ecs"

// Anchor is a pickup that saves its holder from one crash, by turning it along the wall or border
// that its next step would hit. It goes on doing so for a moment, while the player finds the way out.
var Anchor = &Rule{
	Name: "anchor",
	Look: Look{
		Color: "#1fd6b5",
		Icon:  "M12 7.5a2.5 2.5 0 1 0-.01 0zV21.5M8 11h8M3.5 14q1 7 8.5 7.5 7.5-.5 8.5-7.5",
		Help:  "Survive one crash, and slide along the wall.",
	},
	Switch:     OnByDefault,
	Options:    []*ecs.Option{slideTicks},
	Components: []ecs.AnyComponent{sliding},
	Effects:    []*Effect{slid},
	Pickup:     &Pickup{Held: true},
	Status:     &Status{Power: "slideUntil", Ticks: slideTicks},
	Stage:      BeforeMovement,
	Update:     steerAnchors,
}

// An anchor tries turns of slideStep, in heading steps (5°), up to the 135° that a
// rider survives.
const slideStep, slideSteps = 910, 27

var (
	slideTicks = ecs.Ticks("slideTicks", 30, 1, ecs.Minute, "How long an anchor steers")

	sliding = ecs.NewComponent[slide]("slide")

	// The pitches form no chord, so they ring like metal.
	slid = &Effect{Name: "slide", Ms: 600, Radius: 44, Sparks: 16, Sound: []Note{
		{Wave: Triangle, From: 311, Seconds: 0.7, Volume: 0.16},
		{Wave: Triangle, From: 833, Seconds: 0.7, Volume: 0.16},
		{Wave: Triangle, From: 1370, Seconds: 0.7, Volume: 0.16},
		{Wave: Noise, From: 5000, To: 2500, Seconds: 0.6, Volume: 0.15},
	}}
)

type slide struct {
	Until ecs.Deadline `power:"slideUntil"`
}

func steerAnchors(w *ecs.World) {
	for r, s := range sliding.Living(w) {
		if s.Until.Ahead(w) {
			steerClear(w, r)
		}
	}
	for r := range Holding(w, "anchor") {
		// An anchor that is picked up in mid-slide is kept for the next crash.
		s := sliding.Of(w, r)
		if (s == nil || !s.Until.Ahead(w)) && steerClear(w, r) {
			UseUp(w, r)
			sliding.Set(w, r, slide{slideTicks.FromNow(w)})
			slid.Show(w, r.Slot, r.Head(), 0)
		}
	}
}

// steerClear turns a rider whose next step would crash, and reports whether it had to and could.
func steerClear(w *ecs.World, r *ecs.Rider) bool {
	step := float64(r.Length) + 0.1 // Rounding can lengthen a step.
	if r.Airborne || w.Clearance(r.Slot, r.Head(), r.Heading.Toward(r.Aim, r.MaxTurn), step) >= step {
		return false
	}
	heading, ok := wayAlong(w, r)
	if !ok {
		return false
	}
	r.Aim = heading
	if heading != r.Heading {
		w.Turn(r, heading)
	}
	return true
}

// wayAlong returns the heading nearest to the rider's own that is clear for several steps.
func wayAlong(w *ecs.World, r *ecs.Rider) (ecs.Heading, bool) {
	far := float64(6 * float64(r.Length))
	for turn := ecs.Heading(0); turn <= slideStep*slideSteps; turn += slideStep {
		for _, heading := range [2]ecs.Heading{r.Heading + turn, r.Heading - turn} {
			if w.Clearance(r.Slot, r.Head(), heading, far) >= far {
				return heading, true
			}
		}
	}
	return 0, false
}
