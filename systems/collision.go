package systems

import "tronio/ecs"

// collision kills every rider that touches a wall or the border. All have moved
// before any is tested, and a death leaves the trail where it is, so a head-on
// crash kills both.
type collision struct{}

func (collision) Name() string { return "collision" }

func (collision) Update(w *ecs.World) {
	for r := range w.Living() {
		if hit, ok := w.Touch(r); ok {
			w.Kill(r, hit)
		}
	}
}
