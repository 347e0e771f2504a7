package systems

import "tronio/ecs"

// Comeback returns the dead to a round, once the respawn delay has passed.
var Comeback = &Rule{
	Name:  "comeback",
	Stage: AfterInput,
	Update: func(w *ecs.World) {
		for r := range w.Riders() {
			if !r.Alive && w.Tick >= r.RespawnAt {
				spawn(w, r.Slot)
			}
		}
	},
	describe: func(c *Catalog, _ *ecs.Settings) { c.Comeback = true },
}
