package predict

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/game"
	"tronio/internal/wire"
)

// rollback runs a relay room's whole world ahead of the verified tick. Own riders have their inputs, bots
// ride as they will, and other people keep their steering. When that guess turns out wrong, it starts again from
// the verified world.
type rollback struct {
	forecast game.Forecast
	powers   wire.PowerCodec
	// isSound is set while nothing has come up that the forecast did not have.
	isSound bool
	lives   []life // by slot
	inputs  ecs.Inputs

	count, depth int
}

// life is the rest of one that is under way in the verified world.
type life struct {
	// path starts on the verified tick. It is empty for a rider that does not move.
	path []step
	// isOver is set once the forecast has ended the life. The rider then waits where that was, and
	// shows no sign of it, until a verified tick says so too.
	isOver bool
	// isGhost is set for a rider that was dead already, and tail is how far its tail had come.
	isGhost bool
	tail    float64
}

// relayedPoses is Poses for a relay room.
func (p *Predictor) relayedPoses(g *game.Referee, tick float64) []Pose {
	r := &p.relayed.rollback
	to := int64(tick) + 1
	if !r.catchUp(g) {
		r.reset(g)
		r.count++
		r.depth = int(to - g.Now())
	}
	for r.forecast.World.Tick < to {
		p.stepForecast(g)
	}

	for _, rider := range p.Riders {
		slot := g.Arena().SlotOf(rider.ID)
		if slot == ecs.Nobody || len(r.lives[slot].path) == 0 {
			p.poses = append(p.poses, p.still(rider, tick))
			continue
		}
		l := &r.lives[slot]
		pose := p.pose(rider, l.path, tick)
		own := p.seatOf(rider.ID)
		if !l.isOver && (own != nil || p.Rules.Catalog.OnFoot) {
			pose.Powers = new(powersAhead(&r.powers, r.forecast.World, slot))
		}
		if own != nil {
			own.noteShown(l.path[1:max(1, len(l.path)-1)])
		}
		p.poses = append(p.poses, pose)
	}
	return p.poses
}

// catchUp drops the steps that have been verified, and reports whether the forecast was right about them.
func (r *rollback) catchUp(g *game.Referee) bool {
	verified := g.Arena().World
	if !r.isSound || !r.forecast.Follows(g) || r.forecast.World.Tick < verified.Tick || r.forecast.World.Match.Round != verified.Match.Round {
		return false
	}
	for rider := range verified.Riders() {
		if int(rider.Slot) >= len(r.lives) || !r.lives[rider.Slot].catchUp(rider, verified.Tick) {
			return false
		}
	}
	return true
}

func (l *life) catchUp(verified *ecs.Rider, tick int64) bool {
	isMoving := verified.Alive || verified.Ghost
	if len(l.path) == 0 || !isMoving {
		return len(l.path) == 0 && !isMoving
	}
	passed := int(tick - l.path[0].tick)
	if passed >= len(l.path) || l.isGhost != verified.Ghost {
		return false
	}
	l.path = slices.Delete(l.path, 0, passed)
	for i := range l.path {
		l.path[i].tail -= verified.Tail - l.tail
	}
	l.tail = verified.Tail
	return l.path[0].head == verified.Head() && l.path[0].heading == verified.Heading
}

func (r *rollback) reset(g *game.Referee) {
	if !r.forecast.Follows(g) {
		r.powers = wire.PowerCodec{Catalog: new(wire.RulesOf(g.Arena().Simulation).Catalog), Components: g.Arena().Components()}
	}
	r.forecast.Reset(g)
	r.isSound = true

	w := r.forecast.World
	r.lives = slices.Grow(r.lives[:0], g.Arena().Slots())[:g.Arena().Slots()]
	for slot := range r.lives {
		r.lives[slot] = life{path: r.lives[slot].path[:0]}
	}
	for rider := range w.Riders() {
		if l := &r.lives[rider.Slot]; rider.Alive || rider.Ghost {
			l.isGhost = rider.Ghost
			l.tail = rider.Tail
			l.note(&r.powers, w, rider)
		}
	}
}

// stepForecast runs its next tick, with the inputs that the client has sent for that one.
func (p *Predictor) stepForecast(g *game.Referee) {
	r := &p.relayed.rollback
	w := r.forecast.World
	r.inputs.Reset()
	for seat, id := range p.Seats {
		slot := g.Arena().SlotOf(id)
		if slot == ecs.Nobody {
			continue
		}
		own := &p.seats[seat].inputs
		if w.Tick == g.Now() {
			own.resume(&r.inputs, slot, w.Tick+1, p.ridesFrom) // Steering that was late is still on its way.
		}
		own.replay(&r.inputs, slot, w.Tick+1)
	}
	r.forecast.Advance(&r.inputs)

	for rider := range w.Riders() {
		l := &r.lives[rider.Slot]
		if len(l.path) == 0 || l.isOver {
			continue
		}
		isReborn := l.isGhost && !rider.Ghost
		if !isReborn {
			l.note(&r.powers, w, rider)
		}
		l.isOver = isReborn || !l.isGhost && !rider.Alive
	}
}

// note adds a rider's latest step.
func (l *life) note(powers *wire.PowerCodec, w *ecs.World, rider *ecs.Rider) {
	before := step{head: rider.Head()}
	if len(l.path) > 0 {
		before = l.path[len(l.path)-1]
	}
	next := stepOf(powers, w, rider, before.head)
	next.tail -= l.tail
	if !rider.Alive && !l.isGhost {
		next.height = before.height // A rule may take a dead rider's body away.
	}
	l.path = append(l.path, next)
}
