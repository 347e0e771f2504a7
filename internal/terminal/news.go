package terminal

import (
	"encoding/json"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
)

const (
	feedLength = 6
	maxBursts  = 64
	// How long each kind of line stays in the feed.
	crashTime, noticeTime, chatTime = 3 * time.Second, 6 * time.Second, 20 * time.Second
)

// news is what the server has said that the replica does not keep.
type news struct {
	// online is set from a login until its socket ends.
	online bool
	// logins counts them, and lives the own rider's spawns. The server forgets the aim and
	// whom the player watches at those moments.
	logins, lives int
	id, token     string
	room          *wire.Room        // nil in a drop-in arena
	board         *wire.Leaderboard // nil unless the arena is large
	roundTrip     time.Duration     // 0 until the first pong
	crash         *crash            // the own, until the next life
	feed          []entry           // oldest first
	bursts        []burst           // likewise
}

// crash is a death.
type crash struct {
	wire.Death
	at time.Time
}

// entry is a line of the feed, or a crash, which is worded when the names are at hand.
type entry struct {
	line  line
	crash *crash
	until time.Time
}

// burst is a ring that spreads to a radius, in arena units.
type burst struct {
	centre ecs.Point
	radius float32
	color  color
	at     time.Time
}

// take keeps none of the message's storage. began is the zero of a pong's time.
func (n *news) take(message wire.Message, began time.Time) {
	now := time.Now()
	switch m := message.(type) {
	case *wire.Login:
		if m.Player.ID != n.id {
			if n.crash = nil; n.token != "" {
				n.post(entry{line: say("Your seat had gone, so this is a new one.", gold), until: now.Add(noticeTime)})
			}
		}
		n.online, n.id, n.token, n.room, n.board = true, m.Player.ID, m.Token, nil, nil
		n.logins++
	case *wire.Room:
		n.room = new(*m)
		n.room.Members = slices.Clone(m.Members)
	case *wire.Leaderboard:
		n.board = new(*m)
		n.board.Leaders = slices.Clone(m.Leaders)
	case *wire.Pong:
		n.roundTrip = now.Sub(began) - time.Duration(m.Time*float64(time.Millisecond))
	case *wire.Spawn:
		if m.Player.ID == n.id && !m.Sync {
			n.crash = nil
			n.lives++
		}
	case *wire.Death:
		n.takeDeath(&crash{*m, now})
	case *wire.Update:
		for _, effect := range m.Effects {
			if effect.Radius > 0 {
				n.burst(burst{ecs.Point{X: effect.X, Y: effect.Y}, effect.Radius, gold, now})
			}
		}
	case *wire.Chat:
		n.post(entry{line: line{named(m.Name, m.Color), {": " + sentence(m.Text), white}}, until: now.Add(chatTime)})
	case *wire.Event:
		var text string
		if json.Unmarshal(m.Data, &text) == nil && text != "" {
			n.post(entry{line: say(sentence(text), white), until: now.Add(noticeTime)})
		}
	case *wire.Resuming:
		n.post(entry{line: say("The game has moved to another server. Get ready!", gold), until: now.Add(time.Duration(m.InMs) * time.Millisecond)})
	case *wire.Error:
		if m.Code != wire.NoDatagrams { // the status line shows the path
			n.post(entry{line: say(sentence(m.Message), gold), until: now.Add(noticeTime)})
		}
	}
}

func (n *news) takeDeath(c *crash) {
	n.burst(burst{ecs.Point{X: c.Player.X, Y: c.Player.Y}, 60, parseColor(c.Player.Color), c.at})
	if c.Player.ID == n.id {
		n.crash = c
	} else if c.KillerID == n.id || n.room != nil && n.room.Mode == "party" { // elsewhere riders crash all the time
		n.post(entry{crash: c, until: c.at.Add(crashTime)})
	}
}

func (n *news) post(e entry) {
	now := time.Now()
	n.feed = slices.DeleteFunc(n.feed, func(old entry) bool { return now.After(old.until) })
	n.feed = append(n.feed[max(0, len(n.feed)+1-feedLength):], e)
}

func (n *news) burst(b burst) { n.bursts = append(n.bursts[max(0, len(n.bursts)+1-maxBursts):], b) }

// member returns a seat of the room, or nil.
func (n *news) member(id string) *wire.Member {
	if n.room != nil {
		if i := slices.IndexFunc(n.room.Members, func(m wire.Member) bool { return m.ID == id }); i >= 0 {
			return &n.room.Members[i]
		}
	}
	return nil
}
