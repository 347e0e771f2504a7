package replica

import (
	"cmp"
	"maps"
	"slices"

	"tronio/internal/order"
	"tronio/internal/wire"
)

// Snapshot returns the riders and items as a server's snapshot would give them, after
// its settings.
func (r *Replica) Snapshot() (messages []wire.Message) {
	for _, rider := range r.Riders {
		messages = append(messages, &wire.Spawn{Type: wire.TypeSpawn, Tick: max(r.Tick, rider.Since), Player: rider.full(), Sync: true})
	}
	items := slices.Collect(maps.Values(r.Items))
	order.Sort(items, func(a, b wire.Item) int { return cmp.Compare(a.ID, b.ID) })
	if len(items) > 0 {
		messages = append(messages, &wire.Items{Type: wire.TypeItems, Items: items})
	}
	return messages
}

func (r *Rider) full() wire.Full {
	full := wire.Full{
		Brief: r.Brief, Bot: r.Bot, Shape: r.Shape, Best: r.Best, Kills: r.Kills,
		Walls: make([]float32, 0, 4*len(r.Walls)), OpenX: r.Open.A.X, OpenY: r.Open.A.Y, FirstWall: r.next,
	}
	full.Set(r.Traits)
	if len(r.Walls) > 0 {
		full.FirstWall = r.Walls[0].Number
	}
	standing := r.Walls
	for n := full.FirstWall; n != r.next; n++ {
		if len(standing) > 0 && standing[0].Number == n {
			full.Walls = wire.AppendWall(full.Walls, standing[0].Segment)
			standing = standing[1:]
		} else {
			full.Missing = append(full.Missing, n)
		}
	}
	return full
}
