package room

import (
	"math"

	"tronio/ecs"
	"tronio/internal/wire"
)

// told is the storage of the latest broadcast, which the next one reuses.
type told struct {
	audience []ConnID
	messages []wire.Message
	update   wire.Update
	segments []float32
	items    []wire.Item
	effects  []wire.Effect
	room     wire.Room

	rulesChanged bool // since then
}

// broadcast turns a delta into messages for every viewer that is up to date.
func (r *Room) broadcast(delta *ecs.Delta) {
	t := &r.told
	t.messages = t.messages[:0]
	// All riders of a new world spawn in its first delta, which makes this a snapshot.
	if t.rulesChanged {
		t.messages = append(t.messages, r.describeRules())
	}
	if r.config.Kind != DropIn && (r.refreshRoomMessage() || t.rulesChanged) {
		t.messages = append(t.messages, &t.room)
	}
	t.rulesChanged = false
	for _, spawn := range delta.Spawns {
		t.messages = append(t.messages, r.describeSpawn(spawn))
	}
	for _, death := range delta.Deaths {
		t.messages = append(t.messages, r.describeDeath(death))
	}
	t.messages = append(t.messages, r.describeUpdate(delta))

	t.audience = t.audience[:0]
	for _, v := range r.viewers {
		if v.feed == live {
			t.audience = append(t.audience, v.conn)
		}
	}
	if len(t.audience) > 0 {
		r.out = append(r.out, Send{To: t.audience, Messages: t.messages, Class: Update})
	}
}

func (r *Room) describeRules() *wire.Settings {
	rules := wire.Rules{Settings: r.world.Settings, Mode: r.flow.mode, Protocol: wire.Protocol, TickRate: ecs.TickRate}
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
	t := &r.told
	if t.segments == nil { // empty lists must encode as [], not null
		t.segments, t.update.Players = []float32{}, []wire.Moving{}
	}
	t.segments = t.segments[:0]
	for _, wall := range delta.Walls {
		t.segments = appendWall(t.segments, wall)
	}
	players, rest := t.update.Players[:0], t.segments
	for _, rider := range delta.Riders {
		players = append(players, wire.Moving{
			Brief:       r.riders[rider.Slot].brief(rider.Head, rider.Heading, rider.Alive, rider.Points),
			NewSegments: rest[:4*rider.NewWalls],
		})
		rest = rest[4*rider.NewWalls:]
	}
	milliseconds := math.Round(float64(delta.Tick)*1e6/ecs.TickRate) / 1e3
	t.update = wire.Update{Type: wire.TypeUpdate, Time: milliseconds, Tick: delta.Tick, Players: players}
	if r.flow.mode != wire.Classic {
		r.addModeFields(&t.update, delta)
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
	if powers := r.powers(rider); powers != (wire.Powers{}) {
		full.Powers = &powers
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
