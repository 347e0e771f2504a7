package ecs

import (
	"slices"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"tronio/internal/memory"
)

// blockWalls is how many walls a trail takes at a time.
const blockWalls = 16

// wallsInLine is how many walls one cache line holds.
const wallsInLine = 2

// pageWalls returns how many walls one arche table holds. A room's first page is
// small, and a huge arena makes few.
func pageWalls(arenaSize float32) int { return max(1024, int(arenaSize)/blockWalls*blockWalls) }

// block is wall entities that lie side by side in memory.
type block [blockWalls]Wall

// wallStore pools the wall entities. Removing them from arche one by one took a fifth of a tick.
// A trail that goes hands back whole blocks instead, and their entities wait with Nobody as their owner.
//
// Entities are made a page at a time. A page's table is full from the start and
// never changes, so its components never move and are never copied to grow. Each page is an arche
// world of its own, since one index of millions of entities would stall a tick whenever it doubled.
type wallStore struct {
	pages     []*arche.World
	pageWalls int
	spare     []*block
	lists     pool[*block]
}

// wallList is one rider's finished walls, those numbered from first up to count.
type wallList struct {
	blocks       []*block // The first block holds the wall numbered first.
	newest       *block   // This is the last of blocks, which spares most look-ups a read of that list.
	first, count int32
	removed      int32 // This counts the walls that have Nobody as their owner.
	standsFrom   int32 // No wall below this number stands, so a search may start here.
}

// hasRoom reports whether the next wall fits in the newest block.
func (l *wallList) hasRoom() bool { return l.newest != nil && uint32(l.count)%blockWalls != 0 }

func (l *wallList) prefetchNext() {
	if b := l.newest; b != nil {
		memory.Prefetch(&b[uint32(l.count)%blockWalls])
	}
}

func (l *wallList) at(n int32) *Wall {
	b := l.newest
	if i := uint32(n) / blockWalls; i != uint32(l.count-1)/blockWalls {
		b = l.blocks[i-uint32(l.first)/blockWalls]
	}
	if b == nil {
		return nil // The compiler's own test for nil would read the block, and wait for memory.
	}
	return &b[uint32(n)%blockWalls]
}

// add returns the next wall of a list, for the caller to fill in.
func (s *wallStore) add(l *wallList) *Wall {
	place := uint32(l.count) % blockWalls
	l.count++
	// With no test for nil here, the compiler's own would read the block, and wait for memory.
	if b := l.newest; b != nil && place != 0 {
		return &b[place]
	}

	if len(s.spare) == 0 {
		s.addPage()
	}
	l.newest = s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	if len(s.spare) > 0 {
		memory.Prefetch(s.spare[len(s.spare)-1])
	}
	l.blocks = s.lists.append(l.blocks, l.newest)
	return &l.newest[place]
}

// addPage views a new table's column as blocks. A pointer for each wall would need no unsafe, and
// makes a tick of 1,000 riders about 6% slower. BenchmarkWallAccess compares the ways.
func (s *wallStore) addPage() {
	const reserved = 2 // arche keeps entity 0, and grows an index that is exactly full.
	page := arche.NewWorld(s.pageWalls + reserved)
	s.pages = append(s.pages, &page)
	walls := generic.NewMap1[Wall](&page)

	var blocks []block
	for i, q := 0, walls.NewBatchQ(s.pageWalls); q.Next(); i++ {
		wall := q.Get()
		if i == 0 {
			blocks = unsafe.Slice((*block)(unsafe.Pointer(wall)), s.pageWalls/blockWalls)
			memory.UseHugePages(blocks)
		} else if wall != &blocks[i/blockWalls][i%blockWalls] {
			panic("arche no longer keeps a table's components side by side")
		}
		wall.Owner = Nobody
	}
	for i := range blocks {
		s.spare = append(s.spare, &blocks[i])
	}
}

// remove takes a wall out of use, if it is in use. It keeps its place in its list.
func (l *wallList) remove(n int32) {
	if wall := l.at(n); wall.Owner != Nobody {
		wall.Owner = Nobody
		l.removed++
	}
}

// dropFirst removes the oldest wall of a list.
func (s *wallStore) dropFirst(l *wallList) {
	l.remove(l.first)
	l.removed--
	l.first++
	if l.first%blockWalls == 0 {
		s.spare = append(s.spare, l.blocks[0])
		l.blocks = slices.Delete(l.blocks, 0, 1)
	}
}

func (s *wallStore) clear(l *wallList) {
	for _, b := range l.blocks {
		for i := 0; b != nil && i < blockWalls; i += wallsInLine {
			memory.Prefetch(&b[i])
		}
	}
	for _, b := range l.blocks {
		for i := range b {
			b[i].Owner = Nobody
		}
	}
	s.spare = append(s.spare, l.blocks...)
	s.lists.release(l.blocks)
	*l = wallList{}
}
