package systems

import "tronio/ecs"

// rings shrinks the arena. From Settings.RingStart into a round, the outer ring of
// floor is warned of and then falls, and so on until nothing is left. The edge
// depends on the round's tick alone.
type rings struct{}

func (rings) Name() string { return "rings" }

func (rings) Update(w *ecs.World) {
	s := &w.Settings
	start, warning := w.Match.Since+int64(s.RingStart), int64(s.RingWarning)
	if w.Tick < start {
		return
	}
	fallen := (w.Tick - start) / warning
	inset := func(rings int64) float32 { return min(float32(rings)*s.RingWidth, s.ArenaSize/2) }
	w.Edge = ecs.Edge{Safe: inset(fallen), Warned: inset(fallen + 1), FallsAt: start + (fallen+1)*warning}
}
