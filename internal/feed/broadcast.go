package feed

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

// Broadcast turns a delta into messages for every viewer that is up to date. It must see every one.
func (f *Feed) Broadcast(delta *ecs.Delta) {
	f.follow()
	t := &f.last
	t.news = t.news[:0]
	for _, spawn := range delta.Spawns {
		t.news = append(t.news, f.describeSpawn(spawn))
	}
	for _, death := range delta.Deaths {
		t.news = append(t.news, f.describeDeath(death))
	}
	t.news = append(t.news, f.describeUpdate(delta))
	if f.culling != nil {
		f.broadcastViews(delta)
	} else {
		f.broadcastWhole(delta)
	}
	f.followSize()
}

// BroadcastRoom sends a room message that has changed, while there are no deltas to send it with.
func (f *Feed) BroadcastRoom() {
	for _, v := range f.viewers {
		if f.roomChanged && v.progress == live {
			f.Reply(v.Conn, f.room)
		}
	}
	f.roomChanged = false
}

// broadcastWhole sends the same bytes to all who use the same codec.
func (f *Feed) broadcastWhole(delta *ecs.Delta) {
	t := &f.last
	if delta.Tick%ecs.TickRate == 0 {
		t.update.Checksum = f.checksumWhole()
	}
	t.audience = [2][]ConnID{t.audience[0][:0], t.audience[1][:0]}
	for _, v := range f.viewers {
		if v.progress == live {
			t.audience[codecOf(v.binary)] = append(t.audience[codecOf(v.binary)], v.Conn)
		}
	}
	tellsRoom := f.room != nil && (f.roomChanged || t.rulesChanged)
	for _, binary := range [2]bool{false, true} {
		to := t.audience[codecOf(binary)]
		messages := t.messages[codecOf(binary)][:0]
		// All riders of a new world spawn in its first delta, which makes this a snapshot.
		if t.rulesChanged {
			messages = append(messages, f.describeRules(binary))
		}
		if tellsRoom {
			messages = append(messages, f.room)
		}
		messages = append(messages, t.news...)
		if binary {
			messages = f.binary.broadcast(messages, len(to) > 0)
		}
		t.messages[codecOf(binary)] = messages
		if len(to) > 0 {
			f.out = append(f.out, Send{To: to, Messages: messages, Class: Update})
		}
	}
	t.rulesChanged = false
	f.roomChanged = false
}

func codecOf(binary bool) int {
	if binary {
		return 1
	}
	return 0
}
