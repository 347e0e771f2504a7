package wire

import (
	"math"

	"tronio/ecs"
	"tronio/systems"
)

// A rider on foot has no turns to ride by. It goes on by its velocity powers, and its record has the
// changes in those, and the little by which they miss its place.

// These are the low four bits of the record of a rider on foot.
const (
	hasTurn = 1 << iota
	hasVelocity
	hasSlip
	hasRise
)

// gait is the powers that move a rider on foot, in their own whole units.
type gait [4]int64

// The places in a gait.
const (
	velocityX = iota
	velocityY
	velocityUp
	height
)

var gaitPowers = [len(gait{})]string{systems.VelocityXPower, systems.VelocityYPower, systems.VelocityUpPower, systems.HeightPower}

// isWhole reports whether a catalog has a power as a whole number. A gait has 0 for any other, which
// travels as powers usually do.
func isWhole(catalog *systems.Catalog, power string) bool {
	entry := catalog.Power(power)
	return entry != nil && entry.Type == ecs.WholeField
}

func gaitOf(catalog *systems.Catalog, powers Powers) (g gait) {
	for i, name := range gaitPowers {
		if number := powers.Get(name).Number; number != 0 && isWhole(catalog, name) {
			g[i] = int64(number)
		}
	}
	return g
}

// travel is a way along the floor, in the units of a gait.
type travel struct{ x, y int64 }

// covered returns the way that an update takes a rider whose velocity goes evenly from one value to another.
func covered(before, after int64) int64 { return (before+after)>>1 + after }

// changeGait gives a track a new gait, and returns the travel that it foretells.
func (t *track) changeGait(catalog *systems.Catalog, before, after gait) travel {
	for i, name := range gaitPowers {
		if after[i] != before[i] && isWhole(catalog, name) {
			t.traits.Powers.put(Power{Name: name, Number: float64(after[i])})
		}
	}
	return travel{covered(before[velocityX], after[velocityX]), covered(before[velocityY], after[velocityY])}
}

// gait writes how the gait in some powers differs from a track's, and makes it the track's own.
func (w *writer) gait(catalog *systems.Catalog, t *track, powers Powers) (foreseen travel, bits uint64) {
	before := gaitOf(catalog, t.traits.Powers)
	after := gaitOf(catalog, powers)
	bits = w.pair(hasVelocity, after[velocityX]-before[velocityX], after[velocityY]-before[velocityY])

	missed := after[height] - before[height] - covered(before[velocityUp], after[velocityUp])
	bits |= w.pair(hasRise, after[velocityUp]-before[velocityUp], missed)
	return t.changeGait(catalog, before, after), bits
}

func (r *reader) gait(catalog *systems.Catalog, t *track, bits uint64) (foreseen travel) {
	before := gaitOf(catalog, t.traits.Powers)
	after := before
	x, y := r.pair(bits & hasVelocity)
	after[velocityX] += x
	after[velocityY] += y

	up, missed := r.pair(bits & hasRise)
	after[velocityUp] += up
	after[height] += covered(before[velocityUp], after[velocityUp]) + missed

	for _, power := range after {
		if !isPower(float64(power)) {
			r.fail()
			return travel{}
		}
	}
	return t.changeGait(catalog, before, after)
}

// walk is what takes a rider on foot along a path, beside its gait.
type walk struct {
	turn ecs.Heading
	// slip is the travel that the gait does not foretell: that of a push, or of an uneven change of velocity.
	slip travel
}

// walk works out an update of a rider on foot.
func (t *track) walk(foreseen travel, by walk) path {
	const steps = lattice / systems.FinePerUnit
	head := ecs.Point{
		X: offset(t.brief.X, (foreseen.x+by.slip.x)*steps),
		Y: offset(t.brief.Y, (foreseen.y+by.slip.y)*steps),
	}
	return path{head: head, open: head, heading: t.heading + by.turn, alive: t.brief.State == Alive && t.died == 0}
}

// explainWalk returns the walk that gives a path with some finished walls, and whether any does.
func (t *track) explainWalk(foreseen travel, want path, walls []float32) (walk, bool) {
	whole := func(from, to float32) int64 {
		return int64(math.Round((float64(to) - float64(from)) * systems.FinePerUnit))
	}
	by := walk{
		turn: want.heading - t.heading,
		slip: travel{whole(t.brief.X, want.head.X) - foreseen.x, whole(t.brief.Y, want.head.Y) - foreseen.y},
	}
	return by, len(walls) == 0 && t.walk(foreseen, by) == want
}

func (w *writer) walk(by walk) (bits uint64) {
	if by.turn != 0 {
		bits = hasTurn
		w.uint16(uint16(by.turn))
	}
	return bits | w.pair(hasSlip, by.slip.x, by.slip.y)
}

func (r *reader) walk(bits uint64) (by walk) {
	if bits&hasTurn != 0 {
		by.turn = ecs.Heading(r.uint16())
	}
	by.slip.x, by.slip.y = r.pair(bits & hasSlip)
	return by
}

// pair writes two numbers and returns the record's bit for them, unless both are 0.
func (w *writer) pair(bit uint64, a, b int64) uint64 {
	if a == 0 && b == 0 {
		return 0
	}
	w.int(a)
	w.int(b)
	return bit
}

func (r *reader) pair(bit uint64) (a, b int64) {
	if bit == 0 {
		return 0, 0
	}
	return r.int(), r.int()
}
