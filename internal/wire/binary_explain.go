package wire

import (
	"cmp"
	"slices"

	"tronio/ecs"
)

// explanation is what takes a track along a path.
type explanation struct {
	stride stride
	pace   byte
	turns  turns
	walk   walk // It takes the place of pace and turns for a rider on foot.
}

// explain looks for an explanation of a path, and reports whether it found one. Either way the result has the update's stride.
// An update has only the last heading, speed and gap, so those between are found by trying.
func (e *Encoder) explain(t *track, m *Moving, want path) (explanation, bool) {
	// times returns at how many points of an update a value may have taken effect.
	times := func(changed bool) byte {
		if changed {
			return ecs.TicksPerUpdate + 1
		}
		return 1
	}
	for speedAfter := range times(m.Speed != t.traits.Speed) {
		for gapAfter := range times(m.Gap != t.traits.Gap) {
			if how, ok := e.explainTurns(t, stride{m.Speed, m.Gap, speedAfter, gapAfter}, want, m.NewSegments); ok {
				return how, true
			}
		}
	}
	return explanation{stride: stride{speed: m.Speed, gap: m.Gap}}, false
}

func (e *Encoder) explainTurns(t *track, s stride, want path, walls []float32) (explanation, bool) {
	how := explanation{stride: s}
	total := want.heading - t.heading
	fits := func(first ecs.Heading) bool {
		var room [4 * (ecs.TicksPerUpdate + 1)]float32
		how.turns = turns{first, total - first}
		got, laid := t.ride(&e.rules, e.tick, how.pace, s, how.turns, room[:0])
		return got == want && slices.Equal(laid, walls)
	}
	for _, how.pace = range [...]byte{t.pace, 2, 1, 0} {
		if fits(0) || fits(total) || fits(t.turn) || fits(-t.turn) || fits(ecs.Heading(int16(total)/2)) {
			return how, true
		}
		if len(walls) == 0 && want.open != want.head || how.pace != ecs.TicksPerUpdate {
			continue // No turn was made, or one step left no heading to find.
		}
		// Steps are rounded, so a few headings around the first step's may give it.
		last := e.rules.Motion(want.heading, cmp.Or(s.speed, e.rules.PlayerSpeed)).Step
		first := headingOf(ecs.Point{X: want.head.X - last.X - t.brief.X, Y: want.head.Y - last.Y - t.brief.Y}) - t.heading
		for off := range ecs.Heading(8) {
			if fits(first+off) || fits(first-off-1) {
				return how, true
			}
		}
	}
	return how, false
}

// headingOf finds the heading of a step by halving, since math.Atan2 differs between platforms.
func headingOf(step ecs.Point) (h ecs.Heading) {
	for half := ecs.Heading(1 << 14); half > 0; half /= 2 {
		if unit := (ecs.Point{}).Ahead(h, 1); float32(unit.X*step.Y) > float32(unit.Y*step.X) {
			h += half
		} else {
			h -= half
		}
	}
	return h
}
