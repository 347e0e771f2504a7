package predict

import (
	"tronio/ecs"
	"tronio/internal/replica"
	"tronio/systems"
)

// maxAhead is the most ticks that riders are carried past the latest update. Beyond
// that the connection has stalled, and they wait.
const maxAhead = 48

// future is the replica's living riders, stepped forward by the server's own systems.
// It is made afresh for each frame, so no error can outlast the next update.
type future struct {
	sim    *systems.Simulation // nil if the settings are not valid
	rules  ecs.Settings
	riders []*replica.Rider // by slot
	paths  [][]step         // by slot, from the tick of its latest state
	inputs ecs.Inputs

	contacts contacts
}

// step is a rider at the end of a tick.
type step struct {
	tick     int64
	head     ecs.Point
	heading  ecs.Heading
	airborne bool
	tail     float64 // how far it has come since the latest update
}

// restore puts the server's latest state into the world, and reports whether it could.
func (f *future) restore(from *replica.Replica) bool {
	if f.rules != from.Rules.Settings {
		f.rules, f.sim = from.Rules.Settings, nil
		// Nothing is looked up by place, so the grid need not cover the arena.
		small := f.rules
		small.ArenaSize = min(small.ArenaSize, 1000)
		if w, err := ecs.NewWorld(small, 0); err == nil {
			f.sim = systems.Prediction(w)
		}
	}
	if f.riders = f.riders[:0]; f.sim == nil {
		return false
	}
	w := f.sim.World
	for r := range w.Living() {
		r.Alive = false
	}
	w.Tick = from.Tick
	for _, rider := range from.Riders {
		if rider.Alive() && rider.Since <= from.Tick { // or the update with its first steps is yet to come
			f.add(rider, max(rider.Tick, from.Tick-maxAhead))
		}
	}
	return true
}

// add takes the world back to a rider's tick, if a lost datagram has left it behind.
func (f *future) add(rider *replica.Rider, tick int64) {
	w, slot := f.sim.World, ecs.Slot(len(f.riders))
	if !w.HasRider(slot) && w.AddRider(slot) != nil {
		return
	}
	w.Tick = min(w.Tick, tick)
	w.Spawn(slot, rider.Open.B, rider.Heading())
	r, p := w.Rider(slot), &rider.Powers
	*r.Powers = ecs.Powers{JumpUntil: p.JumpUntil, JumpReady: p.JumpReady, DashUntil: p.DashUntil, DashReady: p.DashReady}
	if w.Settings.StartLength > 0 { // count the trail from its tail
		r.Size, r.Ridden = float32(rider.Score), rider.Open.A.Distance(rider.Open.B)
		for _, wall := range rider.Walls {
			r.Ridden += wall.A.Distance(wall.B)
		}
	}
	if f.riders = append(f.riders, rider); int(slot) == len(f.paths) {
		f.paths = append(f.paths, nil)
	}
	f.paths[slot] = append(f.paths[slot][:0], step{tick: tick, head: r.Head(), heading: r.Heading})
}

// run steps to a tick. The rider in a slot, if any, has some inputs; the rest go straight on.
func (f *future) run(to, ridesFrom int64, own ecs.Slot, inputs *inputs) {
	w := f.sim.World
	for w.Tick < to {
		f.inputs.Reset()
		for slot := range ecs.Slot(len(f.riders)) {
			start := f.paths[slot][0].tick
			if w.Rider(slot).Alive = w.Tick >= start; slot == own && w.Tick == start {
				inputs.resume(&f.inputs, own, w.Tick+1, ridesFrom)
			}
		}
		if w.Match.Phase = ecs.Waiting; w.Tick+1 >= ridesFrom {
			w.Match.Phase = ecs.Round
		}
		inputs.replay(&f.inputs, own, w.Tick+1)
		f.sim.Step(f.inputs)
		for r := range w.Living() {
			f.paths[r.Slot] = append(f.paths[r.Slot], step{w.Tick, r.Head(), r.Heading, r.Airborne, r.Tail})
		}
	}
}
