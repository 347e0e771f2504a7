package systems

import "tronio/ecs"

// Comeback returns the dead to a round, once the respawn delay has passed.
var Comeback = &Rule{
	Name:  "comeback",
	Stage: AfterInput,
	Update: func(w *ecs.World) {
		for r := range w.Riders() {
			Respawn(w, r)
		}
	},
	describe: func(c *Catalog, _ *ecs.Settings) { c.Comeback = true },
}
