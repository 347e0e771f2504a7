package scenario

import (
	"math"

	"tronio/ecs"
	"tronio/systems"
)

const brawlTurn = 522 // This is 0.05 rad, in heading steps.

// BrawlTurn is how rider i turns on a tick: half a second each of straight, right,
// straight and left, out of step with its neighbours.
func BrawlTurn(i int, tick int64) ecs.Heading {
	return [4]ecs.Heading{0, brawlTurn, 0, 1<<16 - brawlTurn}[uint64(tick+7*int64(i))/30%4]
}

// brawl is steady play: riders weave, crash and respawn.
func brawl(classic *systems.Mode, riders int, seed uint64) (*Game, error) {
	g, err := newGame(classic, BrawlSide(riders), riders, seed)
	if err != nil {
		return nil, err
	}
	g.steer = weave
	return g, nil
}

// BrawlSide is the side of an arena that has 600² of floor for each rider.
func BrawlSide(riders int) float64 { return 600 * math.Sqrt(float64(riders)) }

func weave(w *ecs.World, r *ecs.Rider, inputs *ecs.Inputs) {
	turn(r, BrawlTurn(int(r.Slot), w.Tick), inputs)
}
