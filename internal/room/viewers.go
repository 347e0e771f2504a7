package room

import (
	"slices"

	"tronio/internal/wire"
)

// viewer is a logged-in connection, and how far its copy of the world has got.
type viewer struct {
	conn     ConnID
	player   *player
	progress progress
	held     []wire.Message // for after its first snapshot

	binary, wantsBinary bool

	// For a large arena.
	sight   *sight
	watched *player // whom it follows
	toWatch string  // an ID, which is looked up at most once an update

	wantsResync bool
	resyncAt    int64 // first tick on which it may have another

	stamped bool  // an input with a tick has come since the last pong
	early   int64 // fewest ticks to spare among those
}

type progress uint8

const (
	joining progress = iota // waits for its login and a snapshot
	live                    // gets every update
	stalled                 // missed an update, and is still not reading
	behind                  // missed an update, and waits for a snapshot
)

func (r *Room) addViewer(conn ConnID, p *player, login wire.Request) {
	p.viewer = &viewer{conn: conn, player: p, sight: new(sight)}
	r.chooseCodec(p.viewer, login.Binary)
	r.viewers = append(r.viewers, p.viewer)
	r.byConn[conn] = p.viewer
	if p.role == spectator {
		r.spectators++
	}
}

func (r *Room) removeViewer(v *viewer) {
	r.viewers = slices.DeleteFunc(r.viewers, func(other *viewer) bool { return other == v })
	delete(r.byConn, v.conn)
	v.player.viewer = nil
	if v.player.role == spectator {
		r.spectators--
	}
}

// chooseCodec takes effect with the viewer's next snapshot. Any version but ours means JSON.
func (r *Room) chooseCodec(v *viewer, version int) {
	v.wantsBinary = version == wire.BinaryVersion && !r.config.JSONOnly
}
