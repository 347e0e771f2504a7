package relay

import (
	"encoding/binary"
	"encoding/json"

	"tronio/internal/game"
	"tronio/internal/wire"
)

// maxEnds bounds those between two checks, which a server could put off for ever.
const maxEnds = 256

// claim answers a check.
func (f *Follower) claim() {
	state := f.Game.State()
	f.Hash = hashOf(state)
	f.HashTick = f.Game.Now()
	body := binary.LittleEndian.AppendUint64(nil, uint64(f.Hash))
	if f.changed {
		outcome, _ := json.Marshal(game.Outcome{Scores: f.newScores(), Ends: f.ends}) // It has no float.
		body = append(body, outcome...)
	}
	f.ends = nil
	f.changed = false
	f.Latest.Replies = parcels(claimParcel, f.HashTick, body)

	if f.reader.check == settleEntry {
		f.Game.Settle(f.seedOn(f.HashTick))
		f.settled = state
		f.settledTick = f.HashTick
		clear(f.reported)
	}
}

// newScores returns the scores without the players who have only ridden on since their last report.
func (f *Follower) newScores() game.Scores {
	scores := f.Game.Scores()
	for id, score := range scores.Players {
		score.Score.Points = 0
		score.Score.Best = 0
		score.LastActive = 0
		if last, isKnown := f.reported[id]; isKnown && last == score {
			delete(scores.Players, id)
		}
		f.reported[id] = score
	}
	return scores
}

// Answer returns the frames that answer the server's MarkAsk. There are none if the follower does
// not have that state, or if it is too large. The server then asks somebody else.
func (f *Follower) Answer(ask []byte) [][]byte {
	tick, _, _ := wire.CutUint(ask[1:])
	if int64(tick) != f.settledTick || len(f.settled) == 0 || len(f.settled) > MaxState {
		return nil
	}
	return parcels(stateParcel, f.settledTick, f.settled)
}

// observer is a follower as its game sees it. It implements game.Observer.
type observer struct{ *Follower }

func (o observer) Finished(id string, finish game.Finish) {
	o.note(game.End{ID: id, Finish: finish, Points: o.Game.Tally(id).Score.Points})
}

func (o observer) Benched(id string) { o.note(game.End{ID: id, Benched: true}) }

func (o observer) note(end game.End) {
	o.changed = true
	if o.channels.find(end.ID) >= 0 && len(o.ends) < maxEnds {
		o.ends = append(o.ends, end)
	}
}

// Decided and Ended need no note, since the scores show both.
func (observer) Decided(*wire.Result, []string) {}
func (observer) Ended()                         {}
