package predict

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

const (
	// maxPending bounds the inputs that are kept while no update comes.
	maxPending = 256
	// aimTicks is how long an aim is trusted once the server has had it. Any turn is over
	// by then, so if the rider faces elsewhere, the server has forgotten the aim.
	aimTicks = ecs.TickRate
)

// inputs are an own rider's, as the server will have applied them.
type inputs struct {
	pending []wire.Request // by tick, for those after the latest update
	aim     wire.Request   // the latest steering before those, or zero
}

func (in *inputs) add(request wire.Request) {
	if len(in.pending) == maxPending {
		in.confirm(in.pending[0].Tick)
	}
	i := len(in.pending)
	for i > 0 && in.pending[i-1].Tick > request.Tick {
		i--
	}
	in.pending = slices.Insert(in.pending, i, request)
}

// confirm lets go of the inputs up to a tick.
func (in *inputs) confirm(tick int64) {
	in.pending = slices.DeleteFunc(in.pending, func(request wire.Request) bool {
		if request.Tick <= tick && request.Kind == wire.KindSteer {
			in.aim = request
		}
		return request.Tick <= tick
	})
}

// faced forgets an aim that the rider has reached by a tick. If a rule turns the rider after that,
// the server does not turn it back.
func (in *inputs) faced(heading ecs.Heading, tick int64) {
	if in.aim.Stamped && in.aim.Tick <= tick && in.aim.Steering.Aim == heading {
		in.aim = wire.Request{}
	}
}

// spawned forgets the inputs of the life before.
func (in *inputs) spawned(tick int64) {
	in.confirm(tick)
	in.aim = wire.Request{}
}

// resume adds the aim that the rider still has on the first tick after an update.
func (in *inputs) resume(to *ecs.Inputs, slot ecs.Slot, tick, ridesFrom int64) {
	if in.aim.Kind == wire.KindSteer && tick-max(in.aim.Tick, ridesFrom) <= aimTicks {
		to.Steers = append(to.Steers, ecs.Steer{Slot: slot, Steering: in.aim.Steering})
	}
}

func (in *inputs) replay(to *ecs.Inputs, slot ecs.Slot, tick int64) {
	for i := range in.pending {
		switch request := &in.pending[i]; {
		case request.Tick != tick:
		case request.Kind == wire.KindSteer:
			to.Steers = append(to.Steers, ecs.Steer{Slot: slot, Steering: request.Steering})
		default:
			to.Acts = append(to.Acts, request.Act(slot))
		}
	}
}
