package feed

import "tronio/internal/wire"

// Send is messages for one or more connections: the same bytes for each, to be
// encoded once and written together.
type Send struct {
	To       []ConnID
	Messages []wire.Message
	Class    Class
}

// Class says what may become of a Send when a connection falls behind.
type Class uint8

const (
	// Reply must be delivered.
	Reply Class = iota
	// Farewell is a Reply after which the connection is closed.
	Farewell
	// Update may be dropped. The owner must then call Stall.
	Update
	// Snapshot may be dropped like an Update, but not for its size.
	Snapshot
)

// Flush returns what to send, in order. The messages share storage with the feed,
// so flush after every tick, and call only Stall and Drained while using them.
func (f *Feed) Flush() []Send {
	out := f.out
	f.out = f.out[:0]
	return out
}

// Stall stops a connection's updates, because it missed one. One that waits for its first has had none.
func (f *Feed) Stall(conn ConnID) {
	if v := f.byConn[conn]; v != nil && v.progress >= live {
		v.progress = stalled
	}
}

// Drained restarts a stalled connection, with a snapshot.
func (f *Feed) Drained(conn ConnID) {
	if v := f.byConn[conn]; v != nil && v.progress == stalled {
		v.progress = behind
	}
}

// Reply sends a message to one connection, at once.
func (f *Feed) Reply(conn ConnID, message wire.Message) {
	f.out = append(f.out, Send{To: []ConnID{conn}, Messages: []wire.Message{message}, Class: Reply})
}

// Tell is Reply, but holds the message back until the viewer has had its login and first snapshot.
func (f *Feed) Tell(conn ConnID, message wire.Message) {
	if v := f.byConn[conn]; v.progress < live {
		v.held = append(v.held, message)
	} else {
		f.Reply(conn, message)
	}
}

// Announce is Tell for every viewer.
func (f *Feed) Announce(message wire.Message) {
	send := Send{Messages: []wire.Message{message}, Class: Reply}
	for _, v := range f.viewers {
		if v.progress < live {
			v.held = append(v.held, message)
		} else {
			send.To = append(send.To, v.Conn)
		}
	}
	f.out = append(f.out, send)
}

// Farewell has a connection closed after a last message.
func (f *Feed) Farewell(conn ConnID, why *wire.Error) {
	f.out = append(f.out, Send{To: []ConnID{conn}, Messages: []wire.Message{why}, Class: Farewell})
}
