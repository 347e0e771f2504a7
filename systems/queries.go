package systems

import (
	"iter"

	"tronio/ecs"
)

// These are the queries that rules have in common.

// Pressing yields a living rider each time that this tick's inputs have it press a button.
func Pressing(w *ecs.World, button ecs.Action) iter.Seq[*ecs.Rider] {
	return func(yield func(*ecs.Rider) bool) {
		for _, act := range w.Inputs.Acts {
			if act.Action != button || !w.HasRider(act.Slot) {
				continue
			}
			if r := w.Rider(act.Slot); r.Alive && !r.Waits && !yield(r) {
				return
			}
		}
	}
}

// Crashed yields the deaths of this tick so far.
func Crashed(w *ecs.World) iter.Seq[ecs.Death] {
	return func(yield func(ecs.Death) bool) {
		for _, death := range w.Delta.Deaths {
			if death.Tick == w.Tick && !yield(death) {
				return
			}
		}
	}
}

// diedAt returns the tick on which a dead rider crashed.
func diedAt(w *ecs.World, r *ecs.Rider) int64 { return r.RespawnAt - int64(w.Settings.RespawnDelay) }

// touched yields the items of any kind that a rider touches, taking each to have some radius. An item that
// two riders touch counts only for the nearer.
func touched(w *ecs.World, r *ecs.Rider, radius float32) iter.Seq[ecs.Item] {
	return func(yield func(ecs.Item) bool) {
		reach := w.Settings.PlayerSize + radius
		for _, item := range w.ItemsNear(r.Head(), reach) {
			if isNearest(w, r, item.At, reach) && !yield(item) {
				return
			}
		}
	}
}

func isNearest(w *ecs.World, r *ecs.Rider, at ecs.Point, reach float32) bool {
	for other := range w.HeadsNear(ecs.Segment{A: at, B: at}, reach) {
		if !other.Waits && other.Head().Distance(at) < r.Head().Distance(at) {
			return false
		}
	}
	return true
}

// Foremost returns the rider that has most of something, if that is above 0 and no rival has as
// much, and otherwise ecs.Nobody.
func Foremost(w *ecs.World, amount func(*ecs.Rider) uint32) ecs.Slot {
	foremost := ecs.Nobody
	var most uint32
	for r := range w.Riders() {
		switch n := amount(r); {
		case n > most:
			foremost = r.Slot
			most = n
		case n == most && !w.Mates(foremost, r.Slot):
			foremost = ecs.Nobody
		}
	}
	return foremost
}

// HasRivals reports whether the riders, living or dead, are on two sides or more.
func HasRivals(w *ecs.World) bool {
	first := ecs.Nobody
	for r := range w.Riders() {
		if first == ecs.Nobody {
			first = r.Slot
		} else if !w.Mates(first, r.Slot) {
			return true
		}
	}
	return false
}
