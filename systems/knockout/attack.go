package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// attack is what the two attacks have in common. Each winds up, is active, and recovers.
type attack struct {
	button                   ecs.Action
	windUp, active, recovery *ecs.Option
	// speed is how fast the attack launches a rival whose meter is empty, and charge is what it adds to the meter.
	speed, charge *ecs.Option
	// reach is from the middle of one body to the middle of the other.
	reach float64
	swung *systems.Effect
}

// attackDefaults are an attack's defaults.
type attackDefaults struct{ windUp, active, recovery, speed, charge, reachInMetres float64 }

func newAttack(name, label string, button ecs.Action, usual attackDefaults, swung *systems.Effect) *attack {
	return &attack{
		button:   button,
		windUp:   ecs.Ticks(name+"WindUp", usual.windUp, 1, 2*ecs.TickRate, "Wind-up of "+label),
		active:   ecs.Ticks(name+"Active", usual.active, 1, ecs.TickRate, "How long "+label+" can hit"),
		recovery: ecs.Ticks(name+"Recovery", usual.recovery, 1, 2*ecs.TickRate, "Recovery from "+label),
		speed:    speedOption(name+"Speed", usual.speed, "Knockback of "+label),
		charge:   ecs.Whole(name+"Charge", usual.charge, 0, 100, "What "+label+" adds to the meter"),
		reach:    usual.reachInMetres * metre,
		swung:    swung,
	}
}

func (a *attack) options() []*ecs.Option {
	return []*ecs.Option{a.windUp, a.active, a.recovery, a.speed, a.charge}
}

func (a *attack) move(until string, plungeReach float64) *systems.Move {
	return &systems.Move{
		Button: a.button, Until: until, Ready: until, Effect: a.swung,
		Strike: &systems.Strike{WindUp: a.windUp, Active: a.active, Recovery: a.recovery, Reach: a.reach, PlungeReach: plungeReach},
	}
}

// swing is what only the server knows of a rider's latest attack.
type swing struct {
	// Behind is how many ticks old the attacker's picture of its rivals was.
	Behind uint8
	// Struck has a bit for each slot that the attack has hit, since it hits each once.
	Struck uint64
	// Spent is set if a pickup has turned the attack into a shot or a lob.
	Spent bool
	// HasLanded is set from the landing of a slam until Hits has dealt with that.
	HasLanded bool
}

var swings = ecs.NewComponent[swing]("swing")

// start calls begin for each rider who presses the attack's button and is free to, with the tick on which
// the attack will be over. The rider now faces its aim.
func (a *attack) start(w *ecs.World, begin func(r *ecs.Rider, until ecs.Deadline)) {
	for _, act := range w.Inputs.Acts {
		if act.Action != a.button || !w.HasRider(act.Slot) {
			continue
		}
		r := w.Rider(act.Slot)
		if f := figureOf(w, r); r.Alive && f.isFree(w.Tick) {
			r.Heading = r.Aim
			swings.Set(w, r, swing{Behind: act.Behind})
			begin(r, a.windUp.FromNow(w)+ecs.Deadline(a.active.Int(w)+a.recovery.Int(w)))
		}
	}
}

// activeFor returns for how many ticks before this one an attack that ends at some deadline has been
// active, and whether it is now.
func (a *attack) activeFor(w *ecs.World, until ecs.Deadline) (ticks int64, isActive bool) {
	ticks = w.Tick - (int64(until) - a.recovery.Int(w) - a.active.Int(w))
	return ticks, ticks >= 0 && ticks < a.active.Int(w)
}
