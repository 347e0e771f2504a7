package feed

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/feed/interest"
	"tronio/internal/wire"
)

// summaryTicks is the time between a viewer's leaderboards, and between its checksums.
const summaryTicks = 2 * ecs.TickRate

// culling is what a large arena has besides.
type culling struct {
	*interest.Index
	ranking  ranking
	eventful []bool    // by slot: the latest delta has a spawn, death or effect for it
	inView   []bool    // by slot: some viewer knows the rider, so its buffers and the encoder are up to date
	seen     ecs.Delta // This is the latest delta, less the riders who are not in view.
}

// sight is one viewer's part of a large arena, and the storage of its messages.
type sight struct {
	interest.View
	focus     ecs.Point // where it last looked
	before    wire.Rect // the window of the update before
	announced wire.Rect // the window that it has been told of

	to       [1]ConnID
	messages []wire.Message
	update   wire.Update
	board    wire.Leaderboard
	streams  streams
	frames   frames
}

// broadcastViews gives each viewer its share of the news. A rider is described and
// encoded once, however many see it.
func (f *Feed) broadcastViews(delta *ecs.Delta) {
	c := f.culling
	c.eventful = slices.Grow(c.eventful[:0], f.arena.Slots())[:f.arena.Slots()]
	clear(c.eventful)
	for _, spawn := range delta.Spawns {
		c.eventful[spawn.Slot] = true
	}
	for _, death := range delta.Deaths {
		c.eventful[death.Slot] = true
	}
	for _, effect := range delta.Effects {
		if effect.Slot != ecs.Nobody {
			c.eventful[effect.Slot] = true
		}
	}
	// The encoder stays on for a viewer that is behind, which will soon need it again.
	f.binary.observe(f.last.news, slices.ContainsFunc(f.viewers, func(v *viewer) bool { return v.codec != asJSON }))
	for _, v := range f.viewers {
		if v.progress == live {
			f.updateView(v, delta)
		}
	}
}

func (f *Feed) updateView(v *viewer, delta *ecs.Delta) {
	s := v.sight
	u := &v.sight.update
	*u = wire.Update{
		Type: wire.TypeUpdate, Time: f.last.update.Time, Tick: delta.Tick, Partial: true,
		Players: u.Players[:0], Items: u.Items[:0], ItemsGone: u.ItemsGone[:0], Effects: u.Effects[:0],
	}
	s.messages = s.messages[:0]
	// Viewers take turns, so that no update carries everybody's summary.
	if (delta.Tick/ecs.TicksPerUpdate+int64(v.Conn%summaryTicks))%(summaryTicks/ecs.TicksPerUpdate) == 0 {
		u.Checksum = f.checksumView(&s.View)
		s.messages = append(s.messages, f.leaderboard(v))
	}
	for _, seen := range s.Riders[:s.Known] {
		u.Players = append(u.Players, &f.sent[seen.Slot].moving)
		if f.culling.eventful[seen.Slot] {
			f.addEvents(s, seen.Slot, delta)
		}
	}
	for i, effect := range delta.Effects {
		if effect.Slot == ecs.Nobody && s.Window.Has(effect.At) {
			u.Effects = append(u.Effects, f.last.effects[i])
		}
	}
	f.addItems(s, s.before, delta)
	s.messages = append(s.messages, u)
	// Those who come into view are as this update leaves them, and so come after it.
	for _, seen := range s.Riders[s.Known:] {
		s.messages = append(s.messages, f.introduce(seen.Slot, f.culling.Born(seen.Slot)))
	}
	f.sendView(v, Update)
}

// addEvents relies on the order of broadcastBuffers.news.
func (f *Feed) addEvents(s *sight, slot ecs.Slot, delta *ecs.Delta) {
	for i := range delta.Spawns {
		if delta.Spawns[i].Slot == slot {
			s.messages = append(s.messages, f.last.news[i])
		}
	}
	for i := range delta.Deaths {
		if delta.Deaths[i].Slot == slot {
			s.messages = append(s.messages, f.last.news[len(delta.Spawns)+i])
		}
	}
	for i := range delta.Effects {
		if delta.Effects[i].Slot == slot {
			s.update.Effects = append(s.update.Effects, f.last.effects[i])
		}
	}
}

// addItems adds the changes to the tiles that stay in the window, and all that is in new ones.
func (f *Feed) addItems(s *sight, before wire.Rect, delta *ecs.Delta) {
	u := &s.update
	for i := range delta.Items {
		if at := delta.Items[i].At; s.Window.Has(at) && before.Has(at) {
			u.Items = append(u.Items, f.last.items[i])
		}
	}
	for i := range delta.ItemsGone {
		if at := delta.ItemsGone[i].At; s.Window.Has(at) && before.Has(at) {
			u.ItemsGone = append(u.ItemsGone, f.last.gone[i])
		}
	}
	for topLeft, bottomRight := range interest.Beyond(s.Window, before) {
		for item := range f.world.ItemsIn(topLeft, bottomRight) {
			u.Items = append(u.Items, wire.ItemOf(item))
		}
	}
	if s.announced != s.Window {
		s.announced = s.Window
		u.View = &s.announced
	}
}

// snapshotView starts a viewer afresh. If it missed the latest update, the lives that
// began in it are news.
func (f *Feed) snapshotView(v *viewer, missed bool) {
	// The update that has just been made for it still uses the old storage.
	s := &sight{focus: v.sight.focus, update: wire.Update{Players: []*wire.Moving{}}}
	v.sight = s
	f.culling.Look(&s.View, f.focus(v))
	s.messages = append(s.messages, f.describeRules(v.codec == asBinary), f.leaderboard(v))
	for _, seen := range s.Riders {
		s.messages = append(s.messages, f.introduce(seen.Slot, missed && f.culling.Born(seen.Slot)))
	}
	items := &wire.Items{Type: wire.TypeItems, Items: []wire.Item{}}
	for item := range f.world.ItemsIn(s.Window.Corners()) {
		items.Items = append(items.Items, wire.ItemOf(item))
	}
	s.messages = append(s.messages, items)
	f.sendView(v, Snapshot)
}

func (f *Feed) sendView(v *viewer, class Class) {
	s := v.sight
	s.to[0] = v.Conn
	s.messages = f.binary.pack(v.codec, &s.streams, &s.frames, s.messages)
	f.out = append(f.out, Send{To: s.to[:], Messages: s.messages, Class: class})
}

// focus returns the middle of a viewer's window: its own rider, unless that is dead
// and it has asked to follow another. A spectator follows the leader until it asks.
func (f *Feed) focus(v *viewer) ecs.Point {
	s := v.sight
	followed := f.arena.SlotOf(v.PlayerID)
	leaders := f.culling.ranking.leaders
	if followed != ecs.Nobody && f.world.Rider(followed).Alive {
		v.watched = ""
	} else if v.Spectator && f.arena.SlotOf(v.watched) == ecs.Nobody && len(leaders) > 0 {
		v.watched = leaders[0].ID
	}
	if watched := f.arena.SlotOf(v.watched); watched != ecs.Nobody {
		followed = watched
	}
	if followed != ecs.Nobody {
		s.focus = f.world.Rider(followed).Head()
	}
	return s.focus
}
