package ecs

import "math"

// Heading is a direction in 65,536ths of a turn. 0 points right and a quarter
// turn points down. It wraps, and equal headings are exactly collinear.
type Heading uint16

const fullTurn = 1 << 16

// HeadingOf returns the heading nearest to a finite angle in radians.
func HeadingOf(radians float64) Heading {
	// Reduce first: a float too large for the integer converts differently on each platform.
	turns := radians / (2 * math.Pi)
	return Heading(uint32(math.RoundToEven((turns - math.Floor(turns)) * fullTurn)))
}

// HeadingTo returns the heading from one point to another, to within a degree. It searches by
// halves, because math.Atan2 does not give the same bits on every platform.
func (p Point) HeadingTo(q Point) (heading Heading) {
	distance := p.Distance(q)
	miss := func(h Heading) float64 { return p.Ahead(h, distance).Distance(q) }
	for step := Heading(1 << 14); step >= 1<<7; step /= 2 {
		if miss(heading+step) < miss(heading-step) {
			heading += step
		} else {
			heading -= step
		}
	}
	return heading
}

// TurnLimit returns the Steering.MaxTurn for a positive number of radians a tick.
// Half a turn or more, or NaN, is no limit.
func TurnLimit(radians float64) uint16 {
	if radians < math.Pi {
		return max(1, uint16(HeadingOf(radians)))
	}
	return 0
}

// Radians returns the angle, from -π up to but excluding π.
func (h Heading) Radians() float64 { return float64(float64(int16(h)) * (2 * math.Pi / fullTurn)) }

// Gap returns the size of the shorter turn between two headings.
func (h Heading) Gap(to Heading) uint16 { return uint16(min(to-h, h-to)) }

// Toward returns h turned the short way toward target by at most limit. A limit
// of 0 means none.
func (h Heading) Toward(target Heading, limit uint16) Heading {
	switch {
	case limit == 0 || h.Gap(target) <= limit:
		return target
	case int16(target-h) > 0:
		return h + Heading(limit)
	default:
		return h - Heading(limit)
	}
}

// unit returns the cosine and sine of h by adding the angles of its two bytes.
// Two small tables stay in the first-level cache; one of 65,536 rows would not.
func (h Heading) unit() vec {
	a, b := coarseUnits[h>>8], fineUnits[h&0xff]
	return vec{float64(a.x*b.x) - float64(a.y*b.y), float64(a.y*b.x) + float64(a.x*b.y)}
}

var coarseUnits, fineUnits = unitTable(256), unitTable(1)

// unitTable returns the unit vectors of 256 headings, stride apart. It sums
// Taylor series because math.Sin differs between platforms.
func unitTable(stride Heading) (table [256]vec) {
	for i := range table {
		angle := (Heading(i) * stride).Radians()
		term := vec{1, 0} // This is (i·angle)ⁿ/n!, as a complex number.
		for n := 1.0; n < 32; n++ {
			table[i] = table[i].plus(term)
			term = vec{-term.y, term.x}.scale(angle / n)
		}
	}
	return table
}
