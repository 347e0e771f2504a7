package ecs

import (
	"math"

	"tronio/internal/memory"
)

// cellSize is the side of a grid cell in arena units.
const (
	cellBits = 6
	cellSize = 1 << cellBits
)

// grid is the broad phase: a flat array of cells, each with a list of the passes
// that riders have made through it. It is derived from the entities and only
// ever rules walls out, so no result depends on how it was built.
//
// Listing passes rather than walls means that the grid changes only when a rider
// enters another cell, however much it turns, and that open walls need no
// special case.
type grid struct {
	side        int32 // This is the number of cells along one side.
	tilesAcross uint32
	cells       []cell // They are stored tile by tile.
	tiles       []tile
	headed      []uint64   // Each tile has a word here, with a bit for each of its cells that holds a head.
	pages       [][]pass   // Passes are kept in pages, because growing one slice would stall a tick to copy it.
	used        int32      // This is the highest pass ID handed out. ID 0 means no pass, and that pass stays zero.
	free        int32      // This is the first erased pass, or 0. The others follow by pass.next.
	ends        []trailEnd // This is indexed by slot.

	unusedPages [][pagePasses]pass
	following   []int32 // This is scratch space for PrefetchTrails.
}

// cell starts a list of passes. Its counts let most queries leave the list unread.
type cell struct {
	newest int32  // This is the first pass of the list, or 0.
	passes uint16 // This is the length of the list.
	heads  uint16 // This counts the passes whose riders are still inside the cell.
}

// pass is the part of one trail from where it enters a cell to where it leaves.
type pass struct {
	next        int32 // This is the next older pass through the same cell.
	owner       Slot
	turned      uint64 // This was the owner's Trail.Turned when it entered the cell.
	first, last int32  // The pass has the walls with these numbers, and all between. last is stillInside until the trail leaves.
	// Once the trail has left, all of the pass lies within stray of its chord.
	chord Segment
	stray float32
	cell  int32
	later int32   // This is the owner's next pass.
	_     [8]byte // With this a pass is one cache line.
}

const (
	stillInside = math.MaxInt32
	pagePasses  = 512
)

// trailEnd is where a rider's trail ends in the grid. It names the latest three passes, which are as
// many as a rider on its way has within its radius.
type trailEnd struct {
	cell, previousCell, thirdCell int32   // These are the three passes' cells. A missing pass has the cell of the pass after it.
	pass, previous, third         int32   // These are the passes, newest first. A missing one is 0.
	oldest                        int32   // This is the trail's first pass.
	turned                        uint64  // This is a copy of the third pass's turned.
	entered                       float64 // This was Trail.Ridden at the start of the newest pass.
}

// stretch is a straight piece of a trail: one step, or a whole wall.
type stretch struct {
	Segment
	wall     int32   // This is the number of the wall that the stretch belongs to.
	from, to float64 // These are Trail.Ridden at A and at B.
	turned   uint64  // This is Trail.Turned, which is the same all along the stretch.
}

func newGrid(arenaSize float32) grid {
	side := int32(arenaSize/cellSize) + 1
	across := uint32(side+tileSide-1) / tileSide
	g := grid{
		side: side, tilesAcross: across, pages: [][]pass{make([]pass, pagePasses)},
		cells: make([]cell, across*across*tileCells), tiles: make([]tile, across*across), headed: make([]uint64, across*across),
	}
	memory.UseHugePages(g.cells)
	return g
}

// addPage takes memory for several pages at a time in a large grid, so that huge pages can hold them.
func (g *grid) addPage() {
	const mostPages = 128 // This is 4 MB.
	if len(g.unusedPages) == 0 {
		g.unusedPages = make([][pagePasses]pass, min(1+len(g.pages)/2, mostPages))
		memory.UseHugePages(g.unusedPages)
	}
	g.pages = append(g.pages, g.unusedPages[0][:])
	g.unusedPages = g.unusedPages[1:]
}

func (g *grid) pass(id int32) *pass { return &g.pages[uint32(id)/pagePasses][uint32(id)%pagePasses] }

// leavesCell reports whether head is outside the cell where the trail ends.
func (g *grid) leavesCell(slot Slot, head Point) bool { return g.cellOf(head) != g.ends[slot].cell }

// begin starts a trail.
func (g *grid) begin(slot Slot, at Point) {
	g.enter(slot, g.cellOf(at), stretch{Segment: Segment{at, at}})
}

// extend follows a trail through exactly the cells that s crosses.
func (g *grid) extend(slot Slot, s stretch) {
	col, row := int32(g.line(s.A.X)), int32(g.line(s.A.Y))
	lastCol, lastRow := int32(g.line(s.B.X)), int32(g.line(s.B.Y))
	dCol, dRow := sign(lastCol-col), sign(lastRow-row)
	line := s.B.vec().minus(s.A.vec())
	for col != lastCol || row != lastRow {
		// The side of the line that the cell's far corner is on says which edge comes first.
		corner := vec{float64((col + max(dCol, 0)) * cellSize), float64((row + max(dRow, 0)) * cellSize)}
		if row == lastRow || col != lastCol && line.cross(corner.minus(s.A.vec()))*float64(dCol*dRow) > 0 {
			col += dCol
		} else {
			row += dRow
		}
		g.leave(slot, s)
		g.enter(slot, g.cellAt(uint32(col), uint32(row)), s)
	}
}

func sign(n int32) int32 { return max(-1, min(n, 1)) }

// enter starts a trail's pass through a cell.
func (g *grid) enter(slot Slot, index int32, s stretch) {
	id := g.free
	if id == 0 {
		g.used++
		if int(g.used) == len(g.pages)*pagePasses {
			g.addPage()
		}
		id = g.used
	}
	p := g.pass(id)
	c := g.cells[index]
	g.free = p.next
	memory.Prefetch(g.pass(g.free))

	// A literal would be built on the stack and copied, which stalls on the stores that built it.
	p.next = c.newest
	p.owner = slot
	p.turned = s.turned
	p.first, p.last = s.wall, stillInside
	p.chord = Segment{s.A, s.A}
	p.stray = 0
	p.cell = index
	p.later = 0
	g.setCell(index, cell{newest: id, passes: c.passes + 1, heads: c.heads + 1})

	t := &g.ends[slot]
	if t.pass == 0 {
		t.oldest = id
		t.cell, t.previousCell = index, index
	} else {
		g.pass(t.pass).later = id
	}
	t.cell, t.previousCell, t.thirdCell = index, t.cell, t.previousCell
	t.pass, t.previous, t.third = id, t.pass, t.previous
	t.turned = g.pass(t.third).turned
	t.entered = s.from
}

func (g *grid) removeHead(index int32) {
	c := &g.cells[index]
	c.heads--
	headed := &g.headed[uint32(index)/tileCells]
	*headed = withBit(*headed, uint32(index)%tileCells, c.heads > 0)
}

// leave ends a trail's newest pass.
func (g *grid) leave(slot Slot, s stretch) {
	t := &g.ends[slot]
	g.removeHead(t.cell)
	p := g.pass(t.pass)
	p.last = s.wall
	p.chord.B = s.B
	// A path of known length between two points stays inside the ellipse that has
	// them as foci. Its half-width is the bound; the margins cover rounding.
	length := (s.to - t.entered) * (1 + 1e-6)
	chord := p.chord.B.vec().minus(p.chord.A.vec())
	p.stray = float32(math.Sqrt(max(0, float64(length*length)-chord.dot(chord)))+0.2) / 2
}

// breakOff ends a trail's newest pass without knowing where, so no query may rule that pass out.
func (g *grid) breakOff(slot Slot, lastWall int32) {
	t := &g.ends[slot]
	if t.pass == 0 {
		return // A restored rider with no wall is not in the grid.
	}
	const anywhere = 1 << 20
	g.removeHead(t.cell)
	g.pass(t.pass).last = lastWall
	g.pass(t.pass).stray = anywhere
}

// erase takes a whole trail out.
func (g *grid) erase(slot Slot) {
	for t := &g.ends[slot]; t.oldest != 0; {
		g.eraseOldest(t)
	}
	g.ends[slot] = trailEnd{}
}

// eraseBefore takes out the passes that have only walls numbered below first. The
// latest three stay, since the trailEnd names them.
func (g *grid) eraseBefore(slot Slot, first int32) {
	for t := &g.ends[slot]; t.oldest != t.pass && t.oldest != t.previous && t.oldest != t.third && g.pass(t.oldest).last < first; {
		g.eraseOldest(t)
	}
}

func (g *grid) eraseOldest(t *trailEnd) {
	id := t.oldest
	p := g.pass(id)
	c := &g.cells[p.cell]
	c.passes--
	if p.last == stillInside {
		c.heads--
	}
	link := &c.newest
	for *link != id {
		link = &g.pass(*link).next
	}
	*link = p.next
	g.setCell(p.cell, *c)
	p.next = g.free
	g.free = id
	t.oldest = p.later
}
