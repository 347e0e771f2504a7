package flame

import (
	"cmp"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"
)

// Spot is a function or a line, with the time spent in it and not in what it calls.
type Spot struct {
	Frame
	// System is the one for which it ran longest.
	System string
	Time   time.Duration
	// Share is of the whole profile, from 0 to 1.
	Share float64
}

// HottestFunctions returns at most n spots, which have no file or line.
func (p Profile) HottestFunctions(n int) []Spot {
	return p.hottest(n, func(f Frame) Frame { return Frame{Function: f.Function} })
}

// HottestLines returns at most n spots.
func (p Profile) HottestLines(n int) []Spot {
	return p.hottest(n, func(f Frame) Frame { return f })
}

func (p Profile) hottest(n int, placeOf func(Frame) Frame) []Spot {
	times := map[Frame]map[string]time.Duration{}
	for _, s := range p {
		place := placeOf(s.Frames[len(s.Frames)-1])
		if times[place] == nil {
			times[place] = map[string]time.Duration{}
		}
		times[place][s.System] += s.Time
	}

	var spots []Spot
	total := p.Total()
	for place, bySystem := range times {
		spot := Spot{Frame: place}
		for _, system := range slices.Sorted(maps.Keys(bySystem)) {
			spot.Time += bySystem[system]
			if bySystem[system] > bySystem[spot.System] {
				spot.System = system
			}
		}
		spot.Share = float64(spot.Time) / float64(total)
		spots = append(spots, spot)
	}
	slices.SortFunc(spots, func(a, b Spot) int {
		return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Line, b.Line))
	})
	return spots[:min(n, len(spots))]
}

// ShortFile returns the file's name with its folder, and nothing that tells of the machine.
func (f Frame) ShortFile() string { return path.Join(path.Base(path.Dir(f.File)), path.Base(f.File)) }

// Source returns the text of the line as the file has it now, or "" if this machine lacks the file.
func (f Frame) Source() string {
	text, _ := os.ReadFile(f.File)
	lines := strings.Split(string(text), "\n")
	if f.Line < 1 || f.Line > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[f.Line-1])
}

// Change is the time spent in a function itself, in two profiles of the same work.
type Change struct {
	Function   string
	Base, Time time.Duration
}

// ChangesFrom returns the n functions whose own time differs most from that in a base.
func (p Profile) ChangesFrom(base Profile, n int) []Change {
	byFunction := map[string]Change{}
	for _, spot := range base.HottestFunctions(len(base)) {
		byFunction[spot.Function] = Change{Function: spot.Function, Base: spot.Time}
	}
	for _, spot := range p.HottestFunctions(len(p)) {
		byFunction[spot.Function] = Change{spot.Function, byFunction[spot.Function].Base, spot.Time}
	}
	changes := slices.SortedFunc(maps.Values(byFunction), func(a, b Change) int {
		return cmp.Or(cmp.Compare((b.Time-b.Base).Abs(), (a.Time-a.Base).Abs()), cmp.Compare(a.Function, b.Function))
	})
	return changes[:min(n, len(changes))]
}
