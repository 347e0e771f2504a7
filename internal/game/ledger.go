package game

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/bounded"
	"tronio/internal/wire"
)

// maxLeft bounds the players whom a ledger remembers after they have gone.
const maxLeft = 4 * maxDeparted

// Ledger is the server's side of a game that its clients run. It has no world: it knows who plays, and
// the scores that it has last been told. It has the methods of a Game that need no more than that.
type Ledger struct {
	config Config
	start  Start
}

// Outcome is what a client reports of the time since its last report. Its scores may leave players out.
type Outcome struct {
	Scores Scores `json:"scores"`
	Ends   []End  `json:"ends,omitempty"`
}

// End is that of a person's life, or of their rider for doing nothing.
type End struct {
	ID      string `json:"id"`
	Benched bool   `json:"benched,omitempty"`
	Finish
	Points uint32 `json:"points"`
}

// NewLedger returns one with no players. In a mode with no rounds, play is on.
func NewLedger(config Config, settings wire.RoomSettings) *Ledger {
	l := &Ledger{config: config}
	l.start.Scores.Tick = config.Tick
	l.restart(settings, !config.Modes.Find(settings.Mode).InRounds())
	return l
}

// Start returns the game as the ledger has it, sharing its storage.
func (l *Ledger) Start() Start { return l.start }

// Enter is as in Game.
func (l *Ledger) Enter(player Player) {
	scores := &l.start.Scores
	score := PlayerScore{Holds: player.Holds}
	score.WantsRider = scores.Endless
	scores.Match.welcomeBack(player.Account, &score.progress)
	scores.Players[player.ID] = score

	player.Holds = false
	l.start.Players = append(l.start.Players, Entry{Player: player})
}

// Leave is as in Game.
func (l *Ledger) Leave(ids ...string) {
	s := &l.start
	for _, id := range ids {
		i := s.indexOf(id)
		gone := departure{s.Players[i].Player, s.Scores.Players[id].progress}
		gone.Progress.WantsRider = false
		s.Scores.Match.noteDeparture(&s.Scores.Rounds, gone)
		if s.Scores.Rounds.Playing() {
			s.Left = bounded.Append(s.Left, gone.Player, maxLeft)
		}
		s.Players = slices.Delete(s.Players, i, i+1)
		delete(s.Scores.Players, id)
	}
}

// IsAbsent reports what SetAbsent last said of a player.
func (l *Ledger) IsAbsent(id string) bool { return l.start.Players[l.start.indexOf(id)].Absent }

// SetAbsent is as in Game.
func (l *Ledger) SetAbsent(id string, absent bool) {
	l.start.Players[l.start.indexOf(id)].Absent = absent
}

// Begin is as in Game.
func (l *Ledger) Begin(settings wire.RoomSettings, players []Player) {
	for _, player := range players {
		player.Holds = false
		l.start.Players[l.start.indexOf(player.ID)].Player = player
	}
	l.restart(settings, true)
	if scores := &l.start.Scores; !scores.Endless {
		scores.Match = newMatch(&settings, players)
		scores.Rounds = ecs.Match{Phase: ecs.Countdown, Round: 1}
	}
}

// Stop is as in Game.
func (l *Ledger) Stop(settings wire.RoomSettings) { l.restart(settings, false) }

func (l *Ledger) restart(settings wire.RoomSettings, play bool) {
	s := &l.start
	s.Settings = settings
	s.Left = nil
	before := s.Scores
	s.Scores = Scores{Tick: before.Tick, Endless: play && !l.config.Modes.Find(settings.Mode).InRounds(), Players: map[string]PlayerScore{}}
	for i := range s.Players {
		id := s.Players[i].ID
		score := PlayerScore{Holds: before.Players[id].Holds}
		score.WantsRider = play
		s.Scores.Players[id] = score
	}
}

// SetSeats changes the one setting that can change during play, and reports whether it differed.
func (l *Ledger) SetSeats(seats int) (differed bool) {
	differed = l.start.Settings.MaxPlayers != seats
	l.start.Settings.MaxPlayers = seats
	return differed
}

// Step counts a tick. It never has a delta.
func (l *Ledger) Step() *ecs.Delta {
	l.start.Scores.Tick++
	return nil
}

// Now is as in Game.
func (l *Ledger) Now() int64 { return l.start.Scores.Tick }

// Status is as in Game. A round is due only on time: one that has begun without the ledger's knowing is not.
func (l *Ledger) Status() Status {
	scores := &l.start.Scores
	s := scores.Match.status(scores.Tick, scores.Endless, &scores.Rounds)
	left := scores.Rounds.Until - scores.Tick
	s.RoundIsDue = scores.Rounds.Phase == ecs.RoundOver && !s.Decided && left > 0 && left <= ecs.TicksPerUpdate
	return s
}

// Tally is as in Game. Nobody is awaited, since no greeting describes a rider.
func (l *Ledger) Tally(id string) Tally {
	score := l.start.Scores.Players[id]
	t := score.tally(l.start.Scores.Endless)
	t.Alive = score.Alive
	return t
}

// Describe adds nothing. Each client adds how play stands for itself, sooner than the server knows it.
func (l *Ledger) Describe(*wire.Room) {}

// Accept takes an outcome that the clients agree on, and tells the observer of what is new in it.
func (l *Ledger) Accept(outcome *Outcome) error {
	if !l.Status().Playing() {
		return nil
	}
	reported := &outcome.Scores
	if err := l.start.vet(reported); err != nil {
		return err
	}
	scores := &l.start.Scores
	decided := scores.Match.Result
	scores.Rounds = reported.Rounds
	scores.Match = reported.Match
	if decided != nil {
		scores.Match.Result = decided
	}
	for id := range scores.Players {
		if score, found := reported.Players[id]; found {
			scores.Players[id] = score
		}
	}

	for _, end := range outcome.Ends {
		l.tell(end)
	}
	if result := scores.Match.Result; result != decided {
		accounts := make([]string, len(result.Players))
		for i := range accounts {
			accounts[i] = l.start.player(result.Players[i].ID).Account
		}
		l.config.Observer.Decided(result, accounts)
	}
	if scores.Rounds.Phase == ecs.MatchOver {
		l.config.Observer.Ended()
	}
	return nil
}

// tell passes on the end of a life. Meanwhile the player's tally has that life's points.
func (l *Ledger) tell(end End) {
	players := l.start.Scores.Players
	now, isHere := players[end.ID]
	if !isHere || l.start.player(end.ID).Bot {
		return
	}
	if end.Benched {
		l.config.Observer.Benched(end.ID)
		return
	}
	if l.start.player(end.KillerID) == nil {
		end.KillerID = ""
	}
	then := now
	then.Score.Points = end.Points
	players[end.ID] = then
	l.config.Observer.Finished(end.ID, end.Finish)
	players[end.ID] = now
}

// Save is as in Game, but never has a world.
func (l *Ledger) Save(bool) (Saved, map[string]SavedPlayer) {
	scores := &l.start.Scores
	m := scores.Match
	m.Departed = slices.Clone(m.Departed)
	players := map[string]SavedPlayer{}
	for id, score := range scores.Players {
		players[id] = SavedPlayer{score.progress, ecs.Nobody}
	}
	return Saved{Tick: scores.Tick, Endless: scores.Endless, Match: scores.Rounds, Scores: &m, WinnerID: m.WinnerID}, players
}

// Restore is as in Game.
func (l *Ledger) Restore(s *Saved, players []Player, saved map[string]SavedPlayer, result *wire.Result) error {
	scores := &l.start.Scores
	scores.Tick = s.laterTick()
	scores.Endless = scores.Endless && s.Endless
	scores.Rounds = s.Match
	if scores.Rounds.Phase > ecs.MatchOver { // As in a Referee, a phase that this build does not know is a round.
		scores.Rounds.Phase = ecs.Round
	}
	scores.Match = s.match(&l.start.Settings, result)
	for _, gone := range scores.Match.Departed {
		l.start.Left = append(l.start.Left, gone.Player)
	}
	for _, player := range players {
		scores.Players[player.ID] = PlayerScore{SavedPlayer: saved[player.ID]}
		player.Holds = false
		l.start.Players = append(l.start.Players, Entry{player, !player.Bot})
	}
	return nil
}
