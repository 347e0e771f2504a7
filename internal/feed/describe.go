package feed

import (
	"tronio/ecs"
	"tronio/internal/game"
	"tronio/internal/wire"
)

func (f *Feed) describeRules(binary bool) *wire.Settings {
	rules := f.rules
	if binary {
		rules.Binary = wire.BinaryVersion
	}
	return &wire.Settings{Type: wire.TypeSettings, Rules: rules}
}

func (f *Feed) describeSpawn(spawn ecs.Spawn) *wire.Spawn {
	p := f.arena.PlayerIn(spawn.Slot)
	// The rider has moved on since; walls that it has finished come in the update.
	full := bare(p, *f.world.Rider(spawn.Slot).Score, spawn.At)
	full.Brief = brief(p, spawn.At, spawn.Heading, true, 0)
	return &wire.Spawn{Type: wire.TypeSpawn, Tick: spawn.Tick, Player: full}
}

func (f *Feed) describeDeath(death ecs.Death) *wire.Death {
	rider := f.world.Rider(death.Slot)
	return &wire.Death{
		Type:     wire.TypeDead,
		Tick:     death.Tick,
		Player:   brief(f.arena.PlayerIn(death.Slot), rider.Head(), rider.Heading, false, rider.Points),
		KillerID: f.arena.IDOf(death.Owner),
		ContactX: death.Contact.X,
		ContactY: death.Contact.Y,
		Blast:    death.Blast,
		Best:     rider.Best,
		Kills:    rider.Kills,
	}
}

func (f *Feed) describeUpdate(delta *ecs.Delta) *wire.Update {
	t := &f.last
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
		p := f.arena.PlayerIn(rider.Slot)
		m := &f.sent[rider.Slot].moving
		*m = wire.Moving{Brief: brief(p, rider.Head, rider.Heading, rider.Alive, rider.Points), NewSegments: rest[:4*rider.NewWalls], JSON: m.JSON[:0]}
		players = append(players, m)
		rest = rest[4*rider.NewWalls:]
	}
	t.update = wire.Update{Type: wire.TypeUpdate, Time: wire.Milliseconds(delta.Tick), Tick: delta.Tick, Players: players}
	if len(f.arena.Rules) > 0 {
		f.addRuleFields(&t.update, delta)
	}
	return &t.update
}

// Describe returns a player as it is now. The score is for one who has no rider.
func (f *Feed) Describe(p *game.Player, score ecs.Score) wire.Full {
	if f.arena == nil {
		return bare(p, score, ecs.Point{})
	}
	f.follow()
	if slot := f.arena.SlotOf(p.ID); slot != ecs.Nobody {
		return f.describeRider(slot)
	}
	return bare(p, score, ecs.Point{})
}

func (f *Feed) describeRider(slot ecs.Slot) wire.Full {
	p := f.arena.PlayerIn(slot)
	rider := f.world.Rider(slot)
	full := bare(p, *rider.Score, f.world.OpenWall(rider).A)
	full.Brief = brief(p, rider.Head(), rider.Heading, rider.Alive, rider.Points)
	f.describeTrail(&full, rider)
	full.Traits = f.traitsOf(rider, nil)
	return full
}

// bare describes a player with no rider and no walls.
func bare(p *game.Player, score ecs.Score, open ecs.Point) wire.Full {
	return wire.Full{
		Brief: wire.Brief{ID: p.ID, Name: p.Name, Color: p.Color, State: wire.Watching},
		Bot:   p.Bot, Shape: p.Shape, Best: score.Best, Kills: score.Kills,
		Walls: []float32{}, OpenX: open.X, OpenY: open.Y,
	}
}

func brief(p *game.Player, at ecs.Point, heading ecs.Heading, alive bool, points uint32) wire.Brief {
	return wire.Brief{
		ID: p.ID, Name: p.Name, Color: p.Color,
		X: at.X, Y: at.Y, Angle: float32(heading.Radians()), State: wire.StateOf(alive), Score: points,
	}
}

// describeState introduces a rider as it is now.
func (f *Feed) describeState(slot ecs.Slot, newLife bool) *wire.Spawn {
	return &wire.Spawn{Type: wire.TypeSpawn, Tick: f.world.Tick, Player: f.describeRider(slot), Sync: !newLife}
}
