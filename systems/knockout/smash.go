package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Smash is the heavy attack. In the air it is a slam: the body hangs, plunges, and hits all around it as it lands.
var Smash = &systems.Rule{
	Name: "smash",
	Look: systems.Look{
		Label: "Heavy attack",
		Color: smashColor,
		Icon:  "M12 2l2.2 6 6-2.5-3 5.8 5 3.2-6.2 1 .5 6.5-4.5-4.6L7.5 22l.5-6.5-6.2-1 5-3.2-3-5.8 6 2.5z",
		Help:  "Slow, and launches far. In the air it slams the floor and hits everybody around you.",
	},
	Options:    append(smash.options(), slamSpeed, slamCharge),
	Components: []ecs.AnyComponent{smashes, slams, swings},
	Effects:    []*systems.Effect{smash.swung, slammed},
	Move:       smash.move("smashUntil", slamRadius),
	Update:     startSmashes,
	Predicted:  true,
}

const (
	smashColor = "#ff6ad5"
	slamRadius = 3.2 * metre
)

var (
	smash = newAttack("smash", "a heavy attack", ecs.Heavy,
		attackDefaults{windUp: 18, active: 6, recovery: 16, speed: 13, charge: 24, reachInMetres: 2.2},
		&systems.Effect{Name: "smash", Color: smashColor, Ms: 100, Radius: 1, Sound: []systems.Note{
			{Wave: systems.Noise, From: 2500, To: 300, Seconds: 0.22, Volume: 0.4},
		}})
	slamSpeed  = speedOption("slamSpeed", 11, "Knockback of a slam")
	slamCharge = ecs.Whole("slamCharge", 20, 0, 100, "What a slam adds to the meter")

	smashes = ecs.NewComponent[smashTimes]("smash")
	slams   = ecs.NewComponent[slam]("slam")

	slammed = &systems.Effect{Name: "slam", Color: smashColor, Ms: 450, Ring: true, Sparks: 18, Weight: 4, Sound: []systems.Note{
		{Wave: systems.Sine, From: 130, To: 32, Seconds: 0.45, Volume: 0.8},
		{Wave: systems.Noise, From: 1400, To: 90, Seconds: 0.4, Volume: 0.5},
	}}
)

type smashTimes struct {
	Until ecs.Deadline `power:"smashUntil"`
}

// slam lasts until its body lands, so its tick is no deadline.
type slam struct {
	PlungeFrom int64 `power:"plungeFrom"`
}

func startSmashes(w *ecs.World) {
	smash.start(w, func(r *ecs.Rider, until ecs.Deadline) {
		if b := bodyOf(w, r); b.isDown() {
			smashes.Set(w, r, smashTimes{until})
		} else {
			slams.Set(w, r, slam{int64(smash.windUp.FromNow(w))})
		}
	})
}

// endSlam ends the slam of a body that is on the floor, if it is in one. Only the recovery is left then.
func endSlam(w *ecs.World, r *ecs.Rider) {
	if slams.Of(w, r) != nil {
		slams.Remove(w, r)
		smashes.Set(w, r, smashTimes{smash.recovery.FromNow(w)})
		swings.Set(w, r, swing{Behind: valueOf(swings, w, r).Behind, HasLanded: true})
	}
}
