package feed

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// Viewer is a connection that has logged in.
type Viewer struct {
	Conn ConnID
	// PlayerID is the login's own, whose rider the view of a large arena follows.
	PlayerID  string
	Spectator bool
}

// viewer is a Viewer, and how far its copy of the world has got.
type viewer struct {
	Viewer
	progress progress
	held     []wire.Message // These are for after its first snapshot.

	codec, wantsCodec codec

	// For a large arena.
	sight   *sight
	watched string // This is the ID of the player whom it follows.

	wantsResync bool
	resyncAt    int64 // This is the first tick on which it may have another.
}

type progress uint8

const (
	joining progress = iota // It waits for the answer to its login.
	greeted                 // It waits for its first snapshot.
	live                    // It gets every update.
	stalled                 // It has missed an update, and is still not reading.
	behind                  // It has missed an update, and waits for a snapshot.
)

// Add takes a viewer, with the version of the binary codec that it asks for. It is sent only
// replies until Greet.
func (f *Feed) Add(who Viewer, binary int) {
	v := &viewer{Viewer: who, sight: new(sight)}
	f.chooseCodec(v, binary)
	f.viewers = append(f.viewers, v)
	f.byConn[v.Conn] = v
}

// Greet answers a viewer's login. Call it right before ServeSnapshots.
func (f *Feed) Greet(conn ConnID, messages ...wire.Message) {
	if len(messages) > 0 {
		f.out = append(f.out, Send{To: []ConnID{conn}, Messages: messages, Class: Reply})
	}
	f.byConn[conn].progress = greeted
}

// Remove forgets a viewer.
func (f *Feed) Remove(conn ConnID) {
	f.viewers = slices.DeleteFunc(f.viewers, func(v *viewer) bool { return v.Conn == conn })
	delete(f.byConn, conn)
}

// Longest returns the connection that logged in first, or 0 if there is none.
func (f *Feed) Longest() ConnID {
	if len(f.viewers) == 0 {
		return 0
	}
	return f.viewers[0].Conn
}

// Live reports whether a viewer has been told of the latest update.
func (f *Feed) Live(conn ConnID) bool { return f.byConn[conn].progress == live }

// Receive handles a viewer's request for a resync, a codec, or a player to watch.
func (f *Feed) Receive(conn ConnID, request *wire.Request) {
	v := f.byConn[conn]
	switch request.Kind {
	case wire.KindResync:
		v.wantsResync = true
	case wire.KindWire:
		f.chooseCodec(v, request.Binary)
		v.wantsResync = true
	case wire.KindWatch:
		if f.arena.SlotOf(request.Target) != ecs.Nobody {
			v.watched = request.Target
		}
	}
}

// chooseCodec takes effect with the viewer's next snapshot. Any version but ours means JSON.
func (f *Feed) chooseCodec(v *viewer, version int) {
	v.wantsCodec = asJSON
	if version == wire.BinaryVersion && !f.jsonOnly {
		v.wantsCodec = asBinary
	}
}

// SetLanes has a viewer sent the arena as wire.LaneFrames, or else as JSON, from a snapshot on.
func (f *Feed) SetLanes(conn ConnID, on bool) {
	v := f.byConn[conn]
	if v == nil {
		return
	}
	v.wantsResync = true
	v.wantsCodec = asJSON
	if on {
		v.wantsCodec = asLanes
	}
}
