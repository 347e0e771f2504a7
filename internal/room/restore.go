package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"tronio/ecs"
	v1 "tronio/internal/v1"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// resumePause is the time for people to come back to a world that has moved. With the
	// move itself, it must leave them under two seconds without an update.
	resumePause = 1200 * time.Millisecond
	// lostTicks is added to the tick of a room that starts afresh, so that it is later than
	// any that its clients saw before their node failed.
	lostTicks = 60 * ecs.TickRate
	// maxSavedTick leaves a room millions of years before a JSON client would lose count.
	maxSavedTick = 1 << 52
)

// Peek returns the Config fields that were saved, or an error if not even the seats can be read.
func Peek(modes systems.Modes, data []byte) (Config, error) {
	s, err := readSaved(modes, data)
	return Config{Kind: s.Kind, Code: s.Code, Modes: modes, Settings: s.Settings}, err
}

func readSaved(modes systems.Modes, data []byte) (s saved, err error) {
	// A field whose type has changed is left zero, and the rest are read.
	err = json.Unmarshal(data, &s)
	if s.Version < 1 {
		return s, errors.Join(errors.New("it is not a saved room"), err)
	}
	s.Settings.Options = s.options(modes)
	s.Settings, err = checkSaved(modes, s.Kind, s.Settings)
	switch {
	case err != nil:
	case s.Kind > Quick:
		err = fmt.Errorf("there is no room of kind %d", s.Kind)
	case s.Tick < 0 || s.Tick > maxSavedTick:
		err = fmt.Errorf("no room reaches tick %d", s.Tick)
	case len(s.Seats) > s.Settings.MaxPlayers+maxSeats: // bots that have given up their seats stay until their round ends
		err = fmt.Errorf("a room for %d cannot have %d seats", s.Settings.MaxPlayers, len(s.Seats))
	}
	return s, err
}

// options returns those that were saved. A room gains no rule that was added since.
func (s *saved) options(modes systems.Modes) ecs.Values {
	options := ecs.Values{}
	for name := range usualSwitches(modes, modes[0]) {
		isOn := s.Version == 1 && slices.Contains(v1.AlwaysOn, name)
		options[name] = ecs.Switch(isOn)
	}
	maps.Copy(options, s.Settings.Options)
	return options
}

// checkSaved returns settings that a room of that kind can have, or an error.
func checkSaved(modes systems.Modes, kind Kind, s wire.RoomSettings) (wire.RoomSettings, error) {
	if kind != DropIn {
		return Apply(modes, s, &wire.RoomChange{})
	}
	// An arena may have more than a host can ask for, so its numbers are checked apart.
	seats := s.MaxPlayers
	bots := s.Bots
	size := s.ArenaSize
	s, err := Apply(modes, s, &wire.RoomChange{MaxPlayers: new(maxSeats), Bots: new(0), ArenaSize: new(min(size, MaxArenaSize))})
	if err != nil {
		return s, err
	}
	most := DropInLimits(modes.Find(s.Mode), size)
	if size > most.Size || seats < 1 || seats > most.Players || bots < 0 || bots > most.Bots {
		return s, fmt.Errorf("a %s arena cannot have size %d with %d seats and %d bots", s.Mode, size, seats, bots)
	}
	s.MaxPlayers = seats
	s.Bots = bots
	s.ArenaSize = size
	return s, nil
}

// Restore returns a saved room with nobody connected, for a config from Peek. If it cannot
// read the world it says why, and keeps the seats and scores as from a checkpoint.
func Restore(config Config, data []byte, now time.Time) (r *Room, problem error) {
	r = New(config)
	s, _ := readSaved(r.config.Modes, data)
	r.lobby.kicked = s.Kicked
	r.flow.endless = s.Endless
	r.flow.winnerID = s.WinnerID
	r.flow.result = s.Result
	r.flow.reported = s.Reported
	for _, seat := range s.Seats {
		p := &player{
			id: seat.ID, name: seat.Name, color: seat.Color, token: seat.Token, benched: seat.Score, killsBefore: seat.KillsBefore,
			wantsRider: seat.Riding, idle: seat.Idle, ready: seat.Ready, slot: ecs.Nobody, droppedAt: now, lastActive: s.Tick + lostTicks,
		}
		r.players = append(r.players, p)
		if p.token == "" {
			p.role = computer
		} else if p.id == s.HostID {
			r.lobby.host = p
			r.lobby.hostDue = now.Add(hostGrace)
		}
	}
	if s.World != nil {
		problem = r.restoreWorld(&s, now)
	}
	if s.World == nil || problem != nil {
		r.startAfresh(&s)
	}
	r.flow.seen = r.world.Match
	r.lastBroadcast.rulesChanged = false
	for _, p := range r.players {
		r.observe(Joined, p, Event{})
	}
	return r, problem
}

func (r *Room) restoreWorld(s *saved, now time.Time) error {
	if s.Version > savedVersion {
		return fmt.Errorf("the saved room has version %d, and this build reads up to version %d", s.Version, savedVersion)
	}
	world, err := ecs.Restore(s.World)
	if err != nil {
		return err
	}
	sim, err := r.config.Modes.Start(world)
	if err != nil {
		return err
	}
	bySlot := map[ecs.Slot]*player{}
	for i, seat := range s.Seats {
		if world.HasRider(seat.Slot) {
			bySlot[seat.Slot] = r.players[i]
		}
	}
	if len(bySlot) != world.RiderCount() || world.Match.Phase == ecs.MatchOver && s.Result == nil {
		return errors.New("the saved world does not fit its seats")
	}
	for rider := range world.Riders() {
		p := bySlot[rider.Slot]
		r.riders = append(append(r.riders, make([]*player, int(rider.Slot)-len(r.riders))...), p)
		p.slot = rider.Slot
		p.lastSent.open = rider.Open.A
	}
	r.useSimulation(sim)
	if s.Inputs != nil {
		r.inputs = *s.Inputs
	}
	r.flow.next = s.Next
	r.journal = noJournal{} // a journal cannot start in mid-play
	if world.Tick%ecs.TicksPerUpdate == 0 {
		r.resumesAt = now.Add(resumePause)
		r.lastBroadcast.update = wire.Update{Tick: world.Tick, Edge: &world.Edge}
	}
	return nil
}

// startAfresh gives the seats a new world. A round that was under way is played again.
func (r *Room) startAfresh(s *saved) {
	r.world.Tick = s.Tick - s.Tick%ecs.TicksPerUpdate + lostTicks
	r.replaceWorld(r.random.Uint64())
	m := s.Match
	if m.Playing() && m.Phase != ecs.RoundOver { // a phase that this build does not know, too
		m.Phase = ecs.RoundOver
		m.Round--
	}
	m.Winner = ecs.Nobody
	if m.Phase == ecs.RoundOver {
		m.Since = r.world.Tick
		m.Until = r.world.Tick + systems.ResultPause(r.world)/2
	}
	r.world.Match = m
}

// pause serves those who come back to a world that has yet to resume.
func (r *Room) pause(now time.Time) {
	for _, v := range r.viewers {
		if v.progress == joining && (v.player.slot != ecs.Nobody || !v.player.wantsRider) && len(v.held) == 0 {
			v.held = append(v.held, &wire.Resuming{Type: wire.TypeResuming, Tick: r.world.Tick, InMs: r.resumesAt.Sub(now).Milliseconds()})
		}
	}
	if r.config.Kind != DropIn && r.refreshRoomMessage() {
		for _, v := range r.viewers {
			if v.progress == live {
				r.reply(v.conn, &r.lastBroadcast.room)
			}
		}
	}
	r.serveSnapshots(&ecs.Delta{Tick: r.world.Tick})
}
