package ecs

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestEveryHeadingHasItsSineAndCosine(t *testing.T) {
	for h := range fullTurn {
		sin, cos := math.Sincos(2 * math.Pi * float64(h) / fullTurn)
		if got := Heading(h).unit(); math.Hypot(got.x-cos, got.y-sin) > 1e-14 {
			t.Fatalf("heading %d is %v, want %v, %v", h, got, cos, sin)
		}
		if back := HeadingOf(float64(float32(Heading(h).Radians()))); back != Heading(h) {
			t.Fatalf("heading %d comes back from float32 radians as %d", h, back)
		}
	}
}

func TestMirroredHeadingsTakeMirroredSteps(t *testing.T) {
	s := Classic()
	for h := range fullTurn {
		step, mirrored := s.Motion(Heading(h), s.PlayerSpeed).Step, s.Motion(Heading(fullTurn/2-h), s.PlayerSpeed).Step
		if step.X != -mirrored.X || step.Y != mirrored.Y {
			t.Fatalf("heading %d steps %v, its mirror %v", h, step, mirrored)
		}
	}
}

func TestAnyFiniteAngleIsAHeading(t *testing.T) {
	for radians, want := range map[float64]Heading{
		0: 0, math.Pi / 2: 16384, -math.Pi / 2: 49152, 9 * math.Pi / 2: 16384, -1e-9: 0, 3e38: 0, -3e38: 0,
	} {
		if got := HeadingOf(radians); got != want {
			t.Errorf("HeadingOf(%g) = %d, want %d", radians, got, want)
		}
	}
}

func TestTowardTakesTheShortWay(t *testing.T) {
	for _, c := range []struct {
		from, to Heading
		limit    uint16
		want     Heading
	}{
		{100, 65000, 0, 65000}, {100, 65000, 50, 50}, {65000, 100, 600, 64}, {100, 130, 50, 130}, {0, 32768, 10, 65526},
	} {
		if got := c.from.Toward(c.to, c.limit); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestDistanceIsToTheSegmentNotItsLine(t *testing.T) {
	s := Segment{Point{0, 0}, Point{10, 0}}
	for p, want := range map[Point]float64{{5, 3}: 9, {-3, 4}: 25, {13, -4}: 25, {10, 0}: 0} {
		if got := s.distanceSq(p); got != want {
			t.Errorf("squared distance from %v = %g, want %g", p, got, want)
		}
	}
	for other, want := range map[Segment]float64{
		{Point{5, -1}, Point{5, 1}}: 0, {Point{0, 2}, Point{10, 2}}: 2, {Point{13, 4}, Point{20, 4}}: 5,
	} {
		if got := s.Distance(other); got != want {
			t.Errorf("distance to %v = %g, want %g", other, got, want)
		}
	}
}

func TestSweepStopsWhereSmallStepsWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() Point { return Point{random.Float32() * 100, random.Float32() * 100} }
	hits := 0
	for range 3000 {
		s, from, heading := Segment{point(), point()}, point(), Heading(random.Uint32())
		want := math.Inf(1)
		for d := 0.0; d < 160; d += 0.05 {
			if s.distanceSq(from.Ahead(heading, d)) < 100 {
				want = d
				hits++
				break
			}
		}
		if got := s.sweep(from, heading.unit(), 10); got != want && !(math.Abs(got-want) < 0.06) {
			t.Fatalf("from %v along %d to %v: %g, want %g", from, heading, s, got, want)
		}
	}
	if hits < 500 {
		t.Errorf("only %d sweeps hit anything", hits)
	}
}
