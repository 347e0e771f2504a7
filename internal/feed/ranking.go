package feed

import (
	"cmp"
	"slices"

	"tronio/ecs"
	"tronio/internal/order"
	"tronio/internal/wire"
)

// leaderCount is the length of a large arena's leaderboard.
const leaderCount = 10

// ranking sums up a large arena. It is made once for all viewers.
type ranking struct {
	tick    int64
	ranked  []counted // the living, best first
	places  []int     // By slot, from 1. It is 0 for a rider that was not counted.
	leaders []wire.Leader
	crowds  string
}

type counted struct {
	points uint32
	slot   ecs.Slot
}

func byScore(a, b counted) int {
	return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(a.slot, b.slot))
}

func (f *Feed) rank() {
	s := &f.culling.ranking
	*s = ranking{tick: f.world.Tick, ranked: s.ranked[:0], places: s.places[:0], leaders: make([]wire.Leader, 0, leaderCount)}
	var heads [wire.MapSide * wire.MapSide]int
	square := func(v float32) int {
		return max(0, min(int(v*wire.MapSide/f.world.Settings.ArenaSize), wire.MapSide-1))
	}
	for rider := range f.world.Living() {
		s.ranked = append(s.ranked, counted{rider.Points, rider.Slot})
		heads[square(rider.Head().Y)*wire.MapSide+square(rider.Head().X)]++
	}
	order.Sort(s.ranked, byScore)
	s.places = append(s.places, make([]int, f.arena.Slots())...)
	for i, rider := range s.ranked {
		s.places[rider.slot] = i + 1
	}
	for _, leader := range s.ranked[:min(len(s.ranked), leaderCount)] {
		p := f.arena.PlayerIn(leader.slot)
		s.leaders = append(s.leaders, wire.Leader{ID: p.ID, Name: p.Name, Color: p.Color, Score: leader.points, Bot: p.Bot})
	}
	var digits [len(heads)]byte
	most := max(9, slices.Max(heads[:]))
	for i, n := range heads {
		digits[i] = '0' + byte((9*n+most-1)/most)
	}
	s.crowds = string(digits[:])
}

// leaderboard returns the ranking, with the place that a viewer's present score has in it.
func (f *Feed) leaderboard(v *viewer) *wire.Leaderboard {
	s := &f.culling.ranking
	board := &v.sight.board
	*board = wire.Leaderboard{Type: wire.TypeLeaderboard, Tick: s.tick, Riders: len(s.ranked), Leaders: s.leaders, Map: s.crowds}
	if slot := f.arena.SlotOf(v.PlayerID); slot != ecs.Nobody && f.world.Rider(slot).Alive {
		board.Rank = s.rankOf(counted{f.world.Rider(slot).Points, slot})
		board.Riders = max(board.Riders, board.Rank)
	}
	return board
}

// rankOf returns the place, from 1, of a rider's present score among the others' counted ones.
func (s *ranking) rankOf(now counted) int {
	ahead, _ := slices.BinarySearchFunc(s.ranked, now, byScore)
	if int(now.slot) < len(s.places) && s.places[now.slot] > 0 && s.places[now.slot] <= ahead {
		return ahead // One of those ahead is the rider itself, from before it shrank.
	}
	return ahead + 1
}
