package room

import (
	"tronio/internal/game"
	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// forLobby is a room as its lobby sees it. It implements lobby.Room.
type forLobby struct{ *Room }

func (r forLobby) Now() int64 { return r.now() }

func (r forLobby) Playing() bool { return r.playing() }

func (r forLobby) PeopleRiding() int { return r.referee.Arena().PeopleRiding() } // Only a drop-in arena asks.

// Worth puts a bot that has won rounds, or is riding, above one that is not.
func (r forLobby) Worth(bot *lobby.Player) uint32 {
	tally := r.game.Tally(bot.ID)
	worth := 2 * tally.Score.Wins
	if tally.Alive {
		worth++
	}
	return worth
}

func (r forLobby) Begin() { r.next = begin }

func (r forLobby) Stop() { r.next = toLobby }

func (r forLobby) Seated(p *lobby.Player) {
	r.game.Enter(entrantOf(p))
	r.observe(Joined, p, Event{})
}

func (r forLobby) Unseating(players []*lobby.Player, reason string) {
	if r.next == conclude {
		r.game.Conclude() // Nobody changes the result by leaving.
	}
	ids := make([]string, len(players))
	people := 0
	for i, p := range players {
		ids[i] = p.ID
		if !p.IsBot() {
			people++
		}
	}
	if people > 0 && people == r.lobby.People() && !r.game.Status().Endless {
		// The match will not be played to its end, and whoever comes next finds a lobby.
		r.reportEnding()
		r.next = toLobby
	}

	for _, p := range players {
		r.observe(Left, p, Event{Reason: reason})
	}
	r.game.Leave(ids...)
}

func (r forLobby) Tell(guest *lobby.Guest, message wire.Message) {
	if l := r.byGuest[guest]; l != nil {
		r.feed.Tell(l.conn, message)
	}
}

func (r forLobby) Dismiss(guest *lobby.Guest, why *wire.Error) {
	if l := r.byGuest[guest]; l != nil {
		r.feed.Farewell(l.conn, why)
		r.disconnect(l)
	}
}

// forGame is a room as its game sees it. It implements game.Observer.
type forGame struct{ *Room }

func (r forGame) Finished(id string, finish game.Finish) {
	if r.config.Observe == nil {
		return
	}
	if p := r.lobby.Person(id); p != nil {
		r.observe(Finished, p, Event{Round: finish.Round, Won: finish.Won, KillerID: finish.KillerID})
	}
}

// Benched tells only of a login's own player. Clients take the error to mean that one.
func (r forGame) Benched(id string) {
	if p := r.lobby.Person(id); p.Seat == 0 {
		forLobby(r).Tell(p.Guest, idleError())
	}
}

func (r forGame) Decided(result *wire.Result, accounts []string) {
	r.lobby.Record(result, accounts)
	r.ending = &Event{
		Kind: MatchEnded, Round: result.Rounds, WinnerID: result.WinnerID,
		Members: r.Members(), Result: result, Standings: r.lobby.AppendStandings(nil),
	}
}

func (r forGame) Ended() {
	r.lobby.MatchEnded()
	r.reportEnding()
}
