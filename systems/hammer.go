package systems

import "tronio/ecs"

// hammer clears the walls that its holder would otherwise die on. It runs just
// before collision.
type hammer struct{}

func (hammer) Name() string { return "hammer" }

func (hammer) Update(w *ecs.World) {
	for r := range w.Living() {
		if r.Holds != ecs.Hammer {
			continue
		}
		if hit, ok := w.Touch(r); ok && hit.Owner != ecs.Nobody && w.CutHole(r.Head(), w.Settings.SmashRadius, r.Slot) {
			w.Show(ecs.Smashed, r.Slot, r.Head(), w.Settings.SmashRadius)
		}
	}
}
