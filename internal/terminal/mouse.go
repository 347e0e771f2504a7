package terminal

import (
	"math"
	"time"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
)

// dashEvery is how often a held button asks for a snake's next dash.
const dashEvery = 50 * time.Millisecond

// pointer is the mouse's state.
type pointer struct {
	held   tcell.ButtonMask
	dashed time.Time // zero unless the held button was pressed to dash
}

func (c *client) mouse(s *scene, event *tcell.EventMouse) {
	held := event.Buttons() & (tcell.ButtonPrimary | tcell.ButtonSecondary | tcell.ButtonMiddle)
	pressed := held &^ c.pointer.held
	if c.pointer.held = held; held == 0 {
		c.pointer.dashed = time.Time{}
	}
	if !s.riding() {
		meantToDash := s.world.Rules.Catalog.Tails && s.justCrashed()
		if pressed == tcell.ButtonPrimary && s.canRespawn() && !meantToDash {
			c.confirm(s)
		}
		return
	}
	// From the middle of the rider's pixel to that of the pointer's cell, in pixel widths.
	column, row := event.Position()
	dx, dy := float64(column-c.canvas.columns/2), (float64(2*row-c.canvas.height()/2)+0.5)*c.canvas.tall
	if math.Hypot(dx, dy) > 1 { // on the rider itself there is no direction
		c.steering.point(ecs.HeadingOf(math.Atan2(dy, dx)))
	}
	switch {
	case pressed == 0:
	case s.world.Rules.Catalog.Tails:
		c.pointer.dashed = s.now
		c.act(s, ecs.Dash)
	case pressed&tcell.ButtonPrimary != 0:
		c.act(s, ecs.Fire)
	case pressed&tcell.ButtonSecondary != 0:
		c.act(s, ecs.Jump)
	default:
		c.act(s, ecs.Dash)
	}
}

// keepDashing does for a held button what repeating does for a held key.
func (c *client) keepDashing(s *scene) {
	if !c.pointer.dashed.IsZero() && s.now.Sub(c.pointer.dashed) >= dashEvery {
		c.pointer.dashed = s.now
		c.act(s, ecs.Dash)
	}
}
