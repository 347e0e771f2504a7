package room

import (
	"cmp"
	"maps"
	"slices"

	"tronio/ecs"
)

// These let tests look behind what a room tells its clients.

func (r *Room) world() *ecs.World { return r.arena().World }

func (r *Room) phase() string { return r.game.Status().Phase }

// logins returns them in the order of their connections' numbers.
func (r *Room) logins() []*login {
	return slices.SortedFunc(maps.Values(r.byConn), func(a, b *login) int { return cmp.Compare(a.conn, b.conn) })
}

// riderOf returns the rider of a connection's own player.
func (r *Room) riderOf(conn ConnID) *ecs.Rider {
	return r.world().Rider(r.arena().SlotOf(r.PlayerID(conn)))
}
