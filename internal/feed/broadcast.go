package feed

import (
	"tronio/ecs"
	"tronio/internal/wire"
)

// broadcastBuffers is the storage of the latest broadcast, which the next one reuses.
type broadcastBuffers struct {
	audience [codecs][]ConnID
	news     []wire.Message // spawns, deaths and then the update
	messages [codecs][]wire.Message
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
	if f.culling != nil {
		delta = f.look(delta)
	}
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
	for c := range codecs {
		t.audience[c] = t.audience[c][:0]
	}
	for _, v := range f.viewers {
		if v.progress == live {
			t.audience[v.codec] = append(t.audience[v.codec], v.Conn)
		}
	}

	encoding := len(t.audience[asBinary])+len(t.audience[asLanes]) > 0
	if t.rulesChanged && encoding {
		f.binary.encoder.Observe(f.describeRules(true))
	}
	f.binary.observe(t.news, encoding)

	tellsRoom := f.room != nil && (f.roomChanged || t.rulesChanged)
	for c := range codecs {
		if len(t.audience[c]) == 0 {
			f.binary.whole.stop(c)
			continue
		}
		messages := t.messages[c][:0]
		// All riders of a new world spawn in its first delta, which makes this a snapshot.
		if t.rulesChanged {
			messages = append(messages, f.describeRules(c == asBinary))
		}
		if tellsRoom {
			messages = append(messages, f.room)
		}
		messages = append(messages, t.news...)
		t.messages[c] = f.binary.pack(c, &f.binary.whole, &f.binary.frames, messages)
		f.out = append(f.out, Send{To: t.audience[c], Messages: t.messages[c], Class: Update})
	}
	t.rulesChanged = false
	f.roomChanged = false
}
