package room

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/interest"
	"tronio/internal/wire"
)

// summaryTicks is the time between a viewer's leaderboards, and between its checksums.
const summaryTicks = 2 * ecs.TickRate

// Culled reports whether an arena is so large that each viewer sees only part of it.
// Only a drop-in arena of a mode that is Large may be.
func Culled(arenaSize int) bool { return arenaSize > MaxArenaSize }

// culling is what a large arena has besides.
type culling struct {
	*interest.Index
	standings standings
	eventful  []bool // by slot: the latest delta has a spawn, death or effect for it
}

// sight is one viewer's part of a large arena, and the storage of its messages.
type sight struct {
	interest.View
	focus     ecs.Point // where it last looked
	announced wire.Rect // the window that it has been told of

	to       [1]ConnID
	messages []wire.Message
	update   wire.Update
	board    wire.Leaderboard
	stream   *wire.Stream
	frame    wire.Binary
}

// broadcastViews gives each viewer its share of the news. Every rider is described and
// encoded once, however many see it.
func (r *Room) broadcastViews(delta *ecs.Delta) {
	c := r.culling
	c.Update(delta)
	if c.standings.tick == 0 || delta.Tick-c.standings.tick >= summaryTicks {
		r.rank()
	}
	c.eventful = slices.Grow(c.eventful[:0], len(r.riders))[:len(r.riders)]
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
	// The encoder stays on for a viewer that is behind: starting it costs the whole arena.
	r.binary.observe(r.lastBroadcast.news, slices.ContainsFunc(r.viewers, func(v *viewer) bool { return v.binary }))
	for _, v := range r.viewers {
		if v.progress == live {
			r.updateView(v, delta)
		}
	}
}

func (r *Room) updateView(v *viewer, delta *ecs.Delta) {
	s := v.sight
	u := &v.sight.update
	before := v.sight.Window
	r.culling.Look(&s.View, r.focus(v))
	*u = wire.Update{
		Type: wire.TypeUpdate, Time: r.lastBroadcast.update.Time, Tick: delta.Tick, Partial: true,
		Players: u.Players[:0], Items: u.Items[:0], ItemsGone: u.ItemsGone[:0], Effects: u.Effects[:0],
	}
	s.messages = s.messages[:0]
	// Viewers take turns, so that no update carries everybody's summary.
	if (delta.Tick/ecs.TicksPerUpdate+int64(v.conn%summaryTicks))%(summaryTicks/ecs.TicksPerUpdate) == 0 {
		u.Checksum = r.checksumView(&s.View)
		s.messages = append(s.messages, r.leaderboard(v))
	}
	for _, seen := range s.Riders[:s.Known] {
		u.Players = append(u.Players, &r.riders[seen.Slot].lastSent.moving)
		if r.culling.eventful[seen.Slot] {
			r.addEvents(s, seen.Slot, delta)
		}
	}
	for i, effect := range delta.Effects {
		if effect.Slot == ecs.Nobody && s.Window.Has(effect.At) {
			u.Effects = append(u.Effects, r.lastBroadcast.effects[i])
		}
	}
	r.addItems(s, before, delta)
	s.messages = append(s.messages, u)
	// Those who come into view are as this update leaves them, and so come after it.
	for _, seen := range s.Riders[s.Known:] {
		s.messages = append(s.messages, r.describeState(seen.Slot, r.culling.Born(seen.Slot)))
	}
	r.sendView(v, Update)
}

// addEvents relies on the order of broadcastBuffers.news.
func (r *Room) addEvents(s *sight, slot ecs.Slot, delta *ecs.Delta) {
	for i := range delta.Spawns {
		if delta.Spawns[i].Slot == slot {
			s.messages = append(s.messages, r.lastBroadcast.news[i])
		}
	}
	for i := range delta.Deaths {
		if delta.Deaths[i].Slot == slot {
			s.messages = append(s.messages, r.lastBroadcast.news[len(delta.Spawns)+i])
		}
	}
	for i := range delta.Effects {
		if delta.Effects[i].Slot == slot {
			s.update.Effects = append(s.update.Effects, r.lastBroadcast.effects[i])
		}
	}
}

// addItems adds the changes to the tiles that stay in the window, and all that is in new ones.
func (r *Room) addItems(s *sight, before wire.Rect, delta *ecs.Delta) {
	u := &s.update
	for i := range delta.Items {
		if at := delta.Items[i].At; s.Window.Has(at) && before.Has(at) {
			u.Items = append(u.Items, r.lastBroadcast.items[i])
		}
	}
	for i := range delta.ItemsGone {
		if at := delta.ItemsGone[i].At; s.Window.Has(at) && before.Has(at) {
			u.ItemsGone = append(u.ItemsGone, r.lastBroadcast.gone[i])
		}
	}
	for topLeft, bottomRight := range interest.Beyond(s.Window, before) {
		for item := range r.world.ItemsIn(topLeft, bottomRight) {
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
func (r *Room) snapshotView(v *viewer, missed bool) {
	// The update that has just been made for it still uses the old storage.
	s := &sight{focus: v.sight.focus, update: wire.Update{Players: []*wire.Moving{}}}
	v.sight = s
	r.culling.Look(&s.View, r.focus(v))
	s.messages = append(s.messages, r.describeRules(v.binary), r.leaderboard(v))
	for _, seen := range s.Riders {
		s.messages = append(s.messages, r.describeState(seen.Slot, missed && r.culling.Born(seen.Slot)))
	}
	items := &wire.Items{Type: wire.TypeItems, Items: []wire.Item{}}
	for item := range r.world.ItemsIn(s.Window.Corners()) {
		items.Items = append(items.Items, wire.ItemOf(item))
	}
	s.messages = append(s.messages, items)
	if v.binary {
		s.stream = r.binary.encoder.NewStream()
	}
	r.sendView(v, Snapshot)
}

func (r *Room) sendView(v *viewer, class Class) {
	s := v.sight
	s.to[0] = v.conn
	if v.binary {
		s.messages = pack(s.stream, &s.frame, s.messages)
	}
	r.out = append(r.out, Send{To: s.to[:], Messages: s.messages, Class: class})
}

// focus returns the middle of a viewer's window: its own rider, unless that is dead
// and it has asked to follow another. A spectator follows the leader until it asks.
func (r *Room) focus(v *viewer) ecs.Point {
	s := v.sight
	followed := v.player
	riding := func(p *player) bool { return p != nil && p.slot != ecs.Nobody }
	if v.toWatch != "" {
		if i := slices.IndexFunc(r.players, func(p *player) bool { return p.id == v.toWatch }); i >= 0 {
			v.watched = r.players[i]
		}
		v.toWatch = ""
	}
	if riding(followed) && r.world.Rider(followed.slot).Alive {
		v.watched = nil
	} else if !riding(v.watched) && followed.role == spectator {
		v.watched = r.culling.standings.first
	}
	if riding(v.watched) {
		followed = v.watched
	}
	if riding(followed) {
		s.focus = r.world.Rider(followed.slot).Head()
	}
	return s.focus
}
