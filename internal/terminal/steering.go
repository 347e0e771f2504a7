package terminal

import (
	"time"

	"tronio/ecs"
	"tronio/internal/predict"
	"tronio/internal/wire"
)

const (
	right, down, left, up ecs.Heading = 0, 1 << 14, 2 << 14, 3 << 14
	eighth                ecs.Heading = 1 << 13

	// maxTurn is the page's 0.314 radians a tick, about 18°. It makes a reversal a U-turn
	// and not a suicide.
	maxTurn = 3275
	// chordTime is how close two presses must be to count as together. A terminal reports no
	// release, so there is no telling that a key is held.
	chordTime = 60 * time.Millisecond
	// sendGap spaces out a fast mouse's aims. The server uses one a tick.
	sendGap = frameEvery / 2
)

// steering is the player's aim: an absolute direction, which the server turns toward.
type steering struct {
	aim ecs.Heading
	// aimed is false from a spawn or a slide until the player steers.
	aimed, unsent bool
	sent          time.Time
	facing        ecs.Heading // as last drawn
	life, login   int         // those that the aim is for

	key     ecs.Heading // of the latest direction key
	pressed time.Time
}

func (s *steering) point(aim ecs.Heading) {
	s.unsent = s.unsent || !s.aimed || aim != s.aim
	s.aim, s.aimed = aim, true
}

// press takes a direction key. Two at a right angle, together, are the diagonal between them.
func (s *steering) press(key ecs.Heading, at time.Time) {
	aim := key
	if at.Sub(s.pressed) <= chordTime && key.Gap(s.key) == uint16(2*eighth) {
		aim = key.Toward(s.key, uint16(eighth))
	}
	s.key, s.pressed = key, at
	s.point(aim)
	s.unsent = true // An anchor may have changed the server's aim since this one was last sent.
}

// turn moves the aim by 45°, clockwise or not. It stays within 90° of where the rider faces,
// or a key that repeats would outrun a slow turn and reverse it.
func (s *steering) turn(clockwise bool) {
	aim, step := s.facing, eighth
	if s.aimed {
		aim = s.aim
	}
	if !clockwise {
		step = -step
	}
	if aim += step; aim.Gap(s.facing) > uint16(2*eighth) {
		aim = s.facing + 2*step
	}
	s.point(aim)
}

// steer sends a new aim at once, so that the next frame shows it, unless another has just gone.
func (c *client) steer(s *scene) {
	st := &c.steering
	if !s.riding() {
		return
	}
	if st.unsent && s.now.Sub(st.sent) >= sendGap {
		st.unsent = false
		st.sent = s.now
		c.send(s, wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: st.aim, MaxTurn: maxTurn}})
	}

	// A sliding rider is aimed by its anchor, so the next turn starts from where it faces.
	if !st.unsent && s.me.Powers.Tick("slideUntil") > s.world.Tick {
		st.aimed = false
	}
}

// keepUp forgets the aim when the server does.
func (s *steering) keepUp(n *news) {
	if s.life != n.lives || s.login != n.logins {
		*s = steering{life: n.lives, login: n.logins, facing: s.facing}
	}
}

// drawn notes where the own rider faces, which the turn keys start from.
func (s *steering) drawn(own *predict.Pose) {
	if own != nil {
		s.facing = ecs.HeadingOf(float64(own.Angle))
	}
}
