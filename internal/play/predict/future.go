package predict

import (
	"cmp"
	"slices"

	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// maxAhead is the most ticks that riders are carried past the latest update. Beyond
// that the connection has stalled, and they wait.
const maxAhead = 48

// widestGrid bounds the memory of the world's grid. What lies beyond shares the last cells.
const widestGrid = 4000

// future is the replica's living riders and ghosts, stepped forward by the server's own systems.
// It is made afresh for each frame, so no error can outlast the next update.
type future struct {
	sim    *systems.Prediction // It is nil until there are valid settings.
	rules  wire.Rules
	powers wire.PowerCodec
	riders []*replica.Rider // by slot
	paths  [][]step         // by slot, from the tick of its latest state
	own    []*seat          // by slot; nil for the rider of another client
	inputs ecs.Inputs

	contacts contacts
}

// step is a rider at the end of a tick.
type step struct {
	tick     int64
	head     ecs.Point
	heading  ecs.Heading
	height   float32 // It is 0 unless the rider is on foot.
	airborne bool
	laysWall bool
	leapt    bool    // A rule has put the rider here, far from its step before.
	tail     float64 // how far it has come since the latest update
}

// follow starts to predict a game.
func (f *future) follow(rules wire.Rules) {
	f.rules = rules
	f.sim = nil
	if rules.Validate() != nil {
		return
	}
	small := rules.Settings
	small.ArenaSize = min(small.ArenaSize, widestGrid)
	small.SpawnMargin = small.PlayerSize
	w, err := ecs.NewWorld(small, 0)
	if err != nil {
		return
	}
	w.Settings = rules.Settings
	f.sim = systems.NewPrediction(w, &f.rules.Catalog, builtin.Modes())
	f.powers = wire.PowerCodec{Catalog: &f.rules.Catalog, Components: f.sim.Components()}
}

// restore puts the server's latest state into the world, for a run up to some tick. It leaves out
// the riders that coast, and reports whether it could.
func (f *future) restore(from *replica.Replica, to int64, coasts func(*replica.Rider) bool) bool {
	f.riders = f.riders[:0]
	if f.sim == nil {
		return false
	}
	w := f.sim.World
	for r := range w.Riders() {
		r.Alive = false
		r.Ghost = false
		w.ClearTrail(r.Slot)
		r.Open.A = r.Open.B
	}
	for item := range w.EachItem {
		w.RemoveItem(item.ID)
	}
	f.layFloor(from)
	w.Edge = from.Edge

	earliest := from.Tick
	for _, rider := range from.Riders {
		// A rider that has spawned since the latest update has had no first step yet.
		if moves(rider) && rider.Since <= from.Tick && !coasts(rider) {
			w.Tick = max(rider.Tick, from.Tick-maxAhead) // A lost datagram may have left it behind.
			earliest = min(earliest, w.Tick)
			f.add(rider)
		}
	}
	w.Tick = earliest
	if f.sim.FeelsWalls {
		f.layScenery(from, to)
	}
	return true
}

// riderIn returns the world's rider in a slot, and adds one if there is none.
func (f *future) riderIn(slot ecs.Slot) *ecs.Rider {
	w := f.sim.World
	if !w.HasRider(slot) {
		_ = w.AddRider(slot) // It fails only for a slot that is taken.
	}
	return w.Rider(slot)
}

// add spawns a rider as it was on the world's present tick.
func (f *future) add(rider *replica.Rider) {
	w := f.sim.World
	slot := ecs.Slot(len(f.riders))
	r := f.riderIn(slot)
	w.Strip(r)
	w.Spawn(slot, rider.Open.B, rider.Heading())
	r.Points = rider.Score
	r.InGap = rider.Gap
	if f.rules.Catalog.Tails {
		r.Ridden = trailLength(rider)
	}
	f.powers.Restore(rider.Powers, w, r)
	f.sim.Resume(r, cmp.Or(rider.Speed, w.Settings.PlayerSpeed))

	f.riders = append(f.riders, rider)
	if int(slot) == len(f.paths) {
		f.paths = append(f.paths, nil)
	}
	f.paths[slot] = append(f.paths[slot][:0], step{tick: w.Tick, head: r.Head(), heading: r.Heading, height: heightOf(rider)})
}

// trailLength returns the distance from a rider's tail to its head, with any gaps between its walls.
func trailLength(rider *replica.Rider) float64 {
	length := rider.Open.A.Distance(rider.Open.B)
	next := rider.Open.A
	for _, wall := range slices.Backward(rider.Walls) {
		length += wall.A.Distance(wall.B) + wall.B.Distance(next)
		next = wall.A
	}
	return length
}

// layScenery gives one more rider, a dead one, the walls that the others can come near by some tick.
func (f *future) layScenery(arena *replica.Replica, to int64) {
	w := f.sim.World
	reach := float32(float32(to-w.Tick)*w.Settings.TopSpeed()) + float32(systems.FeltRadii*w.Settings.PlayerSize)
	f.contacts.find(arena, len(f.riders), func(slot int) box {
		head := f.paths[slot][0].head
		return box{head, head}.grown(reach)
	})

	scenery := f.riderIn(ecs.Slot(len(f.riders)))
	w.Spawn(scenery.Slot, ecs.Point{}, 0)
	for slot := range f.riders {
		for _, wall := range f.contacts.near[slot] {
			w.LayWall(scenery, wall.Segment)
		}
	}
	scenery.Alive = false
}

// run steps to a tick. The client's own riders have their inputs, and the rest go on as they were.
func (f *future) run(to, ridesFrom int64) {
	w := f.sim.World
	for w.Tick < to {
		f.inputs.Reset()
		for slot := range ecs.Slot(len(f.riders)) {
			f.prepare(slot, ridesFrom)
		}

		w.Match.Phase = ecs.Waiting
		if w.Tick+1 >= ridesFrom {
			w.Match.Phase = ecs.Round
		}
		if w.Tick+1 >= w.Edge.FallsAt {
			w.Edge.Safe = w.Edge.Warned
		}
		f.sim.Step(f.inputs)
		f.noteSteps()
	}
}

// prepare readies a rider for the next tick. It moves only from the tick of its latest state on.
func (f *future) prepare(slot ecs.Slot, ridesFrom int64) {
	w := f.sim.World
	start := f.paths[slot][0].tick
	w.Rider(slot).Alive = w.Tick >= start && f.riders[slot].Alive()
	w.Rider(slot).Ghost = w.Tick >= start && f.riders[slot].Ghost()

	own := f.own[slot]
	if own == nil {
		return
	}
	if w.Tick == start {
		own.inputs.resume(&f.inputs, slot, w.Tick+1, ridesFrom)
	}
	own.inputs.replay(&f.inputs, slot, w.Tick+1)
}

func (f *future) noteSteps() {
	w := f.sim.World
	for slot := range ecs.Slot(len(f.riders)) {
		r := w.Rider(slot)
		if !r.Alive && !r.Ghost {
			continue
		}
		path := f.paths[r.Slot]
		f.paths[r.Slot] = append(path, stepOf(&f.powers, w, r, path[len(path)-1].head))
	}
}

// stepOf returns the latest of a rider whose head was somewhere before.
func stepOf(powers *wire.PowerCodec, w *ecs.World, r *ecs.Rider, before ecs.Point) step {
	s := step{tick: w.Tick, head: r.Head(), heading: r.Heading, airborne: r.Airborne, laysWall: r.LaysWall(), tail: r.Tail}
	if powers.Catalog.OnFoot {
		s.height = inUnits(powers.Number(systems.HeightPower, w, r))
	} else {
		s.leapt = s.head != before && s.head != before.Plus(r.Step)
	}
	return s
}
