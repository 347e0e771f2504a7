// Package local is a room that runs in the client, for one connection and its bots. It is the page's Practice.
package local

import (
	"strconv"
	"time"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

const (
	// code stands where a server's room has its own, which is never this long.
	code = "PRACTICE"
	// MaxCatchUp is the most ticks that are made up for. The rest are dropped, so a tab that
	// was stalled finds its game where it left it.
	MaxCatchUp = 15
	tickMs     = 1000.0 / ecs.TickRate

	player room.ConnID = 1
)

// Room is a replica.Source. Its times are the client's, in milliseconds.
type Room struct {
	room     *room.Room
	now, due float64 // The second is the time of its next tick.
	messages []wire.Message
}

// New returns a room with three bots.
func New(seed uint32, now float64) *Room {
	serial := 0
	next := func() string {
		serial++
		return "practice-" + strconv.FormatUint(uint64(seed), 36) + "-" + strconv.Itoa(serial)
	}
	settings := setup.Default(builtin.Modes())
	settings.Bots = 3
	config := room.Config{Kind: room.Hosted, Code: code, Settings: settings, JSONOnly: true, Seed: uint64(seed), NewID: next, NewToken: next}
	return &Room{room: room.New(config), now: now - tickMs, due: now}
}

// Send takes a request, and returns the refusal of a login. Any other answer comes from Next.
func (r *Room) Send(request wire.Request) *wire.Error {
	switch {
	case request.Kind != wire.KindLogin:
		r.room.Receive(player, request)
	case !r.room.Active():
		return r.room.Join(player, request)
	}
	return nil
}

// SetTime makes the ticks up to a time due.
func (r *Room) SetTime(now float64) {
	r.now = now
	r.due = max(r.due, now-MaxCatchUp*tickMs)
}

// Next implements replica.Source. It runs a tick if one is due, and the room has nothing to say without.
func (r *Room) Next() (messages []wire.Message, more bool) {
	sends := r.room.Flush()
	ticks := len(sends) == 0 && r.due <= r.now
	if ticks {
		r.due += tickMs
		r.room.Tick(time.UnixMilli(int64(r.now)))
		sends = r.room.Flush()
	}
	r.messages = r.messages[:0]
	for _, send := range sends {
		r.messages = append(r.messages, send.Messages...)
	}
	return r.messages, ticks || len(sends) > 0
}
