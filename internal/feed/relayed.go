package feed

import (
	"tronio/internal/game"
	"tronio/internal/wire"
)

// In a relay room a feed has no arena to describe. It only keeps track of who is up to date, and passes on
// what package relay gives it.

// SetArena has the feed follow another game, or none for a relay room. Every viewer starts again.
func (f *Feed) SetArena(arena *game.Arena) {
	f.arena = arena
	f.world = nil
	f.culling = nil
	f.binary = binaryCodec{}
	f.Restart()
	if arena != nil {
		f.follow()
	}
}

// Restart has all who are up to date wait for a snapshot.
func (f *Feed) Restart() {
	for _, v := range f.viewers {
		if v.progress == live {
			v.progress = behind
		}
	}
}

// Waiting returns the viewers who are ready for a snapshot, and get nothing until then.
func (f *Feed) Waiting() (conns []ConnID) {
	for _, v := range f.viewers {
		if v.progress == greeted || v.progress == behind {
			conns = append(conns, v.Conn)
		}
	}
	return conns
}

// TakeRoom returns the latest room message, and whether it has changed since the last call.
func (f *Feed) TakeRoom() (room *wire.Room, changed bool) {
	changed = f.roomChanged
	f.roomChanged = false
	return f.room, changed
}

// Room returns the latest room message.
func (f *Feed) Room() *wire.Room { return f.room }

// Relay sends an update to all who are up to date.
func (f *Feed) Relay(messages []wire.Message) {
	audience := f.last.audience[asJSON][:0]
	for _, v := range f.viewers {
		if v.progress == live {
			audience = append(audience, v.Conn)
		}
	}
	f.last.audience[asJSON] = audience
	f.out = append(f.out, Send{To: audience, Messages: messages, Class: Update})
}

// TellOthers is Tell for all who get no updates.
func (f *Feed) TellOthers(message wire.Message) {
	for _, v := range f.viewers {
		if v.progress != live {
			f.Tell(v.Conn, message)
		}
	}
}

// Start sends some viewers what stands for a snapshot. They get every update from then on.
func (f *Feed) Start(to []ConnID, messages []wire.Message) {
	f.out = append(f.out, Send{To: to, Messages: messages, Class: Snapshot})
	for _, conn := range to {
		v := f.byConn[conn]
		if len(v.held) > 0 {
			f.out = append(f.out, Send{To: []ConnID{conn}, Messages: v.held, Class: Reply})
			v.held = nil
		}
		v.progress = live
	}
}
