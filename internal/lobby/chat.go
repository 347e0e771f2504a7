package lobby

import (
	"math"
	"slices"

	"tronio/ecs"
	"tronio/internal/bounded"
	"tronio/internal/text"
	"tronio/internal/wire"
)

const (
	// Limits of a line of chat, in visible characters and in bytes.
	chatCharacters, chatBytes = 200, 1600
	// keptLines is how many a room remembers for those who come back.
	keptLines = 20
	// newcomerTicks is how long a person counts as new.
	newcomerTicks = 15 * ecs.TickRate
)

var (
	personChat = pace{burst: 5, every: 2 * ecs.TickRate}
	// newcomerChat is shared by all who are new. It holds somebody who makes up a device for each
	// burst, and costs those who were there before nothing.
	newcomerChat = pace{burst: 20, every: ecs.TickRate / 2}
)

// chat is what has been said.
type chat struct {
	Lines []wire.Chat `json:"lines,omitempty"`
	Count int64       `json:"count"`

	newcomers allowance
}

func (l *Lobby) say(p *Player, request *wire.Request) *wire.Error {
	said := text.Clean(request.Text, chatCharacters, chatBytes)
	now := l.room.Now()
	person := p.Guest.person
	isNew := now-person.cameAt < newcomerTicks && p.Guest != l.host.acting
	switch {
	case said != text.Clean(request.Text, math.MaxInt, math.MaxInt):
		return wire.Errorf(wire.BadMessage, "That text is too long. Keep it to %d characters.", chatCharacters)
	case said == "":
		return wire.Errorf(wire.BadMessage, "There is no text to send.")
	case !person.chat.covers(personChat, now) || isNew && !l.chat.newcomers.take(newcomerChat, now):
		return wire.Errorf(wire.RateLimited, "Too many messages at once. Wait a moment and send it again.")
	}
	person.chat.spend(personChat, now)

	c := &l.chat
	c.Count++
	line := wire.Chat{Type: wire.TypeChat, ID: p.ID, Name: p.Name, Color: p.ShownColor(), Text: said, Person: person.Tag, Number: c.Count}
	c.Lines = bounded.Append(c.Lines, line, keptLines)
	l.room.Announce(&line)
	return nil
}

// History returns the latest lines that a guest, or its device, was there for. It is nil if there are none.
func (l *Lobby) History(g *Guest) *wire.ChatHistory {
	first := slices.IndexFunc(l.chat.Lines, func(line wire.Chat) bool { return line.Number >= g.firstLine })
	if first < 0 {
		return nil
	}
	return &wire.ChatHistory{Type: wire.TypeChatHistory, Lines: slices.Clone(l.chat.Lines[first:])}
}
