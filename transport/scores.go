package transport

import (
	"net/http"

	"tronio/internal/lobby"
	"tronio/internal/room"
	"tronio/internal/scores"
	"tronio/internal/wire"
)

// newScores returns a board for the drop-in modes, which is kept among the records.
func (o *options) newScores() *scores.Board {
	var modes []scores.Mode
	for _, mode := range o.modes.DropIn() {
		catalog := mode.FullCatalog()
		modes = append(modes, scores.Mode{Name: mode.Name, Label: catalog.Label, ScoreLabel: catalog.ScoreLabel})
	}
	return scores.New(scores.Config{Store: o.records, Modes: modes, Logger: o.Logger})
}

func (s *Server) listScores(*http.Request) (any, *wire.Error) { return s.options.scores.List(), nil }

// endsLife reports whether an event is the end of a life that may be a high score. That of a player
// who is thrown out is not.
func endsLife(event *room.Event) bool {
	if event.Kind == room.Left {
		return event.Alive && (event.Reason == lobby.LoggedOut || event.Reason == lobby.TimedOut)
	}
	return event.Kind == room.Finished
}

// noteLife offers a life to the high scores, and tells its player if it has placed. Only drop-in
// arenas count: no host sets their rules, and no bot ever rides for a person there.
func (r *runner) noteLife(event *room.Event) {
	if r.kind != room.DropIn || !endsLife(event) {
		return
	}
	player := &event.Member
	places := r.options.scores.Add(scores.Life{
		Mode: r.listing.Load().Mode, Name: player.Name, Color: player.Color, Score: event.Points, Device: event.Device, Seat: player.Seat,
	})

	c := r.conns[event.Conn]
	if c == nil || event.Kind != room.Finished || places == (scores.Places{}) {
		return
	}
	c.reply(&wire.HighScore{
		Type: wire.TypeHighScore, ID: player.ID, Score: event.Points, Today: places.Today, Week: places.Week, AllTime: places.AllTime,
	})
}
