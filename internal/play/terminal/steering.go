package terminal

import (
	"time"

	"tronio/ecs"
	"tronio/internal/play/predict"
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
	// aimed is false from a spawn, or from when a rule may have turned the rider, until the player steers.
	aimed, unsent bool
	sent          time.Time
	facing        ecs.Heading // This is the rider's heading as it was last drawn.
	life, login   int         // The aim is for this life and this login, as news counts them.

	key     ecs.Heading // This is the direction of the latest direction key.
	pressed time.Time

	run      run
	footing  footing
	throttle uint8 // This is the one that was last sent.
}

func (s *steering) point(aim ecs.Heading) {
	s.unsent = s.unsent || !s.aimed || aim != s.aim
	s.aim = aim
	s.aimed = true
}

// press takes a direction key. Two at a right angle, together, are the diagonal between them.
func (s *steering) press(key ecs.Heading, at time.Time) {
	aim := key
	if at.Sub(s.pressed) <= chordTime && key.Gap(s.key) == uint16(2*eighth) {
		aim = key.Toward(s.key, uint16(eighth))
	}
	s.key = key
	s.pressed = at
	s.point(aim)
	s.unsent = true // A rule may have changed the server's aim since this one was last sent.
}

// turn moves the aim by 45°, clockwise or not. It stays within 90° of where the rider faces,
// or a key that repeats would outrun a slow turn and reverse it.
func (s *steering) turn(clockwise bool) {
	aim := s.facing
	if s.aimed {
		aim = s.aim
	}
	step := eighth
	if !clockwise {
		step = -step
	}
	aim += step
	if aim.Gap(s.facing) > uint16(2*eighth) {
		aim = s.facing + 2*step
	}
	s.point(aim)
}

// steer sends a new aim at once, so that the next frame shows it, unless another has just gone.
func (c *client) steer(s *scene) {
	st := &c.steering
	if !s.steers() {
		return
	}
	wanted := ecs.Steering{Aim: st.aim, MaxTurn: maxTurn}
	if s.catalog.OnFoot {
		c.watchRun(s)
		wanted = ecs.Steering{Aim: st.aim, Throttle: st.run.throttle()}
	}
	hasChanged := st.unsent || wanted.Throttle != st.throttle
	if hasChanged && s.online && s.now.Sub(st.sent) >= sendGap {
		st.unsent = false
		st.sent = s.now
		st.throttle = wanted.Throttle
		c.send(s, wire.Request{Kind: wire.KindSteer, Steering: wanted})
	}

	// A rule that only the server runs may be aiming the rider, so the next turn starts from where it faces.
	for rule := range s.statuses(s.me.Powers, float64(s.world.Tick)) {
		if !rule.Predicted && !st.unsent {
			st.aimed = false
		}
	}
}

// keepUp forgets the aim when the server does.
func (s *steering) keepUp(n *news) {
	if s.life == n.lives && s.login == n.logins {
		return
	}
	fresh := steering{life: n.lives, login: n.logins, facing: s.facing}
	if s.life == n.lives && s.throttle > 0 {
		// A server that has not missed the old socket still has its run, and must be told to stop.
		fresh.aim = s.aim
		fresh.throttle = s.throttle
	}
	*s = fresh
}

// drawn notes where the own rider faces, which the turn keys start from.
func (s *steering) drawn(own *predict.Pose) {
	if own != nil {
		s.facing = ecs.HeadingOf(float64(own.Angle))
	}
}
