package systems

import "tronio/ecs"

// Boost is a snake's [Dash]: it goes on while its button is held, and burns length.
var Boost = &Rule{
	Name:       "boost",
	Look:       Look{Label: "Dash", Color: dashColor, Icon: dashIcon, Help: "Hold it for speed. It burns length."},
	Switch:     OnByDefault,
	Needs:      []*Rule{Tails},
	Options:    []*ecs.Option{dashTicks, dashCooldown, dashFactor, dashBurn},
	Check:      checkDash,
	Components: []ecs.AnyComponent{dashing},
	Effects:    []*Effect{dashed},
	Move:       &Move{Button: ecs.Dash, Until: "dashUntil", Ready: "dashReady", Ticks: dashTicks, Cooldown: dashCooldown, Repeats: true},
	Stage:      AfterInput,
	Update:     boost,
	Speed:      dashSpeed,
	Predicted:  true,
	Advise:     adviseBoost,
}

var dashBurn = ecs.Number("dashBurn", 1, 0, 100, "Length that a tick of dashing costs")

func boost(w *ecs.World) {
	burn := dashBurn.Float(w)
	for r := range Pressing(w, ecs.Dash) {
		// A snake never burns down to less than half the length that it started with.
		left := lengthOf(w, r).Size - float32(burn*dashTicks.Float(w))
		if canDash(w, r) && left >= startLength.Float(w)/2 {
			startDash(w, r)
		}
	}
	for r, times := range dashing.Living(w) {
		if times.Until.Ahead(w) {
			lengthOf(w, r).Size -= burn
		}
	}
}

// adviseBoost has a long snake spend some of its length to get across a rival's path first.
func adviseBoost(w *ecs.World, me *ecs.Rider, s Situation) Advice {
	if !canDash(w, me) || float32(me.Points) <= 2*startLength.Float(w) {
		return Advice{}
	}
	if burst := dashLength(w, me); !s.CutsOff(burst) || !s.OpenAhead(2*burst) {
		return Advice{}
	}
	return Advice{Press: ecs.Dash, Straight: dashTicks.Int(w)}
}
