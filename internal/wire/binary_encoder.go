package wire

import (
	"maps"

	"tronio/ecs"
)

// Encoder does the part of the binary codec's work that all clients of an arena share:
// it keeps each rider's track, and makes its record for each update. A Stream puts
// those together for some clients. The zero value is ready.
type Encoder struct {
	rules  Rules
	tick   int64
	edge   ecs.Edge
	tracks map[string]*track // The key is a player's ID.

	stamps uint64 // This is the latest value given to track.listed.
	values writer
}

// Observe takes the arena's messages, whole and in order, from a snapshot on. It must
// have seen a message before a Stream can carry it.
func (e *Encoder) Observe(messages ...Message) {
	for _, message := range messages {
		switch m := message.(type) {
		case *Settings:
			e.rules = m.Rules
			e.tracks = map[string]*track{}
		case *Spawn:
			if e.tracks[m.Player.ID] == nil {
				e.tracks[m.Player.ID] = new(track)
			}
			e.tracks[m.Player.ID].begin(&e.rules, m)
		case *Death:
			if t := e.tracks[m.Player.ID]; t != nil {
				t.died = m.Tick
			}
		case *Update:
			e.observeUpdate(m)
		}
	}
}

// StartAt tells a new encoder the latest update before its first snapshot.
func (e *Encoder) StartAt(update *Update) {
	e.tick = update.Tick
	e.edge = update.edge()
}

func (e *Encoder) observeUpdate(update *Update) {
	e.StartAt(update)
	e.stamps++
	for _, m := range update.Players {
		t := e.tracks[m.ID]
		m.track = t
		if t == nil {
			continue // No spawn has introduced this rider.
		}
		expected := uint64(t.turning)
		e.values.bytes = t.record.values[:0]
		bits := e.describe(&e.values, t, m)
		if bits&hasPath != 0 {
			expected = 0 // A path has no turns.
		}
		t.record = record{bits: bits, curveBits: bits ^ expected, values: e.values.bytes}
		t.listed = e.stamps
	}
	if len(e.tracks) > len(update.Players) {
		maps.DeleteFunc(e.tracks, func(_ string, t *track) bool { return t.listed != e.stamps })
	}
}

func (u *Update) edge() ecs.Edge {
	if u.Edge == nil {
		return ecs.Edge{}
	}
	return *u.Edge
}
