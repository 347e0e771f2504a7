package lobby

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"tronio/internal/wire"
)

func TestColoursAreUnusedMostDistinctFirstAndRepeatPast32(t *testing.T) {
	l := New(Config{Seed: 1}, wire.RoomSettings{})
	var colors []string
	for range 40 {
		color := l.unusedColor()
		colors = append(colors, color)
		l.players = append(l.players, &Player{Color: color})
	}
	for row := range 5 {
		got, want := colors[row*8:][:8], palette[row%4*8:][:8]
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) || slices.Equal(got, want) {
			t.Errorf("players %d to %d have %v, want a shuffle of %v", row*8, row*8+7, got, want)
		}
	}
}

func TestEveryColourIsThreeToOneAgainstTheFloor(t *testing.T) {
	luminance := func(color string) (sum float64) {
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			n, _ := strconv.ParseUint(color[1+2*i:][:2], 16, 8)
			sum += weight * max(float64(n)/255/12.92, math.Pow((float64(n)/255+0.055)/1.055, 2.4))
		}
		return sum
	}
	for _, color := range palette {
		if ratio := (luminance(color) + 0.05) / (luminance("#070b14") + 0.05); ratio < 3 {
			t.Errorf("%s has %.2f:1", color, ratio)
		}
	}
}
