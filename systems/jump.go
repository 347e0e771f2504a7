package systems

import "tronio/ecs"

// Jump lets a rider hop over walls. It lays none meanwhile.
var Jump = &Rule{
	Name: "jump",
	Look: Look{
		Color: "#b9a4ff",
		Icon:  "M3 19C4 2 17 2 20 18M15.5 15l4.5 4 2.5-5.5M11.5 14v6",
		Help:  "Hop over a wall.",
	},
	Switch:     OnByDefault,
	Options:    []*ecs.Option{jumpTicks, jumpCooldown},
	Check:      func(s *ecs.Settings) error { return atLeast(s, jumpCooldown, s.Get(jumpTicks), "jumpTicks") },
	Components: []ecs.AnyComponent{jumping},
	Effects:    []*Effect{jumped},
	Move:       &Move{Button: ecs.Jump, Until: "jumpUntil", Ready: "jumpReady", Ticks: jumpTicks, Cooldown: jumpCooldown},
	Stage:      AfterInput,
	Update:     jump,
	Predicted:  true,
	Advise:     adviseJump,
}

var (
	jumpTicks    = ecs.Ticks("jumpTicks", 18, 1, ecs.Minute, "Length of a jump")
	jumpCooldown = ecs.Ticks("jumpCooldown", 4*ecs.TickRate, 1, ecs.Minute, "From one jump's start to the next")

	jumping = ecs.NewComponent[jumpTimes]("jump")

	jumped = &Effect{Name: "jump", Ring: true, Sound: []Note{{Wave: Sine, From: 240, To: 900, Seconds: 0.3, Volume: 0.35}}}
)

type jumpTimes struct {
	Until ecs.Deadline `power:"jumpUntil"`
	Ready ecs.Deadline `power:"jumpReady"`
}

func canJump(w *ecs.World, r *ecs.Rider) bool {
	times := jumping.Of(w, r)
	return times == nil || !times.Ready.Ahead(w)
}

func jump(w *ecs.World) {
	for r := range Pressing(w, ecs.Jump) {
		if canJump(w, r) {
			jumping.Set(w, r, jumpTimes{Until: jumpTicks.FromNow(w), Ready: jumpCooldown.FromNow(w)})
			w.FinishWall(r)
			jumped.Show(w, r.Slot, r.Head(), 0)
		}
	}
	for r, times := range jumping.Living(w) {
		r.Airborne = times.Until.Ahead(w)
	}
}

// adviseJump has a trapped bot hop over the wall ahead, if there is floor to land on.
func adviseJump(w *ecs.World, me *ecs.Rider, s Situation) Advice {
	if !s.Trapped() || !canJump(w, me) {
		return Advice{}
	}
	ticks := jumpTicks.Int(w)
	leap := float64(float64(ticks) * float64(me.Speed))
	if clearAhead(w, me, me.Head(), leap) >= leap || clearAhead(w, me, ticksAhead(me, float64(ticks-1)), leap) < leap {
		return Advice{}
	}
	return Advice{Press: ecs.Jump, Straight: ticks}
}
