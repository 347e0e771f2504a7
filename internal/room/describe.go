package room

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

func (r *Room) describeRules(binary bool) *wire.Settings {
	rules := r.rules
	if binary {
		rules.Binary = wire.BinaryVersion
	}
	return &wire.Settings{Type: wire.TypeSettings, Rules: rules}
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
	return &wire.Death{
		Type:     wire.TypeDead,
		Tick:     death.Tick,
		Player:   r.riders[death.Slot].brief(rider.Head(), rider.Heading, false, rider.Points),
		KillerID: r.idOf(death.Owner),
		ContactX: death.Contact.X,
		ContactY: death.Contact.Y,
		Blast:    death.Blast,
		Best:     rider.Best,
		Kills:    rider.Kills,
	}
}

func (r *Room) describeUpdate(delta *ecs.Delta) *wire.Update {
	t := &r.lastBroadcast
	if t.segments == nil { // empty lists must encode as [], not null
		t.segments = []float32{}
		t.update.Players = []*wire.Moving{}
	}
	t.segments = t.segments[:0]
	for _, wall := range delta.Walls {
		t.segments = wire.AppendWall(t.segments, wall)
	}
	players := t.update.Players[:0]
	rest := t.segments
	for _, rider := range delta.Riders {
		p := r.riders[rider.Slot]
		m := &p.lastSent.moving
		*m = wire.Moving{Brief: p.brief(rider.Head, rider.Heading, rider.Alive, rider.Points), NewSegments: rest[:4*rider.NewWalls], JSON: m.JSON[:0]}
		players = append(players, m)
		rest = rest[4*rider.NewWalls:]
	}
	t.update = wire.Update{Type: wire.TypeUpdate, Time: wire.Milliseconds(delta.Tick), Tick: delta.Tick, Players: players}
	if len(r.sim.Rules) > 0 {
		r.addRuleFields(&t.update, delta)
	}
	return &t.update
}

// full describes a player as it is now.
func (r *Room) full(p *player) wire.Full {
	if p.slot == ecs.Nobody {
		return p.full(p.benched, ecs.Point{})
	}
	rider := r.world.Rider(p.slot)
	full := p.full(*rider.Score, r.world.OpenWall(rider).A)
	full.Brief = p.brief(rider.Head(), rider.Heading, rider.Alive, rider.Points)
	r.describeTrail(&full, rider)
	full.Traits = r.traitsOf(rider, nil)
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
	return wire.Brief{
		ID: p.id, Name: p.name, Color: p.color,
		X: at.X, Y: at.Y, Angle: float32(heading.Radians()), State: wire.StateOf(alive), Score: points,
	}
}

// describeState introduces a rider as it is now.
func (r *Room) describeState(slot ecs.Slot, newLife bool) *wire.Spawn {
	return &wire.Spawn{Type: wire.TypeSpawn, Tick: r.world.Tick, Player: r.full(r.riders[slot]), Sync: !newLife}
}
