package wire

import (
	"tronio/ecs"
)

func (s *Stream) update(m *Update) {
	w := &s.w
	if before := m.Tick - ecs.TicksPerUpdate; before != s.tick {
		s.tick = before
		s.writeTick()
	}
	s.leave(m.Players)
	if len(m.Items) > 0 {
		s.items(sectionItems, m.Items)
	}
	if len(m.ItemsGone) > 0 {
		body := w.open(sectionGone)
		for _, id := range m.ItemsGone {
			w.uint(uint64(id))
		}
		w.close(body)
	}
	if len(m.Effects) > 0 {
		s.effects(m.Effects)
	}
	if m.edge() != s.edge {
		s.edge = m.edge()
		s.writeEdge()
	}
	if view := m.View; view != nil {
		body := w.open(sectionView)
		for _, side := range [...]int32{view.Left, view.Top, view.Right, view.Bottom} {
			w.int(int64(side))
		}
		w.close(body)
	}
	if m.Checksum != 0 {
		body := w.open(sectionChecksum)
		w.uint32(uint32(m.Checksum))
		w.close(body)
	}
	s.moves()
	s.tick = m.Tick
}

// leave frees the slots of the riders that an update does not list.
func (s *Stream) leave(listed []*Moving) {
	s.encoder.stamps++
	stamp := s.encoder.stamps
	body := 0 // The section is opened for the first rider that leaves.
	for _, m := range listed {
		if m.track != nil {
			m.track.listed = stamp
		}
	}
	for slot, t := range s.slots {
		if t != nil && t.listed != stamp {
			s.slots[slot] = nil
			if body == 0 {
				body = s.w.open(sectionLeave)
			}
			s.w.uint(uint64(slot))
		}
	}
	if body != 0 {
		s.w.close(body)
	}
}

// moves writes each record after the number of slots passed over since the last.
func (s *Stream) moves() {
	w := &s.w
	next := 0
	kind := s.shorterMoves()
	body := w.open(kind)
	for slot, t := range s.slots {
		if t == nil {
			continue
		}
		bits := t.record.bits
		if kind == sectionCurves {
			bits = t.record.curveBits
		}
		if bits == 0 {
			continue
		}
		passed := uint64(slot-next) * (turnBits + 1)
		if bits > turnBits {
			w.uint(passed)
			w.uint(bits)
		} else {
			w.uint(passed + bits)
		}
		w.bytes = append(w.bytes, t.record.values...)
		next = slot + 1
	}
	w.close(body)
}

// shorterMoves returns the kind of section in which fewer riders need a record.
func (s *Stream) shorterMoves() byte {
	saved := 0
	for _, t := range s.slots {
		if t != nil {
			saved += int(min(t.record.bits, 1)) - int(min(t.record.curveBits, 1))
		}
	}
	if saved > 0 {
		return sectionCurves
	}
	return sectionMoves
}

func (s *Stream) items(section byte, items []Item) {
	body := s.w.open(section)
	for i := range items {
		s.w.item(&s.encoder.rules.Catalog, &items[i], s.tick)
	}
	s.w.close(body)
}

func (s *Stream) effects(effects []Effect) {
	w := &s.w
	body := w.open(sectionEffects)
	for _, e := range effects {
		w.uint(effectNumber(&s.encoder.rules.Catalog, e.Kind))
		w.int(e.Tick - s.tick)
		s.player(e.PlayerID)
		w.point(ecs.Point{X: e.X, Y: e.Y})
		w.float(e.Radius)
	}
	w.close(body)
}

func (s *Stream) writeTick() {
	body := s.w.open(sectionTick)
	s.w.int(s.tick)
	s.w.close(body)
}

func (s *Stream) writeEdge() {
	body := s.w.open(sectionEdge)
	s.w.float(s.edge.Safe)
	s.w.float(s.edge.Warned)
	s.w.uint(uint64(s.edge.FallsAt))
	s.w.close(body)
}
