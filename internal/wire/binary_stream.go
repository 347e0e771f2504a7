package wire

import (
	"slices"

	"tronio/ecs"
)

// Stream is what the clients who get the same updates know: which rider is in which slot.
type Stream struct {
	encoder *Encoder
	tick    int64
	edge    ecs.Edge
	slots   []*track // A free slot is nil.
	w       writer
}

// NewStream returns a stream that starts after the latest update, with a snapshot.
func (e *Encoder) NewStream() *Stream { return &Stream{encoder: e, tick: e.tick, edge: e.edge} }

// Carries reports whether the binary codec has a message. The rest stay JSON.
func Carries(message Message) bool {
	switch message.(type) {
	case *Spawn, *Death, *Update, *Items:
		return true
	}
	return false
}

// Append appends to a frame the messages that the codec carries. They hold at most one
// update, the encoder's latest, which may leave riders out. A snapshot of the riders
// in the stream's latest update changes nothing, so it can go to just some clients.
func (s *Stream) Append(frame []byte, messages ...Message) []byte {
	s.w.bytes = frame
	for _, message := range messages {
		switch m := message.(type) {
		case *Settings: // Settings make a decoder forget everything, so it needs the tick and the edge again.
			s.writeTick()
			if s.edge != (ecs.Edge{}) {
				s.writeEdge()
			}
		case *Spawn:
			s.spawn(m)
		case *Death:
			s.death(m)
		case *Update:
			s.update(m)
		case *Items:
			s.items(sectionAllItems, m.Items)
		}
	}
	frame = s.w.bytes
	s.w.bytes = nil
	return frame
}

// turningShift places a track's turning above its pace, in one byte of a state.
const turningShift = 2

func (s *Stream) slotOf(id string) int {
	return slices.IndexFunc(s.slots, func(t *track) bool { return t != nil && t.brief.ID == id })
}

func (s *Stream) spawn(m *Spawn) {
	w := &s.w
	p := &m.Player
	t := s.encoder.tracks[p.ID]
	if t == nil {
		return // The rider has left again, and no update lists it.
	}
	slot := s.slotOf(p.ID)
	if slot < 0 {
		slot = slices.Index(s.slots, nil)
	}
	if slot < 0 {
		slot = len(s.slots)
		s.slots = append(s.slots, nil)
	}

	head := ecs.Point{X: p.X, Y: p.Y}
	newLife := m.Tick > s.tick && !m.Sync && p.State == Alive && p.Score == 0 && p.isZero() &&
		len(p.Walls)+len(p.Missing) == 0 && p.FirstWall == 0 && p.OpenX == p.X && p.OpenY == p.Y
	if !newLife || s.slots[slot] != t {
		body := w.open(sectionIdentity)
		w.uint(uint64(slot))
		w.byte(flags(p.Bot) | p.Shape.number()<<identityShapeShift)
		w.id(p.ID)
		w.text(p.Name)
		w.text(p.Color)
		w.close(body)
	}
	s.slots[slot] = t

	kind := byte(sectionState)
	if newLife {
		kind = sectionSpawn
	}
	body := w.open(kind)
	defer w.close(body)
	w.uint(uint64(slot))
	w.int(m.Tick - s.tick)
	w.point(head)
	w.uint16(uint16(ecs.HeadingOf(float64(p.Angle))))
	w.uint(uint64(p.Best))
	w.uint(uint64(p.Kills))
	if newLife {
		return
	}
	w.byte(flags(m.Sync, p.State == Alive, t.body.moved))
	w.uint(uint64(p.Score))
	w.powers(&s.encoder.rules.Catalog, t.traits.Powers, nil, s.tick)
	w.stride(t.sameStride())
	w.near(ecs.Point{X: p.OpenX, Y: p.OpenY}, head)
	w.uint(uint64(uint32(p.FirstWall))) // Wall numbers wrap, so this may be negative.
	w.numbers(p.Missing)
	w.walls(p.Walls, head)

	// What follows is the rest of the track, which the message lacks.
	w.int(int64(int16(t.turn)))
	w.byte(t.pace | t.turning<<turningShift)
	w.uint(uint64(t.age))
	w.int(t.length)
	w.near(t.open, head)
	w.body(&s.encoder.rules, &t.body)
}

func (s *Stream) death(m *Death) {
	w := &s.w
	slot := s.slotOf(m.Player.ID)
	if slot < 0 {
		return
	}
	body := w.open(sectionDeath)
	w.uint(uint64(slot))
	w.int(m.Tick - s.tick)
	w.byte(flags(m.Blast))
	s.player(m.KillerID)
	w.point(ecs.Point{X: m.ContactX, Y: m.ContactY})
	w.uint(uint64(m.Best))
	w.uint(uint64(m.Kills))
	w.close(body)
}

// player writes 0 for nobody, 1 and the ID of a player with no slot, or 2 more than its slot.
func (s *Stream) player(id string) {
	if id == "" {
		s.w.uint(0)
	} else if slot := s.slotOf(id); slot >= 0 {
		s.w.uint(uint64(slot + 2))
	} else {
		s.w.uint(1)
		s.w.id(id)
	}
}
