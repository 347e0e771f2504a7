package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
)

const (
	// savedVersion counts changes to saved.World and its slots. The other fields may only
	// ever be added to, so that a node of any version can keep the seats and scores.
	savedVersion = 1

	// resumePause is the time for people to come back to a world that has moved. With the
	// move itself, it must leave them under two seconds without an update.
	resumePause = 1200 * time.Millisecond
	// lostTicks is added to the tick of a room that starts afresh, so that it is later than
	// any that its clients saw before their node failed.
	lostTicks = 60 * ecs.TickRate
)

// saved is a room as JSON.
type saved struct {
	Version  int               `json:"version"`
	Kind     Kind              `json:"kind"`
	Code     string            `json:"code"`
	Settings wire.RoomSettings `json:"settings"`
	Seats    []savedSeat       `json:"seats"`
	HostID   string            `json:"hostId"`
	Kicked   []string          `json:"kicked"`

	Tick     int64     `json:"tick"`
	Endless  bool      `json:"endless"`
	Match    ecs.Match `json:"match"`
	WinnerID string    `json:"winnerId"`
	Result   *Event    `json:"result"`
	Reported bool      `json:"reported"`

	// The rest are left out of a checkpoint.
	Mode   string    `json:"mode,omitempty"`
	Next   move      `json:"next,omitempty"`
	World  []byte    `json:"world,omitempty"`
	Inputs *schedule `json:"inputs,omitempty"`
}

type savedSeat struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Color       string    `json:"color"`
	Token       string    `json:"token"` // empty for a bot
	Score       ecs.Score `json:"score"`
	KillsBefore uint32    `json:"killsBefore"`
	Riding      bool      `json:"riding"`
	Idle        bool      `json:"idle"`
	Ready       bool      `json:"ready"`
	Slot        ecs.Slot  `json:"slot"`
}

// Saving is a room's state at one moment. It shares nothing that the room will change.
type Saving struct{ saved saved }

// Bytes returns the form that Restore reads. It has the seats' tokens.
func (s Saving) Bytes() []byte {
	text, _ := json.Marshal(&s.saved) // it has no floats
	return text
}

// WithoutWorld returns it as a checkpoint.
func (s Saving) WithoutWorld() Saving {
	s.saved.Mode, s.saved.Next, s.saved.World, s.saved.Inputs = "", stay, nil, nil
	return s
}

// Checkpoint returns the seats and scores, which costs little whatever is in the arena.
func (r *Room) Checkpoint() Saving {
	s := saved{
		Version: savedVersion, Kind: r.config.Kind, Code: r.config.Code, Settings: r.settings, Kicked: slices.Clone(r.lobby.kicked),
		Tick: r.world.Tick, Endless: r.flow.endless, Match: r.world.Match, WinnerID: r.flow.winnerID, Result: r.flow.result, Reported: r.flow.reported,
	}
	if r.lobby.host != nil {
		s.HostID = r.lobby.host.id
	}
	for _, p := range r.players {
		if p.role == person || r.culling == nil { // a large arena's thousands of bots have nothing to keep
			s.Seats = append(s.Seats, savedSeat{p.id, p.name, p.color, p.token, r.score(p), p.killsBefore, p.wantsRider, p.idle, p.ready, p.slot})
		}
	}
	return Saving{s}
}

// Save is Checkpoint with the world, unless the arena is large. Call it when BetweenUpdates,
// and use the room no more.
func (r *Room) Save() Saving {
	if r.world.Tick%ecs.TicksPerUpdate == 0 {
		r.syncRiders()
	}
	s := r.Checkpoint()
	// A rider whose player has just left would have no seat to belong to.
	if r.culling == nil && !slices.ContainsFunc(r.riders, func(p *player) bool { return p != nil && !p.wantsRider }) {
		s.saved.Mode, s.saved.Next, s.saved.World, s.saved.Inputs = r.flow.mode, r.flow.next, r.world.Save(), &r.inputs
	}
	return s
}

// BetweenUpdates reports whether everybody who is connected has been told of the latest tick.
func (r *Room) BetweenUpdates() bool { return !r.Active() || r.world.Tick%ecs.TicksPerUpdate == 0 }

// Peek returns the Config fields that were saved, or an error if not even the seats can be read.
func Peek(data []byte) (Config, error) {
	s, err := readSaved(data)
	return Config{Kind: s.Kind, Code: s.Code, Settings: s.Settings}, err
}

func readSaved(data []byte) (s saved, err error) {
	// A field whose type has changed is left zero, and the rest are read.
	if err := json.Unmarshal(data, &s); s.Version < 1 {
		return s, errors.Join(errors.New("it is not a saved room"), err)
	}
	checked := s.Settings
	if s.Kind == DropIn { // which may have more than a host can ask for
		checked.MaxPlayers, checked.Bots, checked.ArenaSize = maxSeats, 0, min(checked.ArenaSize, maxArenaSize)
	}
	_, err = Apply(checked, &wire.RoomChange{})
	return s, err
}

// Restore returns a saved room with nobody connected, for a config from Peek. If it cannot
// read the world it says why, and keeps the seats and scores as from a checkpoint.
func Restore(config Config, data []byte, now time.Time) (r *Room, problem error) {
	s, _ := readSaved(data)
	r = New(config)
	r.lobby.kicked, r.flow.endless, r.flow.winnerID, r.flow.result, r.flow.reported = s.Kicked, s.Endless, s.WinnerID, s.Result, s.Reported
	for _, seat := range s.Seats {
		p := &player{
			id: seat.ID, name: seat.Name, color: seat.Color, token: seat.Token, benched: seat.Score, killsBefore: seat.KillsBefore,
			wantsRider: seat.Riding, idle: seat.Idle, ready: seat.Ready, slot: ecs.Nobody, droppedAt: now, lastActive: s.Tick + lostTicks,
		}
		if r.players = append(r.players, p); p.token == "" {
			p.role = computer
		} else if p.id == s.HostID {
			r.lobby.host, r.lobby.hostDue = p, now.Add(hostGrace)
		}
	}
	if s.World != nil {
		problem = r.restoreWorld(&s, now)
	}
	if s.World == nil || problem != nil {
		r.startAfresh(&s)
	}
	r.flow.seen, r.told.rulesChanged = r.world.Match, false
	for _, p := range r.players {
		r.observe(Joined, p, Event{})
	}
	return r, problem
}

func (r *Room) restoreWorld(s *saved, now time.Time) error {
	if s.Version != savedVersion {
		return fmt.Errorf("the saved room has version %d, and this build reads version %d", s.Version, savedVersion)
	}
	world, err := ecs.Restore(s.World)
	if err != nil {
		return err
	}
	bySlot := map[ecs.Slot]*player{}
	for i, seat := range s.Seats {
		if world.HasRider(seat.Slot) {
			bySlot[seat.Slot] = r.players[i]
		}
	}
	if len(bySlot) != world.RiderCount() || !isMode(s.Mode) {
		return errors.New("the saved world does not fit its seats")
	}
	for rider := range world.Riders() {
		p := bySlot[rider.Slot]
		r.riders = append(append(r.riders, make([]*player, int(rider.Slot)-len(r.riders))...), p)
		p.slot, p.told.open = rider.Slot, rider.Open.A
	}
	if r.useWorld(world, s.Mode); s.Inputs != nil {
		r.inputs = *s.Inputs
	}
	r.flow.next, r.journal = s.Next, noJournal{} // a journal cannot start in mid-play
	if world.Tick%ecs.TicksPerUpdate == 0 {
		r.resumesAt, r.told.update = now.Add(resumePause), wire.Update{Tick: world.Tick, Edge: &world.Edge}
	}
	return nil
}

// startAfresh gives the seats a new world. A round that was under way is played again.
func (r *Room) startAfresh(s *saved) {
	r.world.Tick = s.Tick - s.Tick%ecs.TicksPerUpdate + lostTicks
	r.replaceWorld(r.random.Uint64())
	m := s.Match
	if m.Phase == ecs.Countdown || m.Phase == ecs.Round {
		m.Phase, m.Round = ecs.RoundOver, m.Round-1
	}
	if m.Winner = ecs.Nobody; m.Phase == ecs.RoundOver {
		m.Since, m.Until = r.world.Tick, r.world.Tick+int64(r.world.Settings.ResultPause)/2
	}
	r.world.Match = m
}

// pause serves those who come back to a world that has yet to resume.
func (r *Room) pause(now time.Time) {
	for _, v := range r.viewers {
		if v.feed == joining && (v.player.slot != ecs.Nobody || !v.player.wantsRider) && len(v.held) == 0 {
			v.held = append(v.held, &wire.Resuming{Type: wire.TypeResuming, Tick: r.world.Tick, InMs: r.resumesAt.Sub(now).Milliseconds()})
		}
	}
	if r.config.Kind != DropIn && r.refreshRoomMessage() {
		for _, v := range r.viewers {
			if v.feed == live {
				r.reply(v.conn, &r.told.room)
			}
		}
	}
	r.serveSnapshots(&ecs.Delta{Tick: r.world.Tick})
}
