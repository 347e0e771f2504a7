package room

import (
	"tronio/internal/game"
	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// move is a change of course that waits for the end of a delta. Saved rooms have its numbers.
type move uint8

const (
	stay move = iota
	begin
	conclude // the match, with its results
	toLobby
)

// InMatch reports whether a match in rounds is under way, so that a login is late.
func (r *Room) InMatch() bool { return r.game.Status().InMatch && r.next != toLobby }

// playing reports whether a match or endless play is on, and is not about to stop.
func (r *Room) playing() bool {
	return r.game.Status().Playing() && r.next != toLobby
}

// EndMatch ends a match now, with the scores as its result. In a room with a
// code it also ends play that has no rounds.
func (r *Room) EndMatch() {
	if r.InMatch() {
		r.next = conclude
	} else if r.playing() && r.config.Kind != DropIn {
		r.next = toLobby
	}
}

// advanceFlow makes the pending move, and readies a round that is about to start.
func (r *Room) advanceFlow() {
	if r.wantsRelay() != r.Relayed() {
		r.switchGame()
	}
	status := r.game.Status()
	gathering := r.config.Kind == Quick && status.Phase == wire.PhaseLobby
	if !status.Playing() && r.lobby.StartIsDue(gathering) && r.next == stay {
		r.next = begin
	}
	if r.next == begin && status.InMatch {
		r.restart(false) // The host has stopped a match and started the next within one update.
	}
	if !r.InMatch() || status.RoundIsDue {
		r.lobby.BalanceBots()
	}

	switch {
	case r.next == toLobby:
		r.restart(false)
	case r.next == begin && r.lobby.CanStart():
		r.restart(true)
	case r.next == conclude:
		r.game.Conclude()
	case r.game.Status().RoundIsDue:
		r.game.NextRound(*r.lobby.Settings())
	}
	r.next = stay
}

// restart clears the arena and the scores, for play or for the lobby.
func (r *Room) restart(play bool) {
	r.reportEnding()
	r.ending = nil
	r.reported = false
	r.lobby.Restarted()
	if play {
		r.game.Begin(*r.lobby.Settings(), r.entrants())
	} else {
		r.game.Stop(*r.lobby.Settings())
	}
}

func (r *Room) entrants() []game.Player {
	players := make([]game.Player, len(r.lobby.Players()))
	for i, p := range r.lobby.Players() {
		players[i] = entrantOf(p)
	}
	return players
}

func entrantOf(p *lobby.Player) game.Player {
	return game.Player{
		ID: p.ID, Name: p.Name, Color: p.ShownColor(), Shape: p.Shape, Bot: p.IsBot(), Team: p.Team, Account: p.Account(), Holds: p.Holds,
	}
}
