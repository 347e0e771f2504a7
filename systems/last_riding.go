package systems

import "tronio/ecs"

// LastRiding ends a round when at most one rider or team is left, and gives it to that one.
var LastRiding = &Rule{
	Name: "lastRiding",
	Judge: func(w *ecs.World) (winner ecs.Slot, over bool) {
		winner = ecs.Nobody
		for r := range w.Living() {
			if winner == ecs.Nobody {
				winner = r.Slot
			} else if !w.Mates(winner, r.Slot) {
				return ecs.Nobody, false
			}
		}
		return winner, true
	},
}
