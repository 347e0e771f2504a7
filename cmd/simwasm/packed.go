package main

import (
	"unsafe"

	"tronio/internal/play/predict"
	"tronio/internal/wire"
)

// What the page gets many times a second is packed into numbers, which it reads as a Float64Array.
// client/src/sim/unpack.js reads each value in the order in which this file writes it.
//
// A text is its index in a table that both sides keep. Whatever is rare, such as a text that is not
// in the table yet or a message other than an update, is an extra: the next value in a JSON list.

const (
	// extraMark stands for a text or a message that is the next extra.
	extraMark = -1
	// updateMark comes before a packed update.
	updateMark = 0
	// maxTexts is the size at which the table starts afresh, since players come and go for ever.
	maxTexts = 4096
)

// packer holds the latest packed answer.
type packer struct {
	numbers []float64
	extras  batch
	texts   map[string]int
}

var packed = packer{texts: map[string]int{}}

// packedNumbers says where the numbers of the latest packed answer are. The first is how many there
// are, and the second how many texts of the table are still valid. The extras are the output.
//
//go:wasmexport packedNumbers
func packedNumbers() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(packed.numbers)) }

func (p *packer) begin() {
	if len(p.texts) > maxTexts {
		clear(p.texts)
	}
	p.numbers = append(p.numbers[:0], 0, float64(len(p.texts)))
	p.extras = batch{}
}

// answer returns the length of the extras, which is 0 if there are none.
func (p *packer) answer() uint32 {
	p.numbers[0] = float64(len(p.numbers))
	if p.extras.list.Len() == 0 {
		return 0
	}
	return p.extras.answer()
}

func (p *packer) number(value float64) { p.numbers = append(p.numbers, value) }

func (p *packer) floats(values ...float32) {
	for _, value := range values {
		p.number(float64(value))
	}
}

func (p *packer) count(length int) { p.number(float64(length)) }

// flag packs a condition, and returns it so that what it announces can follow.
func (p *packer) flag(set bool) bool {
	if set {
		p.number(1)
	} else {
		p.number(0)
	}
	return set
}

func (p *packer) text(text string) {
	if index, known := p.texts[text]; known {
		p.count(index)
		return
	}
	p.texts[text] = len(p.texts)
	p.number(extraMark)
	p.extras.add([]any{text})
}

// messages packs each one, and keeps none of their storage.
func (p *packer) messages(messages []wire.Message) {
	for i, message := range messages {
		if update, ok := message.(*wire.Update); ok {
			p.number(updateMark)
			p.update(update)
		} else if p.extras.add(messages[i : i+1]) {
			p.number(extraMark)
		}
	}
}

func (p *packer) update(m *wire.Update) {
	p.number(m.Time)
	p.number(float64(m.Tick))
	p.count(len(m.Players))
	for _, player := range m.Players {
		p.moving(player)
	}
	if p.flag(m.Edge != nil) {
		p.floats(m.Edge.Safe, m.Edge.Warned)
		p.number(float64(m.Edge.FallsAt))
	}
	p.count(len(m.Items))
	for i := range m.Items {
		p.item(&m.Items[i])
	}
	p.count(len(m.ItemsGone))
	for _, id := range m.ItemsGone {
		p.number(float64(id))
	}
	p.count(len(m.Effects))
	for i := range m.Effects {
		p.effect(&m.Effects[i])
	}
	if view := m.View; p.flag(view != nil) {
		p.numbers = append(p.numbers, float64(view.Left), float64(view.Top), float64(view.Right), float64(view.Bottom))
	}
	p.number(float64(m.Checksum))
}

func (p *packer) moving(m *wire.Moving) {
	p.text(m.ID)
	p.text(m.Name)
	p.text(m.Color)
	p.floats(m.X, m.Y, m.Angle)
	p.text(m.State)
	p.number(float64(m.Score))
	p.count(len(m.NewSegments))
	p.floats(m.NewSegments...)
	p.count(len(m.Removed))
	for _, wall := range m.Removed {
		p.number(float64(wall))
	}
	if p.flag(m.OpenX != nil && m.OpenY != nil) {
		p.floats(*m.OpenX, *m.OpenY)
	}
	if p.flag(m.Tail != nil) {
		p.number(float64(m.Tail.Wall))
		p.floats(m.Tail.X, m.Tail.Y)
	}
	p.floats(m.Speed)
	p.flag(m.Gap)
	if p.flag(len(m.Powers) > 0) {
		p.powers(m.Powers)
	}
	p.number(float64(m.Behind))
}

func (p *packer) powers(powers wire.Powers) {
	p.count(len(powers))
	for _, power := range powers {
		p.text(power.Name)
		if p.flag(power.Item != "") {
			p.text(power.Item)
		} else {
			p.number(power.Number)
		}
	}
}

func (p *packer) item(item *wire.Item) {
	p.number(float64(item.ID))
	p.text(item.Kind)
	p.floats(item.X, item.Y, item.FromX, item.FromY)
	p.number(float64(item.Tick))
	p.number(float64(item.UntilTick))
	p.floats(item.FromSize, item.Size)
}

func (p *packer) effect(effect *wire.Effect) {
	p.text(effect.Kind)
	p.number(float64(effect.Tick))
	p.floats(effect.X, effect.Y, effect.Radius)
	p.text(effect.PlayerID)
}

func (p *packer) pose(pose *predict.Pose) {
	p.text(pose.ID)
	p.floats(pose.X, pose.Y, pose.Angle, pose.Height)
	p.count(len(pose.Laid))
	p.floats(pose.Laid...)
	p.floats(pose.Tail)
	if p.flag(pose.Powers != nil) {
		p.powers(*pose.Powers)
	}
}
