package systems

import "tronio/ecs"

// moves starts and ends jumps and dashes. It runs before movement.
type moves struct{}

func (moves) Name() string { return "moves" }

func (moves) Update(w *ecs.World) {
	for r := range w.Acting(ecs.Jump) {
		if s := &w.Settings; s.JumpTicks > 0 && w.Tick >= r.JumpReady {
			r.JumpUntil, r.JumpReady = w.Tick+int64(s.JumpTicks), w.Tick+int64(s.JumpCooldown)
			w.FinishWall(r)
			w.Show(ecs.Jumped, r.Slot, r.Head(), 0)
		}
	}
	for r := range w.Acting(ecs.Dash) {
		if s := &w.Settings; s.DashTicks > 0 && w.Tick >= r.DashReady && canBurn(s, r) {
			r.DashUntil, r.DashReady = w.Tick+int64(s.DashTicks), w.Tick+int64(s.DashCooldown)
			w.Show(ecs.Dashed, r.Slot, r.Head(), 0)
		}
	}
	for r := range w.Living() {
		r.Airborne = w.Tick < r.JumpUntil
		if dashing := w.Tick < r.DashUntil; dashing != r.Dashing {
			// Steps of two speeds round differently, so they cannot share a wall.
			r.Dashing = dashing
			w.Turn(r, r.Heading)
		}
	}
}

// canBurn reports whether a rider can pay for a dash. A snake never burns down to
// less than half the length that it started with.
func canBurn(s *ecs.Settings, r *ecs.Rider) bool {
	return r.Size-float32(s.DashBurn*float32(s.DashTicks)) >= s.StartLength/2
}

// flight takes back the wall that movement has just laid under a rider in the air.
type flight struct{}

func (flight) Name() string { return "flight" }

func (flight) Update(w *ecs.World) {
	for r := range w.Living() {
		if r.Airborne {
			r.Open.A = r.Open.B
		}
	}
}
