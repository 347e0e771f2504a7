package ecs

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func gridWith(s Segment) *grid {
	g := newGrid(4000)
	g.ends = make([]trailEnd, 1)
	g.begin(0, s.A)
	g.extend(0, stretch{Segment: s, to: s.A.Distance(s.B)})
	return &g
}

func (g *grid) occupied() (cells []int32) {
	for index, c := range g.cells {
		if c != (cell{}) {
			cells = append(cells, int32(index))
		}
	}
	return cells
}

func TestLongWallTouchesOnlyTheCellsItCrosses(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	point := func() Point { return Point{random.Float32() * 4000, random.Float32() * 4000} }
	for range 200 {
		s := Segment{point(), point()}
		g := gridWith(s)
		crossed := map[int32]bool{g.cellOf(s.A): true}
		for cell := range g.side * g.side {
			x, y := float32(cell%g.side*cellSize), float32(cell/g.side*cellSize)
			corners := []Point{{x, y}, {x + cellSize, y}, {x + cellSize, y + cellSize}, {x, y + cellSize}, {x, y}}
			for i := range 4 {
				if s.Distance(Segment{corners[i], corners[i+1]}) == 0 {
					crossed[g.cellOf(corners[0])] = true
				}
			}
		}
		if got, want := g.occupied(), slices.Sorted(maps.Keys(crossed)); !slices.Equal(got, want) {
			t.Fatalf("%v is in cells %v, want %v", s, got, want)
		}
	}
}

func TestErasedTrailLeavesTheGridEmptyAndItsStorageIsReused(t *testing.T) {
	s := Segment{Point{10, 10}, Point{3900, 3000}}
	g := gridWith(s)
	used := g.used
	g.erase(0)
	if cells := g.occupied(); len(cells) > 0 {
		t.Errorf("cells %v are still occupied", cells)
	}
	g.begin(0, s.A)
	g.extend(0, stretch{Segment: s})
	if g.used != used {
		t.Errorf("the same wall again grew the grid from %d passes to %d", used, g.used)
	}
}

func TestPooledListsKeepTheirElementsApart(t *testing.T) {
	var p pool[int]
	lists := make([][]int, 20)
	for i := range 20_000 {
		n := i % len(lists)
		if i%997 == 0 {
			p.release(lists[n])
			lists[n] = nil
		}
		lists[n] = p.append(lists[n], i)
	}
	for n, list := range lists {
		for i, element := range list {
			if want := 20_000 - len(lists)*(len(list)-i) + n; element != want {
				t.Fatalf("list %d has %d at %d, want %d", n, element, i, want)
			}
		}
	}
}
