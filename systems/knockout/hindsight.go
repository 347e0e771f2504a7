package knockout

import "tronio/ecs"

// A client draws its own body ahead of the server, and guesses its rivals forward from the latest update.
// A rival who has turned since then is not where it was drawn. So the server keeps each body as of the
// latest updates, and makes the same guess: a hit that connected on the attacker's screen counts.

const (
	// pastUpdates bounds the favour at 16 ticks. That covers a round trip of 200 ms.
	pastUpdates = 8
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

// appendAsSeen appends a rider as it is drawn on this tick by a client whose news is some ticks old. Updates
// come every second tick, so that age swings by one, and there are two versions.
func (p *physics) appendAsSeen(versions []figure, w *ecs.World, r *ecs.Rider, behind uint8) []figure {
	history := pasts.Of(w, r)
	if behind == 0 || history == nil {
		return versions
	}
	oldest := max(0, w.Tick-min(int64(behind), (pastUpdates-1)*ecs.TicksPerUpdate))
	oldest -= oldest % ecs.TicksPerUpdate
	for _, tick := range [...]int64{oldest, oldest + ecs.TicksPerUpdate} {
		then := history.of(tick)
		if then.Tick != tick {
			continue
		}
		f := figure{
			At: then.At, Heading: then.Heading, Aim: then.Heading,
			body:      body{Height: then.Height, VelocityX: then.VelocityX, VelocityY: then.VelocityY, VelocityUp: then.VelocityUp, Throttle: then.Throttle},
			RushUntil: then.RushUntil, StunUntil: then.StunUntil, AttackUntil: then.AttackUntil, PlungeFrom: then.PlungeFrom,
		}
		for ; tick < w.Tick; tick++ {
			p.step(&f, tick+1)
		}
		versions = append(versions, f)
	}
	return versions
}
