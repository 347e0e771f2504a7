package room

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// serveSnapshots runs right after an update, when every finished wall has been in
// one. So a snapshot and the updates after it hold each wall exactly once.
func (r *Room) serveSnapshots(delta *ecs.Delta) {
	var missed, asked [2][]ConnID // by codec
	var afterwards []Send
	for _, v := range r.viewers {
		p := v.player
		group := &missed
		switch {
		case v.progress == joining && p.wantsRider && p.slot == ecs.Nobody:
			continue // it came in mid-delta, and spawns in the next
		case v.progress == joining && r.flow.next == toLobby:
			continue // this world is about to go
		case v.progress == joining:
			r.reply(v.conn, &wire.Login{Type: wire.TypeLogin, Player: r.full(p), Token: p.token})
			if p.idle {
				v.held = append(v.held, idleError())
			}
			if len(v.held) > 0 {
				afterwards = append(afterwards, Send{To: []ConnID{v.conn}, Messages: v.held, Class: Reply})
				v.held = nil
			}
		case v.progress == behind:
			r.resyncs++
		case v.progress == live && v.wantsResync && delta.Tick >= v.resyncAt:
			v.resyncAt = delta.Tick + ecs.TickRate
			group = &asked
			r.resyncs++
		default:
			continue
		}
		v.progress = live
		v.wantsResync = false
		v.binary = v.wantsBinary
		if v.binary {
			r.startBinary()
		}
		if r.culling != nil {
			r.snapshotView(v, group == &missed)
		} else {
			group[codecOf(v.binary)] = append(group[codecOf(v.binary)], v.conn)
		}
	}
	// However many ask, an update costs at most two snapshots of the whole for each codec.
	for _, binary := range [2]bool{false, true} {
		r.snapshotWhole(missed[codecOf(binary)], binary, delta.Spawns)
		r.snapshotWhole(asked[codecOf(binary)], binary, nil)
	}
	r.out = append(r.out, afterwards...)
}

// snapshotWhole sends the settings and every rider. Those in untold began a life that
// these connections have not heard of.
func (r *Room) snapshotWhole(to []ConnID, binary bool, untold []ecs.Spawn) {
	if len(to) == 0 {
		return
	}
	messages := []wire.Message{r.describeRules(binary)}
	if r.config.Kind != DropIn {
		messages = append(messages, &r.lastBroadcast.room)
	}
	for rider := range r.world.Riders() {
		newLife := slices.ContainsFunc(untold, func(s ecs.Spawn) bool { return s.Slot == rider.Slot })
		messages = append(messages, r.describeState(rider.Slot, newLife))
	}
	if r.world.ItemCount() > 0 {
		all := &wire.Items{Type: wire.TypeItems}
		for _, item := range r.world.Items() {
			all.Items = append(all.Items, wire.ItemOf(item))
		}
		messages = append(messages, all)
	}
	if binary {
		messages = pack(r.binary.whole, new(wire.Binary), messages)
	}
	r.out = append(r.out, Send{To: to, Messages: messages, Class: Snapshot})
}
