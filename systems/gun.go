package systems

import "tronio/ecs"

// Gun is a pickup that fires shots. A shot cuts a hole in the first wall that it meets, and harms no rider.
var Gun = &Rule{
	Name: "gun",
	Look: Look{
		Color: gunColor,
		Icon:  "M3.5 6.5h18v5H11l-2 8H4l2-8H3.5zM14.5 11.5q0 4-4.5 3.5",
		Help:  "Shoot holes in walls.",
	},
	Switch:     OnByDefault,
	Options:    []*ecs.Option{fireCooldown, shotRange, shotTicks, holeRadius},
	Check:      func(s *ecs.Settings) error { return atLeast(s, holeRadius, float64(s.WallSize), "wallSize") },
	Components: []ecs.AnyComponent{reloading},
	Items:      []*Item{shot},
	Effects:    []*Effect{fired, holed},
	Pickup:     &Pickup{Held: true, Button: ecs.Fire, Taken: reloading.Remove},
	Stage:      AfterIndex,
	Update: func(w *ecs.World) {
		flyShots(w)
		fireGuns(w)
	},
	CutsWalls: true,
	Advise:    adviseGun,
}

const gunColor = "#ffe53d"

var (
	fireCooldown = ecs.Ticks("fireCooldown", 30, 1, ecs.Minute, "Time between shots")
	shotRange    = ecs.Number("shotRange", 675, 1, 10_000, "How far a shot flies")
	shotTicks    = ecs.Ticks("shotTicks", 45, 1, ecs.Minute, "How long a shot flies")
	holeRadius   = ecs.Number("holeRadius", 36, 1, 1000, "Radius of a shot's hole")

	reloading = ecs.NewComponent[reload]("reload")

	shot = &Item{Name: "shot", Look: Look{Color: gunColor}, Shape: Disc}

	fired = &Effect{Name: "shot", Ms: 160, Radius: 24, Sparks: 5, Sound: []Note{{Wave: Square, From: 1700, To: 220, Seconds: 0.16, Volume: 0.16}}}
	holed = &Effect{Name: "hole", Ms: 450, Ring: true, Sparks: 10, Sound: []Note{{Wave: Noise, From: 9000, To: 1200, Seconds: 0.25, Volume: 0.4}}}
)

type reload struct {
	Ready ecs.Deadline `power:"fireReady"`
}

func canFire(w *ecs.World, r *ecs.Rider) bool {
	last := reloading.Of(w, r)
	return Holds(w, r, "gun", 0) && (last == nil || !last.Ready.Ahead(w))
}

func flyShots(w *ecs.World) {
	speed := float64(shotRange.Float(w)) / float64(shotTicks.Int(w))
	radius := holeRadius.Float(w)
	for _, s := range shot.All(w) {
		// Sweeping the whole of this tick's flight lets no shot pass through a wall.
		from := s.From.Ahead(s.Heading, float64(w.Tick-1-s.Since)*speed)
		flown := w.Reach(s.Owner, from, s.Heading, speed, w.Settings.WallSize/2)
		stopped := flown < speed
		if stopped || w.Tick >= s.Until {
			w.RemoveItem(s.ID)
		}
		if end := from.Ahead(s.Heading, flown); stopped && w.CutHole(end, radius, s.Owner) {
			holed.Show(w, s.Owner, end, radius)
		}
	}
}

func fireGuns(w *ecs.World) {
	for r := range Pressing(w, ecs.Fire) {
		if canFire(w, r) && !tooManyItems(w, w.CountOf(shot.Name)) {
			reloading.Set(w, r, reload{fireCooldown.FromNow(w)})
			shot.Launch(w, r, r.Head().Ahead(r.Heading, float64(shotRange.Float(w))), shotTicks.FromNow(w))
			fired.Show(w, r.Slot, r.Head(), 0)
		}
	}
}

// adviseGun has a bot shoot at a wall that is in its way, but not at the border.
func adviseGun(w *ecs.World, me *ecs.Rider, _ Situation) Advice {
	if !canFire(w, me) {
		return Advice{}
	}
	far := float64(shotRange.Float(w)) / 2
	gap := clearAhead(w, me, me.Head(), far)
	if gap < far && w.Inset(me.Head().Ahead(me.Heading, gap)) > w.Edge.Safe+holeRadius.Float(w) {
		return Advice{Press: ecs.Fire}
	}
	return Advice{}
}
