package room

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// viewer is a logged-in connection, and how far its copy of the world has got.
type viewer struct {
	conn   ConnID
	player *player
	feed   feed
	held   []wire.Message // for after its first snapshot

	wantsResync bool
	resyncAt    int64 // first tick on which it may have another

	stamped bool  // an input with a tick has come since the last pong
	early   int64 // fewest ticks to spare among those
}

type feed uint8

const (
	joining feed = iota // waits for its login and a snapshot
	live                // gets every update
	stalled             // missed an update, and is still not reading
	behind              // missed an update, and waits for a snapshot
)

func (r *Room) addViewer(conn ConnID, p *player) {
	p.viewer = &viewer{conn: conn, player: p}
	r.viewers, r.byConn[conn] = append(r.viewers, p.viewer), p.viewer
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

// serveSnapshots runs right after an update, when every finished wall has been in
// one. So a snapshot and the updates after it hold each wall exactly once.
func (r *Room) serveSnapshots(delta *ecs.Delta) {
	var missed, asked []ConnID
	var afterwards []Send
	for _, v := range r.viewers {
		p := v.player
		switch {
		case v.feed == joining && p.wantsRider && p.slot == ecs.Nobody:
			continue // it came in mid-delta, and spawns in the next
		case v.feed == joining && r.flow.next == toLobby:
			continue // this world is about to go
		case v.feed == joining:
			r.reply(v.conn, &wire.Login{Type: wire.TypeLogin, Player: r.full(p), Token: p.token})
			if p.idle {
				v.held = append(v.held, idleError())
			}
			if len(v.held) > 0 {
				afterwards, v.held = append(afterwards, Send{To: []ConnID{v.conn}, Messages: v.held, Class: Reply}), nil
			}
			missed = append(missed, v.conn)
		case v.feed == behind:
			missed = append(missed, v.conn)
		case v.feed == live && v.wantsResync && delta.Tick >= v.resyncAt:
			v.resyncAt = delta.Tick + ecs.TickRate
			asked = append(asked, v.conn)
		default:
			continue
		}
		if v.feed != joining {
			r.resyncs++
		}
		v.feed, v.wantsResync = live, false
	}
	// However many ask, an update costs at most two snapshots.
	r.snapshot(missed, delta.Spawns)
	r.snapshot(asked, nil)
	r.out = append(r.out, afterwards...)
}

// snapshot sends the settings and every rider. Those in untold began a life that
// these connections have not heard of.
func (r *Room) snapshot(to []ConnID, untold []ecs.Spawn) {
	if len(to) == 0 {
		return
	}
	messages := []wire.Message{r.describeRules()}
	if r.config.Kind != DropIn {
		messages = append(messages, &r.told.room)
	}
	for rider := range r.world.Riders() {
		isNew := slices.ContainsFunc(untold, func(s ecs.Spawn) bool { return s.Slot == rider.Slot })
		messages = append(messages, &wire.Spawn{
			Type: wire.TypeSpawn, Tick: r.world.Tick, Player: r.full(r.riders[rider.Slot]), Sync: !isNew,
		})
	}
	if r.world.ItemCount() > 0 {
		messages = append(messages, &wire.Items{Type: wire.TypeItems, Items: appendItems(nil, r.world.Items())})
	}
	r.out = append(r.out, Send{To: to, Messages: messages, Class: Snapshot})
}
