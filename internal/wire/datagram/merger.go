package datagram

import (
	"slices"

	"tronio/internal/wire"
)

// merger puts the lanes' entries together again as the messages that a room sent.
type merger struct {
	decoders [1 + riderLanes]wire.Decoder
	riders   [1 + riderLanes][]*heldRider

	messages, after []wire.Message
	update          wire.Update
}

// heldRider is a rider's latest state, with all that it has done since it was last listed.
type heldRider struct {
	wire.Moving
	tick         int64
	entering     bool // The rider is introduced after the update under way.
	openX, openY float32
	tail         wire.Tail
}

// next takes the first lane's next entry, and what the others have up to the same number.
func (m *merger) next(lanes []lane, unmarshal wire.Unmarshal) ([]wire.Message, error) {
	m.messages = m.messages[:0]
	m.after = m.after[:0]
	for _, riders := range m.riders {
		for _, h := range riders { // The last update has listed what each had done.
			h.Moving = wire.Moving{Brief: h.Brief, Traits: h.Traits, NewSegments: h.NewSegments[:0], Removed: h.Removed[:0]}
			h.entering = false
		}
	}
	number := lanes[0].first
	text, frame, _ := wire.CutSized(lanes[0].pop()) // Damage leaves both empty, which a checksum will show.
	if len(text) > 0 {
		settings := &wire.Settings{}
		if err := unmarshal(text, settings); err != nil {
			return nil, err
		}
		m.messages = append(m.messages, settings)
		m.riders = [len(m.riders)][]*heldRider{}
		for i := range lanes {
			m.decoders[i].Reset(settings.Rules)
			lanes[i].dropBefore(number)
		}
	}
	common, failure := m.decoders[0].Decode(frame)
	whole := true
	for i := 1; i < len(lanes); i++ {
		for lane := &lanes[i]; lane.first < lane.end && lane.first <= number; {
			current := lane.first == number
			messages, err := m.decoders[i].Decode(lane.pop())
			m.fold(i, messages, current)
			if err != nil {
				failure = err
			}
		}
		whole = whole && lanes[i].first > number
	}
	if failure != nil {
		return nil, failure
	}
	for _, message := range common {
		if update, ok := message.(*wire.Update); ok {
			message = m.list(update, whole)
		}
		m.messages = append(m.messages, message)
	}
	return append(m.messages, m.after...), nil
}

// fold adds the messages of one entry of a riders' lane to what is held of those riders. current is
// false for an entry that has come late.
func (m *merger) fold(lane int, messages []wire.Message, current bool) {
	riders := m.riders[lane]
	updated := false
	find := func(id string) *heldRider {
		i := slices.IndexFunc(riders, func(h *heldRider) bool { return h.ID == id })
		if i < 0 {
			i = len(riders)
			riders = append(riders, new(heldRider))
		}
		return riders[i]
	}
	for _, message := range messages {
		switch message := message.(type) {
		case *wire.Update:
			for _, moving := range message.Players {
				find(moving.ID).add(moving, message.Tick)
			}
			riders = slices.DeleteFunc(riders, func(h *heldRider) bool { return h.tick != message.Tick })
			updated = true
			continue
		case *wire.Spawn:
			h := find(message.Player.ID)
			*h = heldRider{Moving: wire.Moving{NewSegments: []float32{}}, entering: updated && current}
			h.add(&wire.Moving{Brief: message.Player.Brief, Traits: message.Player.Traits}, message.Tick)
			if h.entering {
				m.after = append(m.after, message)
				continue
			}
		}
		m.messages = append(m.messages, message)
	}
	m.riders[lane] = riders
}

func (h *heldRider) add(m *wire.Moving, tick int64) {
	h.Brief = m.Brief
	h.tick = tick
	h.Set(m.Traits)
	h.NewSegments = append(h.NewSegments, m.NewSegments...)
	h.Removed = append(h.Removed, m.Removed...)
	if m.OpenX != nil {
		h.openX, h.openY = *m.OpenX, *m.OpenY
		h.OpenX, h.OpenY = &h.openX, &h.openY
	} else if len(m.NewSegments) > 0 {
		h.OpenX, h.OpenY = nil, nil
	}
	if m.Tail != nil {
		h.tail = *m.Tail
		h.Tail = &h.tail
	}
}

// list adds the riders to the rest of an update.
func (m *merger) list(common *wire.Update, whole bool) *wire.Update {
	players := slices.Grow(m.update.Players[:0], 1) // The list must not be nil, even if it is empty.
	for _, riders := range m.riders {
		for _, h := range riders {
			h.Behind = common.Tick - h.tick
			if !h.entering {
				players = append(players, &h.Moving)
			}
		}
	}
	m.update = *common
	if !whole {
		m.update.Checksum = 0
	}
	m.update.Players = players
	return &m.update
}
