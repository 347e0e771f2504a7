package feed

import "testing"

func TestRiderWhoHasShrunkSinceTheCountIsNotRankedBehindItself(t *testing.T) {
	s := ranking{ranked: []counted{{4000, 1}, {300, 0}, {200, 2}}, places: []int{2, 1, 3}}
	for points, want := range map[uint32]int{4010: 1, 3990: 1, 250: 2, 100: 3} {
		if got := s.rankOf(counted{points, 1}); got != want {
			t.Errorf("with %d points the leader is ranked %d, want %d", points, got, want)
		}
	}
}
