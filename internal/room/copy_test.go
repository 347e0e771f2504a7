package room

import (
	"maps"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// copied is a rider as a client has it, by the protocol's pages and nothing else.
type copied struct {
	wire.Full
	numbered map[int32][4]float32
	next     int32
}

func (r *copied) add(flat []float32) {
	for wall := range slices.Chunk(flat, 4) {
		for slices.Contains(r.Missing, r.next) {
			r.next++
		}
		r.numbered[r.next] = [4]float32(wall)
		r.next++
	}
}

func (r *copied) update(p wire.Moving) {
	r.Brief, r.Powers = p.Brief, p.Powers
	if n := len(p.NewSegments); n > 0 {
		r.add(p.NewSegments)
		r.OpenX, r.OpenY = p.NewSegments[n-2], p.NewSegments[n-1]
	}
	for _, n := range p.Removed {
		delete(r.numbered, n)
	}
	if p.OpenX != nil {
		r.OpenX, r.OpenY = *p.OpenX, *p.OpenY
	}
	if tail := p.Tail; tail != nil {
		maps.DeleteFunc(r.numbered, func(n int32, _ [4]float32) bool { return n < tail.Wall })
		if wall, ok := r.numbered[tail.Wall]; ok {
			r.numbered[tail.Wall] = [4]float32{tail.X, tail.Y, wall[2], wall[3]}
		} else {
			r.OpenX, r.OpenY = tail.X, tail.Y
		}
	}
}

func (c *client) take(m message) {
	c.log = append(c.log, m)
	switch m.Type {
	case wire.TypeLogin:
		c.id, c.token = m.Player.ID, m.Token
	case wire.TypeSettings:
		c.items = map[uint32]wire.Item{}
	case wire.TypeSpawn:
		r := &copied{Full: m.Player, numbered: map[int32][4]float32{}, next: m.Player.FirstWall}
		r.add(r.Walls)
		c.riders[r.ID], r.next = r, r.FirstWall+int32(len(r.numbered)+len(r.Missing))
	case wire.TypeUpdate:
		listed := map[string]*copied{}
		for _, p := range m.Players {
			rider := c.riders[p.ID]
			if rider == nil || p.NewSegments == nil || rider.Walls == nil {
				c.table.t.Fatalf("tick %d lists %+v, known as %+v", m.Tick, p, rider)
			}
			rider.update(p)
			listed[p.ID] = rider
		}
		c.riders = listed
	}
	for _, item := range m.Items {
		c.items[item.ID] = item
	}
	for _, id := range m.ItemsGone {
		delete(c.items, id)
	}
}

// agrees checks a client's copy against the world itself.
func (c *client) agrees() {
	t, w := c.table.t, c.table.world()
	t.Helper()
	for rider := range w.Riders() {
		got, walls := c.riders[c.table.arena().IDOf(rider.Slot)], 0
		if got == nil {
			t.Fatalf("tick %d: client %d lacks slot %d", w.Tick, c.conn, rider.Slot)
		}
		for n, wall := range w.Walls(rider.Slot) {
			walls++
			if ends, ok := got.numbered[n]; !ok || ends != [4]float32{wall.A.X, wall.A.Y, wall.B.X, wall.B.Y} {
				t.Fatalf("tick %d: client %d has %v for wall %d of slot %d, want %+v", w.Tick, c.conn, ends, n, rider.Slot, wall)
			}
		}
		if len(got.numbered) != walls || (got.State == wire.Alive) != rider.Alive ||
			w.OpenWall(rider) != (ecs.Segment{A: ecs.Point{X: got.OpenX, Y: got.OpenY}, B: ecs.Point{X: got.X, Y: got.Y}}) {
			t.Fatalf("tick %d: client %d has %+v, want %d walls and %+v", w.Tick, c.conn, got, walls, rider.Trail)
		}
	}
	for _, item := range w.Items() {
		if got := c.items[item.ID]; got.Kind != item.Kind || got.X != item.At.X || got.Y != item.At.Y || got.UntilTick != item.Until {
			t.Fatalf("tick %d: client %d has %+v, want %+v", w.Tick, c.conn, got, item)
		}
	}
	if len(c.riders) != w.RiderCount() || len(c.items) != w.ItemCount() {
		t.Fatalf("tick %d: client %d has %d riders and %d items, want %d and %d", w.Tick, c.conn, len(c.riders), len(c.items), w.RiderCount(), w.ItemCount())
	}
}
