package room

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/bot"
	"tronio/internal/wire"
)

// idleTicks is how long a dead player may do nothing before its trail goes.
const idleTicks = 60 * ecs.TickRate

// syncRiders gives the world a rider for exactly the players who should have one.
func (r *Room) syncRiders() {
	for slot, p := range r.riders {
		if p != nil && !p.wantsRider {
			p.benched = *r.world.Rider(p.slot).Score
			r.world.RemoveRider(p.slot)
			r.inputs.cancel(p.slot)
			r.riders[slot], p.slot = nil, noSlot
		}
	}
	for _, p := range r.players {
		if p.wantsRider && p.slot == noSlot {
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
	if p.role == computer {
		p.bot = bot.New(p.slot, r.random.Uint64())
	}
}

// benchIdlePlayers takes the riders of those who have stopped playing, since
// their trails would stand for good. They keep their seats.
func (r *Room) benchIdlePlayers() {
	for _, p := range r.players {
		if p.role != person || p.slot == noSlot || r.world.Tick-p.lastActive < idleTicks {
			continue
		}
		if rider := r.world.Rider(p.slot); !rider.Alive && !rider.WantsRespawn {
			p.wantsRider = false
			if p.viewer != nil {
				r.reply(p.viewer.conn, idleError())
			}
		}
	}
}

func idleError() *wire.Error {
	return wire.Errorf(wire.Idle, "your rider was removed after a minute of rest; respawn to ride again")
}

// balanceBots keeps one bot fewer for each riding person after the first.
func (r *Room) balanceBots() {
	riding := r.count(func(p *player) bool { return p.role == person && p.wantsRider })
	missing := max(0, r.config.Bots-max(0, riding-1)) - r.count(func(p *player) bool { return p.role == computer })
	for ; missing > 0; missing-- {
		r.players = append(r.players, &player{
			id: r.config.NewID(), name: r.pickBotName(), color: r.pickColor(), role: computer, slot: noSlot, wantsRider: true,
		})
	}
	for ; missing < 0; missing++ {
		r.removePlayer(r.leastMissedBot())
	}
}

// leastMissedBot prefers a dead bot to one that would vanish in mid-ride.
func (r *Room) leastMissedBot() (choice *player) {
	for _, p := range r.players {
		if p.role == computer && (choice == nil || !r.world.Rider(p.slot).Alive) {
			choice = p
		}
	}
	return choice
}
