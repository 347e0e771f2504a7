package relay

import (
	"encoding/json"
	"slices"

	"tronio/ecs"
	"tronio/internal/game"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// Follower is a client's game, which only the server's stream advances. So all of it is final.
type Follower struct {
	// Game is for reading.
	Game *game.Referee
	// Latest is valid until the next update.
	Latest Update
	// Hash is that of the latest check, which was on the tick HashTick.
	Hash     Hash
	HashTick int64

	settings wire.RoomSettings
	seed     uint64
	channels channels
	reader   streamReader

	ends    []game.End // These have come since the latest check.
	changed bool       // The scores may have changed since then, by more than the points of lives.
	// reported has each player's score as it was last reported. It is emptied wherever the server may have
	// missed a report, and wherever another client may start, so that the next report has every player.
	reported map[string]game.PlayerScore

	settled     []byte // This is the state of the latest settling check.
	settledTick int64
}

// Update is what one of the server's did.
type Update struct {
	Delta  *ecs.Delta
	Inputs []Input
	Events []*wire.Event
	// HadOrders is set if the server did anything but pass inputs on.
	HadOrders bool
	// Replies are frames for the server.
	Replies [][]byte
}

// Input is a person's request, with the tick that the server has given it.
type Input struct {
	ID string
	wire.Request
}

// Follow returns the game of an opening, after its updates. Their events and replies are left out.
func Follow(opening *Opening) (*Follower, error) {
	var s start
	if json.Unmarshal(opening.Start, &s) != nil || len(opening.State) > MaxState || len(opening.Updates) == 0 {
		return nil, ErrBadFrame
	}
	f := &Follower{seed: s.Seed, channels: s.Channels, changed: len(opening.State) == 0, reported: map[string]game.PlayerScore{}}
	s.Seed = f.seedOn(s.Scores.Tick)
	var err error
	f.Game, err = s.Play(game.Config{Modes: builtin.Modes(), Observer: observer{f}}, opening.State)
	if err != nil {
		return nil, err
	}
	f.settings = s.Settings

	for rest := opening.Updates; len(rest) > 0; {
		var frame []byte
		frame, rest, _ = wire.CutSized(rest)
		if err := f.Apply(frame); err != nil {
			return nil, err
		}
	}
	f.Latest.Events = nil
	f.Latest.Replies = nil
	return f, nil
}

// seedOn returns the seed of a game that starts or settles on a tick.
func (f *Follower) seedOn(tick int64) uint64 { return f.seed + uint64(tick) }

// Apply plays the frame of the next update. After an error, use the follower no more.
func (f *Follower) Apply(frame []byte) error {
	if len(frame) == 0 || frame[0] != MarkUpdate || f.reader.read(frame[1:]) != nil {
		return ErrBadFrame
	}
	before := f.Game.Status()
	f.Latest = Update{Inputs: f.Latest.Inputs[:0], HadOrders: len(f.reader.orders) > 0}
	for i := range f.reader.orders {
		if !f.obey(&f.reader.orders[i]) {
			return ErrBadFrame
		}
	}
	if f.Game.Status().RoundIsDue {
		f.Game.NextRound(f.settings)
	}
	for _, inputs := range f.reader.inputs {
		if !f.give(inputs) {
			return ErrBadFrame
		}
		f.Latest.Delta = f.Game.Step()
	}

	after := f.Game.Status()
	isNews := after.Phase != before.Phase || after.Decided != before.Decided
	if isNews || f.Latest.HadOrders {
		clear(f.reported)
	}
	f.changed = f.changed || isNews || f.Latest.HadOrders || len(f.Latest.Delta.Spawns) > 0
	if f.reader.check != 0 {
		f.claim()
	} else if isNews {
		f.Latest.Replies = parcels(newsParcel, after.Tick, nil)
	}
	return nil
}

// obey carries out an order, and reports whether it made sense.
func (f *Follower) obey(o *order) bool {
	g := f.Game
	switch {
	case o.Enter != nil && g.Admits(o.Enter) && f.channels.enter(o.Enter):
		g.Enter(*o.Enter)
	case len(o.Leave) > 0:
		return !slices.ContainsFunc(o.Leave, func(id string) bool { return !f.dismiss(id) })
	case o.Away != "" && g.Has(o.Away):
		g.SetAbsent(o.Away, true)
	case o.Back != "" && g.Has(o.Back):
		g.SetAbsent(o.Back, false)
	case o.Seats >= 2 && o.Seats <= setup.MostSeats(g.Arena().Mode):
		f.settings.MaxPlayers = o.Seats
	case o.Conclude:
		g.Conclude()
	case o.Event != nil:
		f.Latest.Events = append(f.Latest.Events, o.Event)
	default:
		return false
	}
	return true
}

// dismiss has a player leave, and reports whether there was one with that ID.
func (f *Follower) dismiss(id string) bool {
	if !f.Game.Has(id) {
		return false
	}
	f.Game.Leave(id)
	f.channels.leave(id)
	return true
}

// give files the inputs of the next tick, and reports whether each has a player.
func (f *Follower) give(inputs []input) bool {
	for _, in := range inputs {
		id := f.channels[in.channel]
		if !f.Game.Has(id) {
			return false
		}
		request := wire.Request{Kind: in.kind, Steering: in.steering, Action: in.action, Behind: in.behind, Stamped: true, Tick: f.Game.Now() + 1}
		f.Game.Input(id, request)
		f.Latest.Inputs = append(f.Latest.Inputs, Input{id, request})
	}
	return true
}
