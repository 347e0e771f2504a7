package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// guess is a client's idea of a rival on some tick.
type guess struct {
	figure
	tick int64
}

// screen is an attacker's client, as the server works it out.
type screen struct {
	*physics
	attacker guess // This is the attacker on the present tick.
	history  *past
}

// attackerOn returns where the attacker was, or will be, on a tick.
func (s *screen) attackerOn(tick int64) figure {
	known := s.attacker
	if then := s.history.of(tick); tick < known.tick && then.Tick == tick-tick%ecs.TicksPerUpdate {
		known = guess{then.figure(), then.Tick}
	}
	ticks := fine(tick - known.tick)
	known.At = known.At.Plus(velocity{known.VelocityX * ticks, known.VelocityY * ticks}.step())
	known.Height += known.VelocityUp * ticks
	return known.figure
}

// carry moves a guess on to a tick. On the screen it and the attacker push each other, though the real
// rival may be elsewhere. Only the way from one to the other counts, so the guess takes both pushes.
func (s *screen) carry(g *guess, to int64) {
	for g.tick < to {
		g.tick++
		s.step(&g.figure, g.tick)

		attacker := s.attackerOn(g.tick)
		away := between(attacker.At, g.At)
		overlap := 2*bodyRadius*finePerUnit - round(away.speed())
		if rise := g.Height - attacker.Height; overlap > 0 && max(rise, -rise) < bodyHeight*finePerUnit {
			g.At = g.At.Plus(away.withSpeed(overlap).step())
		}
	}
}

// offset is what a client adds to its guess, to hide the corrections of earlier ones.
type offset struct{ x, y, height float64 }

func (o *offset) absorb(before, after *figure) {
	o.x += float64(before.At.X - after.At.X)
	o.y += float64(before.At.Y - after.At.Y)
	o.height += float64(before.Height - after.Height)
}

func (o offset) after(ticks int64) offset {
	left := systems.CorrectionLeft(float64(ticks) / systems.HalfLifeOnFoot)
	return offset{float64(o.x * left), float64(o.y * left), float64(o.height * left)}
}

// addedTo returns a figure as it is drawn.
func (o offset) addedTo(f figure) figure {
	f.At = f.At.Plus(ecs.Point{X: float32(o.x), Y: float32(o.y)})
	if f.Height >= 0 {
		f.Height = max(0, f.Height+round(o.height))
	} else {
		f.Height += round(o.height)
	}
	return f
}

// appendAsSeen appends the ways in which a rival may be drawn, from this tick to the next, by an attacker
// whose news was some ticks old at the press. There are at most mostVersions.
func (p *physics) appendAsSeen(versions []figure, w *ecs.World, attacker, rival *ecs.Rider, behind uint8) []figure {
	history := pasts.Of(w, rival)
	s := screen{p, guess{figureOf(w, attacker), w.Tick}, pasts.Of(w, attacker)}
	if behind == 0 || history == nil || s.history == nil {
		return versions
	}
	age := min(int64(behind), mostBehind)
	likeliest := w.Tick - age
	first := max(0, likeliest-smoothedTicks)
	first += first % ecs.TicksPerUpdate

	var latest guess
	var hidden offset
	for tick := first; tick <= likeliest+jitterTicks; tick += ecs.TicksPerUpdate {
		then := history.of(tick)
		if then.Tick != tick || tick == 0 {
			continue
		}
		arrival := min(tick+age-1, w.Tick)
		next := guess{then.figure(), tick}
		s.carry(&next, arrival)
		if latest.tick != 0 {
			hidden = hidden.after(arrival - latest.tick)
			s.carry(&latest, arrival)
			hidden.absorb(&latest.figure, &next.figure)
		}
		latest = next
		if tick < likeliest-jitterTicks {
			continue
		}

		s.carry(&next, w.Tick)
		versions = append(versions, hidden.after(next.tick-arrival).addedTo(next.figure))
		s.carry(&next, w.Tick+1)
		versions = append(versions, relativeToNow(hidden.after(next.tick-arrival).addedTo(next.figure), s.attacker.body))
	}
	return versions
}

// relativeToNow moves a figure of the next tick back by the step that an attacker will have made by then.
func relativeToNow(f figure, attacker body) figure {
	f.At = f.At.Plus(velocity{-attacker.VelocityX, -attacker.VelocityY}.step())
	f.Height -= attacker.VelocityUp
	return f
}
