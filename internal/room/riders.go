package room

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

// idleTicks is how long a dead player may do nothing before its trail goes.
const idleTicks = 60 * ecs.TickRate

// syncRiders gives the world a rider for exactly the players who should have one.
func (r *Room) syncRiders() {
	r.removeRiders(func(p *player) bool { return !p.wantsRider })

	free := 0 // No slot below it is free.
	for _, p := range r.players {
		if !p.wantsRider || p.slot != ecs.Nobody {
			continue
		}
		for free < len(r.riders) && r.riders[free] != nil {
			free++
		}
		r.addRider(p, ecs.Slot(free))
	}
}

func (r *Room) addRider(p *player, slot ecs.Slot) {
	if int(slot) == len(r.riders) {
		r.riders = append(r.riders, nil)
	}
	r.riders[slot] = p
	p.slot = slot
	if err := r.world.AddRider(slot); err != nil {
		panic(err) // r.riders and the world disagree.
	}
	*r.world.Rider(slot).Score = p.benched
	r.journal.Added(slot, p.benched)
}

// removeRiders takes the riders of some players, in one pass however many they are.
func (r *Room) removeRiders(goes func(*player) bool) {
	removed := false
	for slot, p := range r.riders {
		if p == nil || !goes(p) {
			continue
		}
		p.benched = r.score(p)
		r.world.RemoveRider(p.slot)
		r.journal.Removed(p.slot)
		r.riders[slot] = nil
		p.slot = ecs.Nobody
		p.bot = nil
		removed = true
	}
	if removed {
		r.inputs.cancel(func(slot ecs.Slot) bool { return !r.world.HasRider(slot) })
	}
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
			p.wantsRider = false
			p.idle = true
			if p.viewer != nil {
				r.reply(p.viewer.conn, idleError())
			}
		}
	}
}

func idleError() *wire.Error {
	return wire.Errorf(wire.Idle, "Your rider was removed after a minute of rest. Respawn to ride again.")
}
