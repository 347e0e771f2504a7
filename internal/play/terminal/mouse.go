package terminal

import (
	"math"
	"time"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
)

// repeatEvery is how often a held button asks again for a move that repeats.
const repeatEvery = 50 * time.Millisecond

// pointer is the mouse's state.
type pointer struct {
	// wanted is whether the game has a use for the mouse now, and captured whether the terminal reports it.
	wanted, captured bool

	held tcell.ButtonMask
	// repeating is the action of a held button whose move repeats, or 0. It was last sent at sent.
	repeating ecs.Action
	sent      time.Time
}

// capture leaves the mouse to the terminal while the game has no use for it, so that a link can be selected.
func (p *pointer) capture(screen tcell.Screen) {
	if p.wanted == p.captured {
		return
	}
	*p = pointer{wanted: p.wanted, captured: p.wanted} // A button's release may go unreported.
	if p.captured {
		screen.EnableMouse()
	} else {
		screen.DisableMouse()
	}
}

func (c *client) mouse(s *scene, event *tcell.EventMouse) {
	held := event.Buttons() & (tcell.ButtonPrimary | tcell.ButtonSecondary | tcell.ButtonMiddle)
	pressed := held &^ c.pointer.held
	c.pointer.held = held
	if held == 0 {
		c.pointer.repeating = 0
	}
	if !s.steers() || c.camera.watched.id != "" && s.haunting() {
		meantForTheRider := s.justCrashed() && len(rulesOn(&s.catalog, clickAction(s, pressed))) > 0
		if pressed == tcell.ButtonPrimary && s.canRespawn() && !meantForTheRider {
			c.confirm(s)
		}
		return
	}

	// From the middle of the rider's pixel to that of the pointer's cell, in pixel widths.
	column, row := event.Position()
	dx, dy := float64(column-c.canvas.columns/2), (float64(2*row-c.canvas.height()/2)+0.5)*c.canvas.tall
	aim := c.steering.facing
	hasDirection := math.Hypot(dx, dy) > 1 // On the rider itself there is none.
	if hasDirection {
		aim = ecs.HeadingOf(math.Atan2(dy, dx))
	}
	if s.catalog.OnFoot {
		c.footMouse(s, aim, pressed)
		return
	}
	if hasDirection {
		c.steering.point(aim)
	}

	if pressed == 0 {
		return
	}
	action := clickAction(s, pressed)
	c.act(s, action)
	if repeats(&s.catalog, action) {
		c.pointer.repeating = action
		c.pointer.sent = s.now
	}
}

// clickAction returns what a mouse button does. One that has no use of its own in this game makes
// the move that repeats, if there is such a move.
func clickAction(s *scene, pressed tcell.ButtonMask) ecs.Action {
	action := ecs.Dash
	if pressed&tcell.ButtonPrimary != 0 {
		action = ecs.Fire
	} else if pressed&tcell.ButtonSecondary != 0 {
		action = ecs.Jump
	}
	if len(rulesOn(&s.catalog, action)) > 0 {
		return action
	}
	for _, b := range buttons {
		if repeats(&s.catalog, b.action) {
			return b.action
		}
	}
	return action
}

// repeatClick does for a held button what repeating does for a held key.
func (c *client) repeatClick(s *scene) {
	if c.pointer.repeating != 0 && s.now.Sub(c.pointer.sent) >= repeatEvery {
		c.pointer.sent = s.now
		c.act(s, c.pointer.repeating)
	}
}
