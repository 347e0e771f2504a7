package systems

import "tronio/ecs"

// collision kills every rider that touches a wall or the border. All have moved
// before any is tested, and a death leaves the trail where it is, so a head-on
// crash kills both.
type collision struct{}

func (collision) Name() string { return "collision" }

func (collision) Update(w *ecs.World) {
	for r, hit := range w.Touching() {
		w.Kill(r, hit)
	}
}
