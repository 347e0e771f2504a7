package systems

import "tronio/ecs"

// LastRiding ends a round when at most one rider is left, and gives it to that one.
var LastRiding = &Rule{
	Name: "lastRiding",
	Judge: func(w *ecs.World) (winner ecs.Slot, over bool) {
		winner = ecs.Nobody
		for r := range w.Living() {
			if winner != ecs.Nobody {
				return ecs.Nobody, false
			}
			winner = r.Slot
		}
		return winner, true
	},
}
