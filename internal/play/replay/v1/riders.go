package v1

import "tronio/internal/wire"

func (d *Decoder) identity(r *reader) {
	slot := r.below(maxSlots)
	t := new(track)
	t.bot = r.byte()&1 != 0
	t.brief = wire.Brief{ID: r.id(), Name: r.text(), Color: r.text(), State: wire.Dead}
	t.decoded.NewSegments = []float32{}

	d.slots = append(d.slots, make([]*track, max(0, slot+1-len(d.slots)))...)
	d.slots[slot] = t
}

// rider returns the track in a slot. If there is none it fails, and returns a blank one.
func (d *Decoder) rider(r *reader, slot int) *track {
	if slot >= len(d.slots) || d.slots[slot] == nil {
		r.fail()
		return new(track)
	}
	return d.slots[slot]
}

// player reads 0 for nobody, 1 and the ID of a player with no slot, or 2 more than a slot.
func (d *Decoder) player(r *reader) string {
	switch n := r.below(maxSlots + 2); n {
	case 0:
		return ""
	case 1:
		return r.id()
	default:
		return d.rider(r, n-2).brief.ID
	}
}

// Bits of a whole rider's form.
const formSync, formAlive, formTailMoved = 1, 2, 4

// spawn reads a new life, or a whole rider with its trail.
func (d *Decoder) spawn(r *reader, whole bool) {
	t := d.rider(r, r.below(maxSlots))
	m := &wire.Spawn{Type: wire.TypeSpawn, Tick: r.tick(d.tick), Player: wire.Full{Brief: t.brief, Bot: t.bot, Walls: []float32{}}}
	d.messages = append(d.messages, m)

	p := &m.Player
	head := r.point()
	p.X, p.Y = head.X, head.Y
	p.OpenX, p.OpenY = head.X, head.Y
	p.State = wire.Alive
	p.Score = 0
	p.Angle = float32(heading(r.uint16()).radians())
	p.Best = uint32(r.uint())
	p.Kills = uint32(r.uint())
	if !whole {
		t.begin(&d.rules, m, powers{})
		return
	}

	form := r.byte()
	m.Sync = form&formSync != 0
	p.State = wire.StateOf(form&formAlive != 0)
	p.Score = uint32(r.uint())
	held := r.powers(d.tick)
	p.Traits = held.traits(&d.rules, nil)
	open := r.near(head)
	p.OpenX, p.OpenY = open.X, open.Y
	p.FirstWall = int32(r.uint())
	p.Missing = r.numbers(nil)
	p.Walls = r.walls(p.Walls, head)
	t.begin(&d.rules, m, held)

	// The rest is the part of the track that the message lacks.
	t.turn = heading(r.int())
	t.pace = byte(r.below(ticksPerUpdate + 1))
	t.age = uint32(r.uint())
	t.open = r.near(head)
	t.body.moved = form&formTailMoved != 0
	if len(t.body.walls) > 0 {
		first := &t.body.walls[0]
		first.A = r.near(first.B) // Only differences of ridden count, so that can stay.
	}
}

// death is a message whose player the next update will fill in.
type death struct {
	message *wire.Death
	victim  *track
}

func (d *Decoder) death(r *reader) {
	t := d.rider(r, r.below(maxSlots))
	t.died = r.tick(d.tick)
	m := &wire.Death{
		Type: wire.TypeDead, Tick: t.died, Blast: r.byte()&1 != 0, KillerID: d.player(r),
		ContactX: r.float(), ContactY: r.float(), Best: uint32(r.uint()), Kills: uint32(r.uint()),
	}
	d.messages = append(d.messages, m)
	d.deaths = append(d.deaths, death{m, t})
}
