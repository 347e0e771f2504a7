package terminal

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"tronio/ecs"
)

func blankLens(columns, rows int, tall float64, centre ecs.Point) lens {
	c := new(canvas)
	c.resize(columns, rows)
	c.tall = tall
	c.clear()
	return c.lensOn(centre)
}

func (c *canvas) lensOn(centre ecs.Point) lens { return c.lensAt(centre, c.usualScale()) }

func (l lens) at(x, y float32) color {
	px, py := l.place(ecs.Point{X: x, Y: y})
	return l.pixels[whole(py)*l.columns+whole(px)]
}

func (l lens) painted(paint color) (count int) {
	for _, pixel := range l.pixels {
		if pixel == paint {
			count++
		}
	}
	return count
}

func TestEqualWallsLookEquallyLongInAnyCell(t *testing.T) {
	for _, tall := range []float64{1, 1.25} {
		l := blankLens(100, 40, tall, ecs.Point{})
		l.stroke(ecs.Segment{B: ecs.Point{X: 300}}, 8, good)
		across := float64(l.painted(good))
		l.stroke(ecs.Segment{B: ecs.Point{Y: -300}}, 8, gold)
		if upward := float64(l.painted(gold)) * tall; across < 25 || math.Abs(across-upward) > 2 {
			t.Errorf("with pixels %v tall: %v across and %v up", tall, across, upward)
		}
	}
}

func TestWallFarLongerThanTheScreenIsClippedWithNoGap(t *testing.T) {
	l := blankLens(80, 24, 1, ecs.Point{})
	l.stroke(ecs.Segment{A: ecs.Point{X: -60000, Y: -9000}, B: ecs.Point{X: 60000, Y: 9000}}, 8, good)
	l.stroke(ecs.Segment{B: ecs.Point{X: float32(math.Inf(1)), Y: float32(math.NaN())}}, 8, good)
	if got := l.painted(good); got != 80 {
		t.Errorf("%d pixels in 80 columns", got)
	}
}

func TestWritingOverHalfOfAWideCharacterBlanksTheRest(t *testing.T) {
	l := blankLens(7, 1, 1, ecs.Point{})
	l.write(0, 0, say("漢\x1b字漢字", white), panel)
	l.write(1, 0, say("ab", white), panel)
	var got []string
	for _, cell := range l.text {
		got = append(got, cell.glyph)
	}
	if want := []string{" ", "a", "b", " ", "漢", covered, ""}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLongLineWrapsAtSpacesAndLosesNothing(t *testing.T) {
	var got []string
	for _, row := range (line{{"Ada", good}, {": one two 漢字漢字漢字", white}}).wrapped(9) {
		var words strings.Builder
		for _, s := range row {
			words.WriteString(s.text)
		}
		got = append(got, words.String())
	}
	if want := []string{"Ada: one", "two", "漢字漢字", "漢字"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTwoKeysTogetherAreADiagonal(t *testing.T) {
	var s steering
	now := time.Now()
	for i, step := range []struct {
		after     time.Duration
		key, want ecs.Heading
	}{{0, up, up}, {chordTime, right, up + eighth}, {time.Second, down, down}, {0, up, up}, {0, left, left + eighth}} {
		now = now.Add(step.after)
		s.press(step.key, now)
		if s.aim != step.want {
			t.Errorf("press %d aims at %d, not %d", i, s.aim, step.want)
		}
	}
}

func TestRepeatingTurnKeyNeverOutrunsTheRider(t *testing.T) {
	s := steering{facing: right}
	for range 6 {
		s.turn(false)
	}
	if s.aim != up {
		t.Errorf("aims at %d", s.aim)
	}
}
