package room

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// idleTicks is how long a dead player may do nothing before its trail goes.
const idleTicks = 60 * ecs.TickRate

// syncRiders gives the world a rider for exactly the players who should have one.
func (r *Room) syncRiders() {
	for _, p := range r.riders {
		if p != nil && !p.wantsRider {
			r.removeRider(p)
		}
	}
	for _, p := range r.players {
		if p.wantsRider && p.slot == ecs.Nobody {
			r.addRider(p)
		}
	}
}

func (r *Room) addRider(p *player) {
	slot := slices.Index(r.riders, nil)
	if slot < 0 {
		slot, r.riders = len(r.riders), append(r.riders, nil)
	}
	r.riders[slot], p.slot = p, ecs.Slot(slot)
	if err := r.world.AddRider(p.slot); err != nil {
		panic(err) // r.riders and the world disagree
	}
	*r.world.Rider(p.slot).Score = p.benched
	r.journal.Added(p.slot, p.benched)
}

func (r *Room) removeRider(p *player) {
	p.benched = r.score(p)
	r.world.RemoveRider(p.slot)
	r.journal.Removed(p.slot)
	r.inputs.cancel(p.slot)
	r.riders[p.slot], p.slot, p.bot = nil, ecs.Nobody, nil
}

func (r *Room) score(p *player) ecs.Score {
	if p.slot == ecs.Nobody {
		return p.benched
	}
	return *r.world.Rider(p.slot).Score
}

// benchIdlePlayers takes the riders of those who have stopped playing, since in
// endless play their trails would stand for good. They keep their seats.
func (r *Room) benchIdlePlayers() {
	for _, p := range r.players {
		if !r.flow.endless || p.role != person || p.slot == ecs.Nobody || r.world.Tick-p.lastActive < idleTicks {
			continue
		}
		if rider := r.world.Rider(p.slot); !rider.Alive && !rider.WantsRespawn {
			p.wantsRider, p.idle = false, true
			if p.viewer != nil {
				r.reply(p.viewer.conn, idleError())
			}
		}
	}
}

func idleError() *wire.Error {
	return wire.Errorf(wire.Idle, "Your rider was removed after a minute of rest. Respawn to ride again.")
}
