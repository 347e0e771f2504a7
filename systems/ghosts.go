package systems

import "tronio/ecs"

// Ghosts keeps the dead in a round. A ghost drifts on where its player steers it, touches nothing,
// and can drop a short wall now and then, which is its own like any that it laid in life.
var Ghosts = &Rule{
	Name: "ghosts",
	Look: Look{
		Color: ghostColor,
		Icon:  "M5 21V11a7 7 0 0 1 14 0v10l-3.5-3-3.5 3-3.5-3zM9.5 10v2M14.5 10v2",
		Help:  "After a crash, drift on as a ghost and drop short walls in the way of the living.",
	},
	Switch:     OnWhenServed,
	Options:    []*ecs.Option{ghostDelay, dropWarning, dropCooldown, dropLength},
	Check:      func(s *ecs.Settings) error { return atLeast(s, dropCooldown, s.Get(dropWarning), "dropWarning") },
	Components: []ecs.AnyComponent{dropping},
	Items:      []*Item{ghostWall},
	Effects:    []*Effect{tooNear},
	Move:       &Move{Button: ecs.Fire, Until: "dropUntil", Ready: "dropReady", Ticks: dropWarning, Cooldown: dropCooldown, Ghost: true},
	Stage:      BeforeMovement,
	Update: func(w *ecs.World) {
		hardenDrops(w)
		driftGhosts(w)
		dropWalls(w)
		raiseGhosts(w)
	},
	Predicted: true,
	Advise:    adviseGhost,
}

const ghostColor = "#cfd8ff"

var (
	ghostDelay   = ecs.Ticks("ghostDelay", ecs.TickRate, 2*ecs.TicksPerUpdate, ecs.Minute, "From a crash to its ghost")
	dropWarning  = ecs.Ticks("dropWarning", ecs.TickRate, 1, ecs.Minute, "How long a ghost's wall flashes")
	dropCooldown = ecs.Ticks("dropCooldown", 5*ecs.TickRate, ecs.TickRate, ecs.Minute, "From one such wall to the next")
	dropLength   = ecs.Number("dropLength", 120, 10, 1000, "Length of a ghost's wall")

	dropping = ecs.NewComponent[dropTimes]("drop")

	ghostWall = &Item{Name: "ghostWall", Look: Look{Label: "Ghost's wall", Color: ghostColor}, Shape: Line, Size: thinLine, Flashes: true}

	tooNear = &Effect{Name: "tooNear", Text: "Too close", Ms: 700, Private: true, Sound: []Note{
		{Wave: Triangle, From: 196, To: 147, Seconds: 0.15, Volume: 0.14},
	}}
)

type dropTimes struct {
	Until ecs.Deadline `power:"dropUntil"`
	Ready ecs.Deadline `power:"dropReady"`
}

// raiseGhosts makes ghosts of the dead whose delay has passed. It waits for the end of an update,
// when the change takes the fewest bytes to send.
func raiseGhosts(w *ecs.World) {
	if w.Tick%ecs.TicksPerUpdate != 0 {
		return
	}
	for r := range w.Riders() {
		if r.Alive || r.Age == 0 {
			continue
		}
		if overdue := w.Tick - diedAt(w, r) - ghostDelay.Int(w); overdue >= 0 && overdue < ecs.TicksPerUpdate {
			w.Haunt(r)
		}
	}
}

func driftGhosts(w *ecs.World) {
	for ghost := range w.Ghosts() {
		if ghost.Aim != ghost.Heading {
			w.Turn(ghost, ghost.Heading.Toward(ghost.Aim, ghost.MaxTurn))
		}
		if heading := bounced(w, ghost); heading != ghost.Heading {
			ghost.Aim = heading
			w.Turn(ghost, heading)
		}
		w.Drift(ghost)
	}
}

// bounced returns a ghost's heading, mirrored in any border that it is leaving by.
func bounced(w *ecs.World, ghost *ecs.Rider) ecs.Heading {
	const halfTurn = 1 << 15
	near := w.Edge.Safe + w.Settings.PlayerSize
	far := w.Settings.ArenaSize - near
	leaves := func(at, step float32) bool { return step < 0 && at+step < near || step > 0 && at+step > far }

	heading := ghost.Heading
	if leaves(ghost.Head().X, ghost.Step.X) {
		heading = halfTurn - heading
	}
	if leaves(ghost.Head().Y, ghost.Step.Y) {
		heading = -heading
	}
	return heading
}

func canDrop(w *ecs.World, r *ecs.Rider) bool {
	times := dropping.Of(w, r)
	return r.Ghost && (times == nil || !times.Ready.Ahead(w))
}

// dropWalls takes any button, since a ghost has no other use for them.
func dropWalls(w *ecs.World) {
	for _, act := range w.Inputs.Acts {
		if !w.HasRider(act.Slot) || !canDrop(w, w.Rider(act.Slot)) {
			continue
		}
		ghost := w.Rider(act.Slot)
		wall := wallUnder(w, ghost)
		if isNearAHead(w, wall, dropWarning.Float(w)) {
			tooNear.Show(w, ghost.Slot, ghost.Head(), 0)
			continue
		}
		times := dropTimes{Until: dropWarning.FromNow(w), Ready: dropCooldown.FromNow(w)}
		dropping.Set(w, ghost, times)
		ghostWall.Add(w, ecs.Item{At: wall.B, Until: int64(times.Until), Flight: ecs.Flight{From: wall.A, Owner: ghost.Slot}})
	}
}

// wallUnder returns the wall that a ghost would drop: along its way, and inside the arena. Its ends
// are on whole units, which take the fewest bytes to send.
func wallUnder(w *ecs.World, ghost *ecs.Rider) ecs.Segment {
	inside := func(v float32) float32 { return float32(int32(max(1, min(v, w.Settings.ArenaSize-1)))) }
	end := func(distance float32) ecs.Point {
		at := ghost.Head().Ahead(ghost.Heading, float64(distance))
		return ecs.Point{X: inside(at.X), Y: inside(at.Y)}
	}
	half := dropLength.Float(w) / 2
	return ecs.Segment{A: end(-half), B: end(half)}
}

// isNearAHead reports whether a living rider could touch a wall within some ticks. A rider that is
// slowed may not stay so.
func isNearAHead(w *ecs.World, wall ecs.Segment, ticks float32) bool {
	for r := range w.Living() {
		reach := float32(ticks*max(r.Speed, w.Settings.PlayerSpeed)) + w.Settings.PlayerSize
		if wall.Distance(ecs.Segment{A: r.Head(), B: r.Head()}) < float64(reach) {
			return true
		}
	}
	return false
}

// hardenDrops makes walls of the drops that have flashed for long enough. A drop that a rider has dashed
// on to comes to nothing.
func hardenDrops(w *ecs.World) {
	for _, drop := range ghostWall.All(w) {
		if w.Tick < drop.Until {
			continue
		}
		w.RemoveItem(drop.ID)
		wall := ecs.Segment{A: drop.From, B: drop.At}
		if w.HasRider(drop.Owner) && w.Rider(drop.Owner).Ghost && !isNearAHead(w, wall, 1) {
			w.DropWall(w.Rider(drop.Owner), wall)
		}
	}
}

// adviseGhost has a bot drop a wall that a rival is heading for, and will be close to soon after it is solid.
func adviseGhost(w *ecs.World, me *ecs.Rider, _ Situation) Advice {
	if !canDrop(w, me) {
		return Advice{}
	}
	const soon = 60 // This is in ticks.
	wall := wallUnder(w, me)
	warning := dropWarning.Float(w)
	for rival := range w.Living() {
		way := ecs.Segment{A: ticksAhead(rival, float64(warning)), B: ticksAhead(rival, float64(warning)+soon)}
		if !w.Mates(me.Slot, rival.Slot) && way.Distance(wall) < float64(dropLength.Float(w)) && !isNearAHead(w, wall, warning+2) {
			return Advice{Press: ecs.Fire}
		}
	}
	return Advice{}
}
