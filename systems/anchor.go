package systems

import "tronio/ecs"

// An anchor tries turns of slideStep, in heading steps (5°), up to the 135° that a
// rider survives.
const slideStep, slideSteps = 910, 27

// anchor saves its holder from one crash, by turning it along the wall or border
// that its next step would hit. It goes on doing so for Settings.SlideTicks, while
// the player finds the way out. It runs just before movement.
type anchor struct{}

func (anchor) Name() string { return "anchor" }

func (anchor) Update(w *ecs.World) {
	for r := range w.Living() {
		sliding := w.Tick < r.SlideUntil
		if r.Holds != ecs.Anchor && !sliding || r.Airborne {
			continue
		}
		step := float64(r.Length) + 0.1 // rounding can lengthen one
		if w.Clearance(r.Slot, r.Head(), r.Heading.Toward(r.Aim, r.MaxTurn), step) >= step {
			continue
		}
		heading, ok := wayAlong(w, r)
		if !ok {
			continue
		}
		if r.Aim = heading; heading != r.Heading {
			w.Turn(r, heading)
		}
		if !sliding {
			r.Holds, r.SlideUntil = ecs.NoItem, w.Tick+int64(w.Settings.SlideTicks)
			w.Show(ecs.Slid, r.Slot, r.Head(), 0)
		}
	}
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
