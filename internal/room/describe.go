package room

import (
	"math"

	"tronio/ecs"
	"tronio/internal/wire"
)

// broadcast turns a delta into messages for every viewer that is up to date.
func (r *Room) broadcast(delta *ecs.Delta) {
	r.messages = r.messages[:0]
	for _, spawn := range delta.Spawns {
		r.messages = append(r.messages, r.describeSpawn(spawn))
	}
	for _, death := range delta.Deaths {
		r.riders[death.Slot].lastActive = death.Tick
		r.messages = append(r.messages, r.describeDeath(death))
	}
	r.messages = append(r.messages, r.describeUpdate(delta))

	r.audience = r.audience[:0]
	for _, v := range r.viewers {
		if v.feed == live {
			r.audience = append(r.audience, v.conn)
		}
	}
	if len(r.audience) > 0 {
		r.out = append(r.out, Send{To: r.audience, Messages: r.messages, Class: Update})
	}
}

func (r *Room) describeSpawn(spawn ecs.Spawn) *wire.Spawn {
	p := r.riders[spawn.Slot]
	// The rider has moved on since; walls that it has finished come in the update.
	full := p.full(*r.world.Rider(spawn.Slot).Score, spawn.At)
	full.Brief = p.brief(spawn.At, spawn.Heading, true, 0)
	return &wire.Spawn{Type: wire.TypeSpawn, Tick: spawn.Tick, Player: full}
}

func (r *Room) describeDeath(death ecs.Death) *wire.Death {
	rider := r.world.Rider(death.Slot)
	message := &wire.Death{
		Type:     wire.TypeDead,
		Tick:     death.Tick,
		Player:   r.riders[death.Slot].brief(rider.Head(), rider.Heading, false, rider.Points),
		ContactX: death.Contact.X,
		ContactY: death.Contact.Y,
		Best:     rider.Best,
		Kills:    rider.Kills,
	}
	if death.Owner != ecs.Nobody {
		message.KillerID = r.riders[death.Owner].id
	}
	return message
}

func (r *Room) describeUpdate(delta *ecs.Delta) *wire.Update {
	if r.segments == nil { // empty lists must encode as [], not null
		r.segments, r.update.Players = []float32{}, []wire.Moving{}
	}
	r.segments = r.segments[:0]
	for _, wall := range delta.Walls {
		r.segments = appendWall(r.segments, wall)
	}
	players, rest := r.update.Players[:0], r.segments
	for _, rider := range delta.Riders {
		players = append(players, wire.Moving{
			Brief:       r.riders[rider.Slot].brief(rider.Head, rider.Heading, rider.Alive, rider.Points),
			NewSegments: rest[:4*rider.NewWalls],
		})
		rest = rest[4*rider.NewWalls:]
	}
	milliseconds := math.Round(float64(delta.Tick)*1e6/ecs.TickRate) / 1e3
	r.update = wire.Update{Type: wire.TypeUpdate, Time: milliseconds, Tick: delta.Tick, Players: players}
	return &r.update
}

// full describes a player as it is now.
func (r *Room) full(p *player) wire.Full {
	if p.slot == noSlot {
		return p.full(p.benched, ecs.Point{})
	}
	rider := r.world.Rider(p.slot)
	full := p.full(*rider.Score, rider.Open.A)
	full.Brief = p.brief(rider.Head(), rider.Heading, rider.Alive, rider.Points)
	for wall := range r.world.Walls(p.slot) {
		full.Walls = appendWall(full.Walls, wall.Segment)
	}
	return full
}

// full describes a player with no rider and no walls.
func (p *player) full(score ecs.Score, open ecs.Point) wire.Full {
	return wire.Full{
		Brief: wire.Brief{ID: p.id, Name: p.name, Color: p.color, State: wire.Watching},
		Bot:   p.role == computer, Best: score.Best, Kills: score.Kills,
		Walls: []float32{}, OpenX: open.X, OpenY: open.Y,
	}
}

func (p *player) brief(at ecs.Point, heading ecs.Heading, alive bool, points uint32) wire.Brief {
	state := wire.Dead
	if alive {
		state = wire.Alive
	}
	return wire.Brief{
		ID: p.id, Name: p.name, Color: p.color,
		X: at.X, Y: at.Y, Angle: float32(heading.Radians()), State: state, Score: points,
	}
}

func appendWall(flat []float32, s ecs.Segment) []float32 {
	return append(flat, s.A.X, s.A.Y, s.B.X, s.B.Y)
}
