package room

import (
	"math"

	"tronio/ecs"
	"tronio/internal/text"
	"tronio/internal/wire"
)

// Limits of a line of chat, in visible characters and in bytes.
const chatCharacters, chatBytes = 200, 1600

var (
	playerChat = pace{burst: 5, every: 2 * ecs.TickRate}
	// roomChat holds someone who takes a new seat for each burst.
	roomChat = pace{burst: 32, every: ecs.TickRate / 4}
)

func (r *Room) chat(p *player, typed string) *wire.Error {
	line := text.Clean(typed, chatCharacters, chatBytes)
	tick := r.world.Tick
	switch {
	case line != text.Clean(typed, math.MaxInt, math.MaxInt):
		return wire.Errorf(wire.BadMessage, "That text is too long. Keep it to %d characters.", chatCharacters)
	case line == "":
		return wire.Errorf(wire.BadMessage, "There is no text to send.")
	case !p.chat.covers(playerChat, tick) || !r.lobby.chat.covers(roomChat, tick):
		return wire.Errorf(wire.RateLimited, "Too many messages at once. Wait a moment and send it again.")
	}
	p.chat.spend(playerChat, tick)
	r.lobby.chat.spend(roomChat, tick)
	r.Announce(&wire.Chat{Type: wire.TypeChat, ID: p.id, Name: p.name, Color: p.color, Text: line})
	return nil
}

// Announce sends a message to everyone who is connected. Those who still wait for
// their login get it after that.
func (r *Room) Announce(message wire.Message) {
	send := Send{Messages: []wire.Message{message}, Class: Reply}
	for _, v := range r.viewers {
		if v.progress == joining {
			v.held = append(v.held, message)
		} else {
			send.To = append(send.To, v.conn)
		}
	}
	r.out = append(r.out, send)
}
