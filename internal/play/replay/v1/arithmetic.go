package v1

import "math"

// Each conversion around a product in this package keeps the compiler from fusing it with a sum,
// which would round differently on some platforms.

const (
	ticksPerUpdate = 2
	// lattice is how many positions there are to a unit.
	lattice = 256

	maxCoordinate = 1 << 20
	maxTick       = 1 << 48
)

func isTick(tick int64) bool { return tick >= -maxTick && tick <= maxTick }

// isCoordinate is false for NaN.
func isCoordinate(v float32) bool { return v >= -maxCoordinate && v <= maxCoordinate }

// vec is a point at working precision.
type vec struct{ x, y float64 }

func (v vec) point() point        { return point{float32(v.x), float32(v.y)} }
func (v vec) plus(w vec) vec      { return vec{v.x + w.x, v.y + w.y} }
func (v vec) minus(w vec) vec     { return vec{v.x - w.x, v.y - w.y} }
func (v vec) scale(k float64) vec { return vec{float64(v.x * k), float64(v.y * k)} }
func (v vec) length() float64     { return math.Sqrt(float64(v.x*v.x) + float64(v.y*v.y)) }

type point struct{ X, Y float32 }

func (p point) vec() vec                 { return vec{float64(p.X), float64(p.Y)} }
func (p point) plus(step point) point    { return point{p.X + step.X, p.Y + step.Y} }
func (p point) distance(q point) float64 { return q.vec().minus(p.vec()).length() }

type segment struct{ A, B point }

// appendWall appends to a flat list, which has x1, y1, x2 and y2 for each wall.
func appendWall(flat []float32, s segment) []float32 { return append(flat, s.A.X, s.A.Y, s.B.X, s.B.Y) }

// segmentOf returns the first wall of a flat list.
func segmentOf(flat []float32) segment {
	return segment{point{flat[0], flat[1]}, point{flat[2], flat[3]}}
}

// openStart returns where an open wall is taken to start after some new walls, given where it did before.
func openStart(flat []float32, before point) point {
	if len(flat) < 4 {
		return before
	}
	return segmentOf(flat[len(flat)-4:]).B
}

type wall struct {
	segment
	// ridden is the distance along the trail to B.
	ridden float64
}

// at returns the point of the wall that is some distance along its trail.
func (w wall) at(ridden float64) point {
	back := w.A.vec().minus(w.B.vec())
	share := (w.ridden - ridden) / back.length()
	return w.B.vec().plus(back.scale(share)).point()
}

// heading is a direction in 65,536ths of a turn.
type heading uint16

const fullTurn = 1 << 16

func headingOf(radians float64) heading {
	turns := radians / (2 * math.Pi)
	return heading(uint32(math.RoundToEven((turns - math.Floor(turns)) * fullTurn)))
}

func (h heading) radians() float64 { return float64(float64(int16(h)) * (2 * math.Pi / fullTurn)) }

// unit returns the cosine and sine of h by adding the angles of its two bytes.
func (h heading) unit() vec {
	a, b := coarseUnits[h>>8], fineUnits[h&0xff]
	return vec{float64(a.x*b.x) - float64(a.y*b.y), float64(a.y*b.x) + float64(a.x*b.y)}
}

var coarseUnits, fineUnits = unitTable(256), unitTable(1)

// unitTable returns the unit vectors of 256 headings, stride apart. It sums Taylor series because
// math.Sin differs between platforms.
func unitTable(stride heading) (table [256]vec) {
	for i := range table {
		angle := (heading(i) * stride).radians()
		term := vec{1, 0} // This is (i·angle)ⁿ/n!, as a complex number.
		for n := 1.0; n < 32; n++ {
			table[i] = table[i].plus(term)
			term = vec{-term.y, term.x}.scale(angle / n)
		}
	}
	return table
}

// rules are the settings that riding depends on.
type rules struct {
	ArenaSize   float32 `json:"arenaSize"`
	PlayerSpeed float32 `json:"playerSpeed"`
	WallUpdate  uint32  `json:"wallUpdate"`
	JumpTicks   uint32  `json:"jumpTicks"`
	DashTicks   uint32  `json:"dashTicks"`
	DashFactor  float32 `json:"dashFactor"`
	StartLength float32 `json:"startLength"`
}

// snap rounds to the lattice, which is coarser in the largest arenas.
func (r *rules) snap(v float64) float32 {
	if r.ArenaSize > 1<<16 {
		return float32(math.RoundToEven(v*64) / 64)
	}
	return float32(math.RoundToEven(v*lattice) / lattice)
}

func (r *rules) speed(dashing bool) float32 {
	if dashing {
		return r.PlayerSpeed * r.DashFactor
	}
	return r.PlayerSpeed
}

// step returns a rider's move in one tick.
func (r *rules) step(h heading, dashing bool) point {
	v := h.unit().scale(float64(r.speed(dashing)))
	return point{r.snap(v.x), r.snap(v.y)}
}
