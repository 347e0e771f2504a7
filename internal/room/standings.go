package room

import (
	"cmp"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// leaderCount is the length of a large arena's leaderboard.
const leaderCount = 10

// standings sums up a large arena. It is made once for all viewers.
type standings struct {
	tick    int64
	ranked  []standing // the living, best first
	places  []int      // By slot, from 1. It is 0 for a rider that was not counted.
	first   *player
	leaders []wire.Leader
	crowds  string
}

type standing struct {
	points uint32
	slot   ecs.Slot
}

func byStanding(a, b standing) int {
	return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(a.slot, b.slot))
}

func (r *Room) rank() {
	s := &r.culling.standings
	*s = standings{tick: r.world.Tick, ranked: s.ranked[:0], places: s.places[:0], leaders: make([]wire.Leader, 0, leaderCount)}
	var heads [wire.MapSide * wire.MapSide]int
	square := func(v float32) int {
		return max(0, min(int(v*wire.MapSide/r.world.Settings.ArenaSize), wire.MapSide-1))
	}
	for rider := range r.world.Living() {
		s.ranked = append(s.ranked, standing{rider.Points, rider.Slot})
		heads[square(rider.Head().Y)*wire.MapSide+square(rider.Head().X)]++
	}
	slices.SortFunc(s.ranked, byStanding)
	s.places = append(s.places, make([]int, len(r.riders))...)
	for i, counted := range s.ranked {
		s.places[counted.slot] = i + 1
	}
	for _, leader := range s.ranked[:min(len(s.ranked), leaderCount)] {
		p := r.riders[leader.slot]
		s.first = cmp.Or(s.first, p)
		s.leaders = append(s.leaders, wire.Leader{ID: p.id, Name: p.name, Color: p.color, Score: leader.points, Bot: p.role == computer})
	}
	var digits [len(heads)]byte
	most := max(9, slices.Max(heads[:]))
	for i, n := range heads {
		digits[i] = '0' + byte((9*n+most-1)/most)
	}
	s.crowds = string(digits[:])
}

// leaderboard returns the standings, with the place that a viewer's present score has in them.
func (r *Room) leaderboard(v *viewer) *wire.Leaderboard {
	s := &r.culling.standings
	board := &v.sight.board
	*board = wire.Leaderboard{Type: wire.TypeLeaderboard, Tick: s.tick, Riders: len(s.ranked), Leaders: s.leaders, Map: s.crowds}
	if slot := v.player.slot; slot != ecs.Nobody && r.world.Rider(slot).Alive {
		board.Rank = s.rankOf(standing{r.world.Rider(slot).Points, slot})
		board.Riders = max(board.Riders, board.Rank)
	}
	return board
}

// rankOf returns the place, from 1, of a rider's present score among the others' counted ones.
func (s *standings) rankOf(now standing) int {
	ahead, _ := slices.BinarySearchFunc(s.ranked, now, byStanding)
	if int(now.slot) < len(s.places) && s.places[now.slot] > 0 && s.places[now.slot] <= ahead {
		return ahead // One of those ahead is the rider itself, from before it shrank.
	}
	return ahead + 1
}
