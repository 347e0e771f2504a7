package terminal

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
)

// On foot a player must be able to stop, but a terminal reports no key's release. So a tap of a direction
// runs until something stops it, and a key that is seen to repeat runs until the repeats end.

const (
	// repeatGap is the longest time between two repeats of a key that is held. Fingers tap more slowly.
	repeatGap = 100 * time.Millisecond
	// releaseGap is the silence after which a key that was repeating has been let go.
	releaseGap = 130 * time.Millisecond
	// edgePatience is how long a run waits at an edge for a jump or a dash to take it on.
	edgePatience = 700 * time.Millisecond
	// A run looks for an edge this far ahead: the longer of so many of a rider's radii, and so many ticks.
	edgeRadii, edgeTicks = 2, 6
)

// run is whether a player on foot wants to go the way of the aim.
type run struct {
	isOn bool
	// keyIsHeld is set while the latest direction key repeats, and byMouse while a button keeps the run going.
	keyIsHeld, byMouse bool
	// heldAim is the aim to keep if the latest direction key turns out to be repeating. Of two
	// that are held for a diagonal, a terminal repeats only one.
	heldAim ecs.Heading
	// atEdge is when an edge held the run up, and is zero while the way is clear.
	atEdge time.Time
}

// footing is the own figure as it was last drawn.
type footing struct {
	at     ecs.Point
	speed  float64 // This is in arena units per tick.
	isDown bool
}

func (r *run) stop() { *r = run{} }

func (r *run) throttle() uint8 {
	if r.isOn && r.atEdge.IsZero() {
		return ecs.FullThrottle
	}
	return 0
}

// pressOnFoot takes a direction key. The one against a run ends that, facing about.
func (s *steering) pressOnFoot(key ecs.Heading, at time.Time) {
	isSameKey := key == s.key && !s.pressed.IsZero()
	if isSameKey && at.Sub(s.pressed) <= repeatGap {
		s.pressed = at
		s.point(s.run.heldAim)
		s.run.isOn = true
		s.run.keyIsHeld = true
		return
	}

	before := s.aim
	// Whoever has been holding a key, or is in the air, means to go back and not just to stop.
	brakes := s.run.throttle() > 0 && key == before+4*eighth && s.footing.isDown && !s.run.keyIsHeld
	s.press(key, at)
	s.run = run{isOn: !brakes, heldAim: s.aim}
	if isSameKey {
		s.run.heldAim = before
	}
}

// footKey takes the keys that mean something else on foot, and reports whether it was one of them.
func (c *client) footKey(s *scene, key rune) bool {
	if !s.catalog.OnFoot || !s.steers() {
		return false
	}
	// Any other key ends the repeats of a direction that is still held, so their end is no release.
	c.steering.run.keyIsHeld = false
	if key != 'x' && key != 'z' && key != '5' {
		return false
	}
	c.steering.run.stop()
	return true
}

// footMouse takes the pointer's direction and the buttons that have just been pressed.
func (c *client) footMouse(s *scene, aim ecs.Heading, pressed tcell.ButtonMask) {
	st := &c.steering
	if c.pointer.held&tcell.ButtonMiddle != 0 {
		st.run.isOn = true
		st.run.byMouse = true
	} else if st.run.byMouse {
		st.run.stop()
	}
	// A mouse that is only nudged must not turn a run that the keys have started.
	if !st.run.isOn || st.run.byMouse || pressed != 0 {
		st.point(aim)
	}
	if pressed&tcell.ButtonPrimary != 0 {
		c.act(s, ecs.Fire)
	} else if pressed&tcell.ButtonSecondary != 0 {
		c.act(s, ecs.Heavy)
	}
}

// beforeFootAction ends a run for an attack on the floor. A move takes the aim of its first tick, so it also
// sends that ahead of the action.
func (c *client) beforeFootAction(s *scene, action ecs.Action) {
	st := &c.steering
	if strikes(&s.catalog, action) && st.footing.isDown && !st.run.byMouse {
		st.run.stop()
	}
	st.sent = time.Time{}
	c.steer(s)
}

// noteFooting keeps what a run must know of the own figure, for the keys that come before the next frame.
func (c *client) noteFooting(s *scene, own *predict.Pose) {
	c.steering.footing = footing{}
	if s.catalog.OnFoot && own != nil && s.riding() {
		f := figureOf(s.me, *own)
		c.steering.footing = footing{at: f.at, speed: f.speed(), isDown: f.isDown()}
	}
}

// watchRun ends a run whose key has been let go or whose player is busy, and holds one up at an edge.
func (c *client) watchRun(s *scene) {
	st := &c.steering
	f := st.footing
	tiles := s.tiledFloor()
	ahead := max(edgeRadii*float64(s.world.Rules.PlayerSize), edgeTicks*f.speed)
	isBlocked := f.isDown && !tiles.carries(f.at.Ahead(st.aim, ahead))
	isBusy := c.draft != nil || c.helpPage > 0 || c.isAsking(s)
	switch {
	case !st.run.isOn:
	case isBusy && (f.isDown || tiles.carries(f.at)): // Over the void, to stop is to fall.
		st.run.stop()
	case st.run.keyIsHeld && s.now.Sub(st.pressed) > releaseGap:
		st.run.stop()
	case !isBlocked:
		st.run.atEdge = time.Time{}
	case st.run.atEdge.IsZero():
		st.run.atEdge = s.now
	case s.now.Sub(st.run.atEdge) > edgePatience && !st.run.keyIsHeld && !st.run.byMouse:
		st.run.stop()
	}
}

// footHint is shown before a match's first round, since these keys are not those of a cycle.
func footHint(s *scene) []line {
	if !s.catalog.OnFoot || !s.riding() || s.phase() != wire.PhaseCountdown || s.room.Round > 1 {
		return nil
	}
	return []line{keys("Arrows", "run", "X", "stop", "?", "all keys")}
}
