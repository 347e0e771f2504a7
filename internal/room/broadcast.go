package room

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

// broadcastBuffers is the storage of the latest broadcast, which the next one reuses.
type broadcastBuffers struct {
	audience [2][]ConnID    // for JSON, and for the binary codec
	news     []wire.Message // spawns, deaths and then the update
	messages [2][]wire.Message
	update   wire.Update
	segments []float32
	items    []wire.Item
	gone     []uint32
	effects  []wire.Effect
	room     wire.Room

	rulesChanged bool // The world has been replaced since that broadcast.
}

// riderBuffers is one rider's part of broadcastBuffers.
type riderBuffers struct {
	moving  wire.Moving
	powers  wire.Powers
	tail    wire.Tail
	open    ecs.Point // where clients have the open wall starting
	removed []int32
}

// broadcast turns a delta into messages for every viewer that is up to date.
func (r *Room) broadcast(delta *ecs.Delta) {
	t := &r.lastBroadcast
	t.news = t.news[:0]
	for _, spawn := range delta.Spawns {
		t.news = append(t.news, r.describeSpawn(spawn))
	}
	for _, death := range delta.Deaths {
		t.news = append(t.news, r.describeDeath(death))
	}
	t.news = append(t.news, r.describeUpdate(delta))
	if r.culling != nil {
		r.broadcastViews(delta)
	} else {
		r.broadcastWhole(delta)
	}
}

// broadcastWhole sends the same bytes to all who use the same codec.
func (r *Room) broadcastWhole(delta *ecs.Delta) {
	t := &r.lastBroadcast
	if delta.Tick%ecs.TickRate == 0 {
		t.update.Checksum = r.checksumWhole()
	}
	t.audience = [2][]ConnID{t.audience[0][:0], t.audience[1][:0]}
	for _, v := range r.viewers {
		if v.progress == live {
			t.audience[codecOf(v.binary)] = append(t.audience[codecOf(v.binary)], v.conn)
		}
	}
	roomChanged := r.config.Kind != DropIn && (r.refreshRoomMessage() || t.rulesChanged)
	for _, binary := range [2]bool{false, true} {
		to := t.audience[codecOf(binary)]
		messages := t.messages[codecOf(binary)][:0]
		// All riders of a new world spawn in its first delta, which makes this a snapshot.
		if t.rulesChanged {
			messages = append(messages, r.describeRules(binary))
		}
		if roomChanged {
			messages = append(messages, &t.room)
		}
		messages = append(messages, t.news...)
		if binary {
			messages = r.binary.broadcast(messages, len(to) > 0)
		}
		t.messages[codecOf(binary)] = messages
		if len(to) > 0 {
			r.out = append(r.out, Send{To: to, Messages: messages, Class: Update})
		}
	}
	t.rulesChanged = false
}

func codecOf(binary bool) int {
	if binary {
		return 1
	}
	return 0
}
