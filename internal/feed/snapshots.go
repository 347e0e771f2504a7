package feed

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// ServeSnapshots must run right after an update, when every finished wall has been in
// one. So a snapshot and the updates after it hold each wall exactly once.
func (f *Feed) ServeSnapshots(delta *ecs.Delta) {
	var missed, asked [codecs][]ConnID
	var afterwards []Send
	for _, v := range f.viewers {
		group := &missed
		switch {
		case v.progress == greeted:
			if len(v.held) > 0 {
				afterwards = append(afterwards, Send{To: []ConnID{v.Conn}, Messages: v.held, Class: Reply})
				v.held = nil
			}
		case v.progress == behind:
			f.resyncs++
		case v.progress == live && v.wantsResync && delta.Tick >= v.resyncAt:
			v.resyncAt = delta.Tick + ecs.TickRate
			group = &asked
			f.resyncs++
		default:
			continue
		}
		v.progress = live
		v.wantsResync = false
		v.codec = v.wantsCodec
		if v.codec != asJSON {
			f.startBinary()
		}
		if f.culling != nil {
			f.snapshotView(v, group == &missed)
		} else {
			group[v.codec] = append(group[v.codec], v.Conn)
		}
	}
	// However many ask, an update costs at most two snapshots of the whole for each codec.
	for c := range codecs {
		f.snapshotWhole(missed[c], c, delta.Spawns)
		f.snapshotWhole(asked[c], c, nil)
	}
	f.out = append(f.out, afterwards...)
}

// snapshotWhole sends the settings and every rider. Those in untold began a life that
// these connections have not heard of.
func (f *Feed) snapshotWhole(to []ConnID, c codec, untold []ecs.Spawn) {
	if len(to) == 0 {
		return
	}
	messages := []wire.Message{f.describeRules(c == asBinary)}
	if f.room != nil {
		messages = append(messages, f.room)
	}
	for rider := range f.world.Riders() {
		newLife := slices.ContainsFunc(untold, func(s ecs.Spawn) bool { return s.Slot == rider.Slot })
		messages = append(messages, f.describeState(rider.Slot, newLife))
	}
	if f.world.ItemCount() > 0 {
		all := &wire.Items{Type: wire.TypeItems}
		for _, item := range f.world.Items() {
			all.Items = append(all.Items, wire.ItemOf(item))
		}
		messages = append(messages, all)
	}
	messages = f.binary.pack(c, &f.binary.whole, new(frames), messages)
	f.out = append(f.out, Send{To: to, Messages: messages, Class: Snapshot})
}
