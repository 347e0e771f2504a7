package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// A client draws its own body ahead of the server, and guesses its rivals forward from the latest update.
// A rival who has turned since then is not where it was drawn. So the server keeps each body as of the
// latest updates, makes the same guesses and smooths them alike: a hit that connected on the attacker's screen counts.

const (
	// mostBehind is the most ticks that the server looks back for an attacker. That covers a round trip of 200 ms.
	mostBehind = 16
	// jitterTicks is how much older or newer than at the press a client's news may be.
	jitterTicks = 2
	// smoothedTicks is how long a correction shows: by then an eighth of it is left.
	smoothedTicks = 3 * systems.HalfLifeOnFoot
	pastUpdates   = (mostBehind+smoothedTicks)/ecs.TicksPerUpdate + 1
	// mostVersions bounds the guesses of one rival: two for each update that may be the client's latest.
	mostVersions = 2 * (2*jitterTicks/ecs.TicksPerUpdate + 1)
	// mostMisjudged is how far from its guess a rival can be and still be hit. A runner cannot get that far.
	mostMisjudged = 6 * metre
)

var pasts = ecs.NewComponent[past]("past")

// past is a ring of a body's latest updates.
type past struct{ Updates [pastUpdates]remembered }

// remembered is a figure as clients were told of it. A component needs every field exported.
type remembered struct {
	Tick                                          int64
	At                                            ecs.Point
	Heading                                       ecs.Heading
	Height, VelocityX, VelocityY, VelocityUp      fine
	Throttle                                      uint8
	RushUntil, StunUntil, AttackUntil, PlungeFrom int64
}

func (p *past) of(tick int64) *remembered { return &p.Updates[tick/ecs.TicksPerUpdate%pastUpdates] }

func remember(w *ecs.World) {
	if w.Tick%ecs.TicksPerUpdate != 0 {
		return
	}
	for r := range w.Living() {
		if pasts.Of(w, r) == nil {
			pasts.Set(w, r, past{})
		}
		f := figureOf(w, r)
		*pasts.Of(w, r).of(w.Tick) = remembered{
			w.Tick, f.At, f.Heading, f.Height, f.VelocityX, f.VelocityY, f.VelocityUp, f.Throttle,
			f.RushUntil, f.StunUntil, f.AttackUntil, f.PlungeFrom,
		}
	}
}

// figure returns the body as a client has it, which takes the way that it faces for its aim.
func (then *remembered) figure() figure {
	return figure{
		At: then.At, Heading: then.Heading, Aim: then.Heading,
		body:      body{Height: then.Height, VelocityX: then.VelocityX, VelocityY: then.VelocityY, VelocityUp: then.VelocityUp, Throttle: then.Throttle},
		RushUntil: then.RushUntil, StunUntil: then.StunUntil, AttackUntil: then.AttackUntil, PlungeFrom: then.PlungeFrom,
	}
}
