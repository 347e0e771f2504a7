package room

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

// Flush returns what to send, in order. The messages share storage with the room,
// so flush after every Tick, and call only Stall and Drained while using them.
func (r *Room) Flush() []Send {
	out := r.out
	r.out = r.out[:0]
	return out
}

// Stall stops a connection's updates, because it missed one. One that is still joining has had none.
func (r *Room) Stall(conn ConnID) {
	if v := r.byConn[conn]; v != nil && v.progress != joining {
		v.progress = stalled
	}
}

// Drained restarts a stalled connection, with a snapshot.
func (r *Room) Drained(conn ConnID) {
	if v := r.byConn[conn]; v != nil && v.progress == stalled {
		v.progress = behind
	}
}

func (r *Room) reply(conn ConnID, message wire.Message) { r.tell(conn, message, Reply) }

func (r *Room) tell(conn ConnID, message wire.Message, class Class) {
	r.out = append(r.out, Send{To: []ConnID{conn}, Messages: []wire.Message{message}, Class: class})
}
