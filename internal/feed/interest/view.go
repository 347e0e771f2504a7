package interest

import (
	"iter"

	"tronio/ecs"
	"tronio/internal/wire"
)

const (
	// Sight is how far to each side a window reaches at least, in arena units. The page
	// shows 600. The rest is half a second of riding, for a client that draws ahead.
	Sight = 768
	// slack is how much further a window's side stays put before it is drawn in, and
	// linger how many ticks a rider stays in view once it has left the window. So
	// nothing that dithers on an edge is sent again and again.
	slack  = 128
	linger = ecs.TickRate / 2
)

// Beyond yields the top left and bottom right corners of each tile of a window that another lacks.
func Beyond(window, other wire.Rect) iter.Seq2[ecs.Point, ecs.Point] {
	return func(yield func(ecs.Point, ecs.Point) bool) {
		for y := window.Top; y < window.Bottom && window != other; y += tileSize {
			for x := window.Left; x < window.Right; x += tileSize {
				corner := ecs.Point{X: float32(x), Y: float32(y)}
				if !other.Has(corner) && !yield(corner, corner.Plus(ecs.Point{X: tileSize, Y: tileSize})) {
					return
				}
			}
		}
	}
}

// View is what one viewer sees. The zero value sees nothing yet.
type View struct {
	// Window is a block of tiles.
	Window wire.Rect
	// Riders are those in view. The first Known of them were so before the latest Look.
	Riders []Seen
	Known  int
}

// Seen is a rider in view.
type Seen struct {
	Slot ecs.Slot
	last int64 // the tick on which it was last in the window
}

// Look centres a view on a point, as of the latest Update.
func (x *Index) Look(v *View, at ecs.Point) {
	w := &v.Window
	now := x.world.Tick
	w.Left, w.Right = x.span(w.Left, w.Right, at.X)
	w.Top, w.Bottom = x.span(w.Top, w.Bottom, at.Y)

	// A rider's mark is found if it is in the window, and listed once it is in Riders.
	x.looks += 2
	found := x.looks
	listed := x.looks + 1
	known := len(v.Riders)
	for row := w.Top / tileSize; row < w.Bottom/tileSize; row++ {
		for _, i := range x.first[row*x.side+w.Left/tileSize : row*x.side+w.Right/tileSize] {
			for ; i != 0; i = x.entries[i].next {
				if slot := x.entries[i].slot; x.marked[slot] != found {
					x.marked[slot] = found
					v.Riders = append(v.Riders, Seen{slot, now})
				}
			}
		}
	}
	kept := v.Riders[:0]
	v.Known = 0
	for i, seen := range v.Riders {
		if x.marked[seen.Slot] == found {
			seen.last = now
		} else if i >= known || now-seen.last > linger || x.born[seen.Slot] == now || !x.world.HasRider(seen.Slot) {
			continue
		}
		x.marked[seen.Slot] = listed
		kept = append(kept, seen)
		if i < known {
			v.Known = len(kept)
		}
	}
	v.Riders = kept
}

// span moves the two sides of a window as little as keeps a coordinate in its middle.
func (x *Index) span(low, high int32, at float32) (int32, int32) {
	start := func(v float32) int32 { return x.line(v) * tileSize }
	return min(max(low, start(at-Sight-slack)), start(at-Sight)), max(min(high, start(at+Sight+slack)+tileSize), start(at+Sight)+tileSize)
}

// Born reports whether a rider spawned in the latest delta.
func (x *Index) Born(slot ecs.Slot) bool { return x.born[slot] == x.world.Tick }
