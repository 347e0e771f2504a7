package terminal

import (
	"encoding/json"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/bounded"
	"tronio/internal/net/invite"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	feedLength = 6
	// How long each kind of line stays in the feed.
	crashTime, noticeTime, chatTime = 3 * time.Second, 6 * time.Second, 20 * time.Second
)

// news is what the server has said that the replica does not keep.
type news struct {
	// online is set from a login until its socket ends.
	online     bool
	loggedInAt time.Time
	// logins counts them, and lives the own rider's spawns. The server forgets the aim and
	// whom the player watches at those moments.
	logins, lives int
	id, token     string
	catalog       systems.Catalog   // It describes the arena's mode.
	modes         []wire.ModeEntry  // It is nil until a room's server has listed them.
	room          *wire.Room        // It is nil in a drop-in arena.
	board         *wire.Leaderboard // It is nil unless the arena is large.
	roundTrip     time.Duration     // It is 0 until the first pong.
	crash         *crash            // This is the own rider's crash, until its next life.
	feed          []entry           // The oldest line is first.
	bursts        []burst           // The oldest burst is first.

	highScore    *wire.HighScore    // It is nil unless the life that has just ended is among the best.
	announcement entry              // This is the operator's latest.
	invitation   *invite.Invitation // It is nil until the server has given the room's link.
	prompt       *passwordPrompt    // It is nil unless the connection waits for a password.
	moved        bool               // The server has said that it is passing the room on, and there has been no login since.

	roundEnded int64   // After a round, this is the tick of the room's first message that said so.
	lastChat   int64   // This is the number of the latest line of chat that has been shown.
	arenaSize  float32 // It is 0 until the first snapshot of a login.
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
	// subject is the ID of a player whose name goes ahead of the line.
	subject string
}

// take keeps none of the message's storage but a catalog, which is never reused. began is the zero of a pong's time.
func (n *news) take(message wire.Message, began time.Time) {
	now := time.Now()
	switch m := message.(type) {
	case *wire.Login:
		if m.Player.ID != n.id {
			n.crash = nil
			n.highScore = nil
			n.lastChat = 0
			if n.token != "" {
				n.post(entry{line: say("Your seat had gone, so this is a new one.", gold), until: now.Add(noticeTime)})
			}
		}
		n.online = true
		n.loggedInAt = now
		n.moved = false
		n.id = m.Player.ID
		n.token = m.Token
		n.room = nil
		n.board = nil
		n.arenaSize = 0
		n.logins++
	case *wire.Settings:
		n.takeSettings(&m.Rules, now)
	case *wire.Room:
		if n.room == nil || n.room.Phase == wire.PhaseRound || n.room.Phase == wire.PhaseCountdown {
			n.roundEnded = m.Tick
		}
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
			n.highScore = nil
			n.lives++
		}
	case *wire.Death:
		n.takeDeath(&crash{*m, now})
	case *wire.Update:
		for _, effect := range m.Effects {
			n.takeEffect(effect, now)
		}
	case *wire.Chat:
		n.takeChat(m, now)
	case *wire.ChatHistory:
		for _, chat := range m.Lines {
			if chat.Number > n.lastChat {
				n.takeChat(&chat, now)
			}
		}
	case *wire.Notice:
		if m.Code == wire.NoticeAnnouncement {
			n.takeAnnouncement(m.Text, now)
		} else {
			n.post(entry{line: say(sentence(m.Text), gold), until: now.Add(noticeTime)})
		}
	case *wire.HighScore:
		n.highScore = new(*m)
	case *wire.Event:
		var text string
		if json.Unmarshal(m.Data, &text) == nil && text != "" {
			n.post(entry{line: say(sentence(text), white), until: now.Add(noticeTime)})
		}
	case *wire.Moved:
		n.moved = true
	case *wire.Resuming:
		n.post(entry{line: say("The game goes on from where it stopped. Get ready!", gold), until: now.Add(time.Duration(m.InMs) * time.Millisecond)})
	case *wire.Error:
		// The status line shows the path, and the prompt asks for a password.
		if m.Code != wire.NoDatagrams && m.Code != wire.PasswordNeeded {
			n.post(entry{line: say(paragraph(m.Message), gold), until: now.Add(noticeTime)})
		}
	}
}

// takeSettings tells of an arena that changes its size in mid-play.
func (n *news) takeSettings(rules *wire.Rules, now time.Time) {
	midPlay := n.arenaSize != 0 && !rules.Catalog.Rounds && (n.room == nil || n.room.Phase == wire.PhaseRound)
	if midPlay && rules.ArenaSize > n.arenaSize {
		n.post(entry{line: say("The arena has grown.", gold), until: now.Add(crashTime)})
	} else if midPlay && rules.ArenaSize < n.arenaSize {
		n.post(entry{line: say("The arena has shrunk.", gold), until: now.Add(crashTime)})
	}
	n.arenaSize = rules.ArenaSize
	n.catalog = rules.Catalog
}

func (n *news) takeChat(m *wire.Chat, now time.Time) {
	n.lastChat = m.Number
	n.post(entry{line: line{named(m.Name, m.Color), {": " + sentence(m.Text), white}}, until: now.Add(chatTime)})
}

func (n *news) takeDeath(c *crash) {
	centre := ecs.Point{X: c.Player.X, Y: c.Player.Y}
	n.addBurst(burst{centre: centre, radius: crashRadius, color: parseColor(c.Player.Color), at: c.at, lasts: crashBurstTime})

	// Where the dead return, riders crash too often for each crash to be news.
	isFinal := n.catalog.Rounds && !n.catalog.Comeback
	if c.Player.ID == n.id {
		n.crash = c
	} else if c.KillerID == n.id || isFinal {
		n.post(entry{crash: c, until: c.at.Add(crashTime)})
	}
}

func (n *news) post(e entry) {
	now := time.Now()
	n.feed = slices.DeleteFunc(n.feed, func(old entry) bool { return now.After(old.until) })
	n.feed = bounded.Append(n.feed, e, feedLength)
}

// member returns a seat of the room, or nil.
func (n *news) member(id string) *wire.Member {
	if n.room != nil {
		if i := slices.IndexFunc(n.room.Members, func(m wire.Member) bool { return m.ID == id }); i >= 0 {
			return &n.room.Members[i]
		}
	}
	return nil
}
