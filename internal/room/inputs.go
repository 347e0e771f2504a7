package room

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// maxLead is the most ticks ahead that an input may be stamped.
const maxLead = 30

// schedule is a ring of the inputs for the coming ticks.
type schedule [maxLead + 1]ecs.Inputs

func (s *schedule) at(tick int64) *ecs.Inputs { return &s[tick%int64(len(s))] }

func (s *schedule) steer(tick int64, slot ecs.Slot, steering ecs.Steering) {
	in := s.at(tick)
	in.Steers = append(in.Steers, ecs.Steer{Slot: slot, Steering: steering})
}

// cancel forgets all that is scheduled for some slots.
func (s *schedule) cancel(goes func(ecs.Slot) bool) {
	for i := range s {
		s[i].Steers = slices.DeleteFunc(s[i].Steers, func(steer ecs.Steer) bool { return goes(steer.Slot) })
		s[i].Acts = slices.DeleteFunc(s[i].Acts, func(act ecs.Act) bool { return goes(act.Slot) })
		s[i].Respawns = slices.DeleteFunc(s[i].Respawns, goes)
	}
}

// schedule files an aim or an action under the tick on which it applies.
func (r *Room) schedule(v *viewer, request wire.Request) {
	p := v.player
	next := r.world.Tick + 1
	if p.slot == ecs.Nobody {
		return
	}
	p.lastActive = r.world.Tick
	tick := next
	if request.Stamped {
		tick = max(next, min(request.Tick, r.world.Tick+maxLead))
		if early := request.Tick - next; !v.stamped || early < v.early {
			v.stamped = true
			v.early = early
		}
	}
	in := r.inputs.at(tick)
	if request.Kind == wire.KindAction {
		in.Acts = append(in.Acts, ecs.Act{Slot: p.slot, Action: request.Action})
	} else {
		r.inputs.steer(tick, p.slot, request.Steering)
	}
}

func (r *Room) respawn(p *player) {
	if p.role != person || !r.flow.endless {
		return
	}
	p.wantsRider = true
	p.idle = false
	p.lastActive = r.world.Tick
	if p.slot != ecs.Nobody {
		in := r.inputs.at(r.world.Tick + 1)
		in.Respawns = append(in.Respawns, p.slot)
	}
}

func (r *Room) pong(v *viewer, time float64) {
	pong := &wire.Pong{Type: wire.TypePong, Time: time, Tick: r.world.Tick}
	if !r.resumesAt.IsZero() {
		pong.Tick = 0 // no clock can be set by a tick that stands still
	}
	if v.stamped {
		pong.Early = new(v.early)
		v.stamped = false
	}
	r.reply(v.conn, pong)
}
