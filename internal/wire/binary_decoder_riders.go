package wire

import "tronio/ecs"

func (d *Decoder) identity(r *reader) {
	slot := r.below(maxSlots)
	d.slots = append(d.slots, make([]*track, max(0, slot+1-len(d.slots)))...)
	form := r.byte()
	d.slots[slot] = &track{
		bot: form&identityBot != 0, shape: shapeNumbered(form >> identityShapeShift), brief: Brief{ID: r.id(), Name: r.text(), Color: r.text(), State: Dead},
		decoded: &decodedRider{Moving: Moving{NewSegments: []float32{}}},
	}
}

// rider returns the track in a slot. If there is none it fails, and returns a blank one.
func (d *Decoder) rider(r *reader, slot int) *track {
	if slot >= len(d.slots) || d.slots[slot] == nil {
		r.fail()
		return new(track)
	}
	return d.slots[slot]
}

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

func (d *Decoder) spawn(r *reader, whole bool) {
	t := d.rider(r, r.below(maxSlots))
	m := &Spawn{Type: TypeSpawn, Tick: r.tick(d.tick), Player: Full{Brief: t.brief, Bot: t.bot, Shape: t.shape, Walls: []float32{}}}
	d.messages = append(d.messages, m)

	p := &m.Player
	head := r.point()
	p.X, p.Y = head.X, head.Y
	p.OpenX, p.OpenY = head.X, head.Y
	p.State = Alive
	p.Score = 0
	p.Angle = float32(ecs.Heading(r.uint16()).Radians())
	p.Best = uint32(r.uint())
	p.Kills = uint32(r.uint())
	if !whole {
		t.begin(&d.rules, m)
		return
	}
	form := r.byte()
	m.Sync = form&stateSync != 0
	p.State = StateOf(form&stateAlive != 0)
	p.Score = uint32(r.uint())
	p.Powers = r.powers(&d.rules.Catalog, nil, d.tick)
	s := r.stride()
	p.Speed = s.speed
	p.Gap = s.gap
	open := r.near(head)
	p.OpenX, p.OpenY = open.X, open.Y
	p.FirstWall = int32(r.uint())
	p.Missing = r.numbers(nil)
	p.Walls = r.walls(p.Walls, head)

	t.begin(&d.rules, m)
	t.expectations = r.expectations()
	t.open = r.near(head)
	t.body.moved = form&stateTailMoved != 0
	r.body(&t.body)
}

func (r *reader) expectations() expectations {
	turn := ecs.Heading(r.int())
	both := r.byte()
	e := expectations{turn: turn, pace: both % (1 << turningShift), turning: both >> turningShift}
	if e.pace > ecs.TicksPerUpdate || e.turning > turnBits {
		r.fail()
		return expectations{}
	}
	e.age = uint32(r.uint())
	e.length = r.length()
	return e
}

// death leaves the player to be filled in by the update that follows.
func (d *Decoder) death(r *reader) {
	t := d.rider(r, r.below(maxSlots))
	t.died = r.tick(d.tick)
	d.messages = append(d.messages, &Death{
		Type: TypeDead, Tick: t.died, Blast: r.byte()&1 != 0, KillerID: d.player(r),
		ContactX: r.float(), ContactY: r.float(), Best: uint32(r.uint()), Kills: uint32(r.uint()), track: t,
	})
}
