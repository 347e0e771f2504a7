package terminal

import (
	"cmp"
	"math"
	"time"

	"tronio/ecs"
	"tronio/internal/bounded"
	"tronio/internal/wire"
)

const (
	maxBursts = 64
	// maxSparks is as many as can be told apart in a few pixels.
	maxSparks = 8

	// captionRise is how far above its place a text starts, and how far it then rises, in arena units.
	captionRise = 45

	crashRadius    = 60
	crashBurstTime = 400 * time.Millisecond
)

// burst is a crash or an effect: a ring, or some sparks, that spread to a radius in arena units.
type burst struct {
	centre ecs.Point
	radius float64
	color  color
	sparks int // A ring has none.
	at     time.Time
	lasts  time.Duration

	// A burst that has text is only that. It rises from the centre, in the colour of a player if it has one.
	text, playerID string
}

func (n *news) addBurst(b burst) {
	n.bursts = bounded.Append(n.bursts, b, maxBursts)
}

// takeEffect leaves out other riders' private effects, which come so often that they would push out the rest.
func (n *news) takeEffect(effect wire.Effect, now time.Time) {
	kind := n.catalog.Effect(effect.Kind)
	if kind == nil || kind.Private && effect.PlayerID != n.id {
		return
	}
	b := burst{
		centre: ecs.Point{X: effect.X, Y: effect.Y},
		radius: cmp.Or(float64(effect.Radius), kind.Radius),
		color:  parseColor(kind.Color),
		at:     now,
		lasts:  time.Duration(kind.Ms * float64(time.Millisecond)),
	}
	if kind.Announce != "" {
		n.post(entry{subject: effect.PlayerID, line: say(": "+sentence(kind.Announce), gold), until: now.Add(crashTime)})
	}
	if kind.Text != "" {
		caption := b
		caption.text = clip(sentence(kind.Text), nameColumns)
		caption.playerID = effect.PlayerID
		n.addBurst(caption)
	}
	if !kind.Ring {
		b.sparks = min(kind.Sparks, maxSparks)
	}
	if kind.Ring || b.sparks > 0 {
		n.addBurst(b)
	}
}

func drawBursts(l lens, s *scene) {
	for _, b := range s.bursts {
		share := float64(s.now.Sub(b.at)) / float64(b.lasts)
		if share >= 1 || b.text != "" {
			continue
		}
		radius := b.radius * (0.4 + 0.6*share)
		// Fading in steps keeps down the number of cells that change in a frame.
		paint := b.color.toward(floor, math.Floor(share*4)/6)
		if b.sparks > 0 {
			l.dotsAround(b.centre, radius, b.sparks, paint)
		} else {
			l.ring(b.centre, radius, paint)
		}
	}
}

// drawCaptions writes the bursts that are text, on top of all else in the arena.
func drawCaptions(l lens, s *scene) {
	for _, b := range s.bursts {
		share := float64(s.now.Sub(b.at)) / float64(b.lasts)
		if share >= 1 || b.text == "" {
			continue
		}
		paint := b.color
		if rider := s.world.Rider(b.playerID); rider != nil {
			paint = parseColor(rider.Color)
		}
		l.label(b.centre.Ahead(up, captionRise*(1+share)), say(b.text, paint), floor)
	}
}
