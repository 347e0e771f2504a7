package predict

import (
	"maps"
	"math"

	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// halfLife is the ticks in which half of a correction is taken up: 133 ms.
	halfLife = 8
	// maxOffset is the largest correction that is smoothed, in arena units.
	maxOffset = 200
	// maxOffsetOnFoot covers the hardest launch on a slow link.
	maxOffsetOnFoot = 1000
)

// Pose is where to draw a rider.
type Pose struct {
	ID    string  `json:"id"`
	X     float32 `json:"x"`
	Y     float32 `json:"y"`
	Angle float32 `json:"angle"`
	// Height is that of a rider on foot over the floor, in arena units.
	Height float32 `json:"height,omitempty"`
	// Laid is the wall that it has ridden since the latest update, as a flat list.
	Laid []float32 `json:"laid"`
	// Tail is how far its tail has come since then.
	Tail float32 `json:"tail,omitempty"`
	// Powers are those of an own rider or of one on foot, with the moves that the server has yet to confirm.
	Powers *wire.Powers `json:"powers,omitempty"`
}

// drawn is how a rider was last drawn. Nothing but drawing reads it.
type drawn struct {
	tick   float64 // when
	at     ecs.Point
	offset ecs.Point // added to that, to hide corrections
	// height and lift are at and offset for the way up.
	height, lift float32
	laid         []float32
}

// Poses returns every rider on a tick after the latest update, which should not go
// back. The result is valid until the next call.
func (p *Predictor) Poses(tick float64) []Pose {
	p.poses = p.poses[:0]
	p.stats.Lead = tick - float64(p.Tick)
	tick = max(float64(p.Tick), min(tick, float64(p.Tick+maxAhead)))
	if len(p.drawn) > len(p.Riders) {
		maps.DeleteFunc(p.drawn, func(id string, _ *drawn) bool { return p.Rider(id) == nil })
	}
	if f := p.follower(); f != nil {
		return p.relayedPoses(f.Game, tick)
	}
	return p.futurePoses(tick)
}

// futurePoses is Poses for a room whose world is the server's.
func (p *Predictor) futurePoses(tick float64) []Pose {
	p.coasted = p.coasted[:0]
	coasts := func(rider *replica.Rider) bool { return p.coasts(rider, tick) }
	if !p.future.restore(p.Replica, int64(tick)+1, coasts) {
		return p.poses
	}
	p.future.own = p.future.own[:0]
	for _, rider := range p.future.riders {
		p.future.own = append(p.future.own, p.seatOf(rider.ID))
	}
	p.future.run(int64(tick)+1, p.ridesFrom)
	p.future.holdAtContacts(p.Replica)

	slot := ecs.Slot(0)
	for _, rider := range p.Riders {
		if int(slot) == len(p.future.riders) || p.future.riders[slot] != rider {
			if coasts(rider) {
				p.poses = append(p.poses, p.coast(rider, tick))
				continue
			}
			p.poses = append(p.poses, p.still(rider, tick))
			continue
		}
		path := p.future.paths[slot]
		pose := p.pose(rider, path, tick)
		own := p.future.own[slot]
		if own != nil || p.Rules.Catalog.OnFoot {
			pose.Powers = p.future.powersOf(slot)
		}
		if own != nil {
			own.noteShown(path[1 : len(path)-1])
		}
		p.poses = append(p.poses, pose)
		slot++
	}
	return p.poses
}

// still returns the pose of a rider that stays where the latest update has it.
func (p *Predictor) still(rider *replica.Rider, tick float64) Pose {
	return p.pose(rider, []step{{tick: p.Tick, head: rider.Open.B, heading: rider.Heading(), height: heightOf(rider)}}, tick)
}

func (p *Predictor) pose(rider *replica.Rider, path []step, tick float64) Pose {
	d := p.drawn[rider.ID]
	if d == nil {
		d = &drawn{tick: math.Inf(-1), laid: []float32{}}
		p.drawn[rider.ID] = d
	}
	if p.Rules.Catalog.OnFoot {
		d.absorb(path, tick, systems.HalfLifeOnFoot, maxOffsetOnFoot)
	} else {
		d.absorb(path, tick, halfLife, maxOffset)
	}

	now := stepAt(path, tick)
	if now.height >= 0 {
		d.lift = max(d.lift, -now.height) // No correction sinks a body into the floor.
	}
	d.tick = tick
	d.at = now.head
	d.height = now.height
	d.laid = appendLaid(d.laid[:0], path, now, d.offset)
	at := now.head.Plus(d.offset)
	return Pose{ID: rider.ID, X: at.X, Y: at.Y, Angle: float32(now.heading.Radians()), Height: now.height + d.lift, Laid: d.laid, Tail: float32(now.tail)}
}

// absorb adds to the offset whatever has changed the past since the last frame, and lets it decay up to a tick.
func (d *drawn) absorb(path []step, tick, halfLifeTicks, most float64) {
	const unseen = 0.01
	if passed := tick - d.tick; passed >= 0 && passed < 4*halfLife && d.tick >= float64(path[0].tick) {
		then := stepAt(path, d.tick)
		left := systems.CorrectionLeft(passed / halfLifeTicks)
		d.offset = scale(d.offset.Plus(ecs.Point{X: d.at.X - then.head.X, Y: d.at.Y - then.head.Y}), left)
		d.lift = float32(float64(d.lift+d.height-then.height) * left)
	} else {
		d.offset = ecs.Point{}
		d.lift = 0
	}

	if size := d.offset.Distance(ecs.Point{}); size > most || size < unseen {
		d.offset = ecs.Point{}
	}
	if size := math.Abs(float64(d.lift)); size > most || size < unseen {
		d.lift = 0
	}
}

// stepAt returns a rider part of the way through a step, or at the end of its path.
func stepAt(path []step, tick float64) step {
	i := int(tick) - int(path[0].tick)
	if i >= len(path)-1 {
		return path[len(path)-1]
	}
	from := path[i]
	to := path[i+1]
	share := tick - math.Floor(tick)
	if !to.leapt {
		to.head = from.head.Plus(scale(ecs.Point{X: to.head.X - from.head.X, Y: to.head.Y - from.head.Y}, share))
	}
	to.height = from.height + float32(float32(share)*(to.height-from.height))
	to.tail = from.tail + float64(share*(to.tail-from.tail))
	return to
}

// appendLaid appends the walls of a path up to a point on it. The offset grows along
// them, so that they join the confirmed trail to the drawn rider.
func appendLaid(flat []float32, path []step, now step, offset ecs.Point) []float32 {
	start := path[0].head
	steps := int(now.tick - path[0].tick)
	for i := 1; i <= steps; i++ {
		s := path[i]
		if i == steps {
			s = now
		} else if next := path[i+1]; next.heading == s.heading && next.laysWall == s.laysWall && !next.leapt && !s.leapt {
			continue
		}
		end := s.head.Plus(scale(offset, float64(i)/float64(steps)))
		if s.laysWall && !s.leapt && end != start {
			flat = wire.AppendWall(flat, ecs.Segment{A: start, B: end})
		}
		start = end
	}
	return flat
}

// powersOf returns the predicted powers of a rider, and the server's of the other rules.
func (f *future) powersOf(slot ecs.Slot) *wire.Powers {
	powers := powersAhead(&f.powers, f.sim.World, slot)
	for _, power := range f.riders[slot].Powers {
		if !f.powers.Has(power.Name) {
			powers = append(powers, power)
		}
	}
	return &powers
}

// powersAhead describes a rider of a world that is at the end of the step which is being drawn. A deadline
// on that tick is still ahead.
func powersAhead(codec *wire.PowerCodec, w *ecs.World, slot ecs.Slot) wire.Powers {
	w.Tick--
	powers := codec.Describe(wire.Powers{}, w, w.Rider(slot))
	w.Tick++
	return powers
}

// noteShown keeps the first account of each whole step, for Stats.
func (own *seat) noteShown(steps []step) {
	for _, s := range steps {
		if shown := own.shownOn(s.tick); shown.tick != s.tick {
			*shown = s
		}
	}
}

func scale(p ecs.Point, by float64) ecs.Point {
	return ecs.Point{X: float32(float64(p.X) * by), Y: float32(float64(p.Y) * by)}
}
