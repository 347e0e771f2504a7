package terminal

import (
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
)

// linger is how long the camera stays on a crash before it finds somebody to watch.
const linger = 1500 * time.Millisecond

// camera is on the own rider while that lives or is a ghost, and otherwise on whom the player watches.
type camera struct {
	centre ecs.Point
	// watched has no ID while the camera is on the own rider, or on its crash.
	watched standing
	// chosen is set while the player has asked to watch that rider, and not its own ghost.
	chosen bool
	// seen is when the rider that it follows was last alive, or was chosen.
	seen  time.Time
	login int // The server was told of watched during this login.
}

func (c *client) follow(s *scene, poses []predict.Pose) {
	cam := &c.camera
	switch rider := s.world.Rider(cam.watched.id); {
	case s.riding() || s.haunting() && (!cam.chosen || s.now.Sub(cam.seen) > linger):
		cam.watched = standing{}
		cam.chosen = false
		cam.seen = s.now
	case rider != nil && rider.Alive():
		cam.seen = s.now
		if cam.login != s.logins {
			c.watch(s, cam.watched)
		}
	case (s.canRespawn() || s.comingBack()) && cam.watched.id == "": // It stays, as the next life is near.
	case s.now.Sub(cam.seen) > linger:
		if living := watchable(s); len(living) > 0 {
			c.watch(s, living[0])
		}
	}
	id := cam.watched.id
	if id == "" {
		id = s.world.Me
	}
	if pose := poseOf(poses, id); pose != nil {
		cam.centre = ecs.Point{X: pose.X, Y: pose.Y}
	} else if cam.centre == (ecs.Point{}) {
		cam.centre = ecs.Point{X: s.world.Rules.ArenaSize / 2, Y: s.world.Rules.ArenaSize / 2}
	}
}

// watchNext steps through the living, by 1 or -1.
func (c *client) watchNext(s *scene, step int) {
	living := watchable(s)
	if s.riding() || len(living) == 0 {
		return
	}
	next := 0
	if i := slices.IndexFunc(living, func(r standing) bool { return r.id == c.camera.watched.id }); i >= 0 {
		next = (i + step + len(living)) % len(living)
	}
	c.watch(s, living[next])
	c.camera.chosen = true
}

// watch also tells the server, which in a large arena sends only what is near that rider.
func (c *client) watch(s *scene, rider standing) {
	if rider.id == "" {
		return // Only a faulty server lists such a rider, and no request could name it.
	}
	c.camera.watched = rider
	c.camera.seen = s.now
	c.camera.login = s.logins
	c.send(s, wire.Request{Kind: wire.KindWatch, Target: rider.id})
}

// watchable returns the other living riders of the leaderboard, best first.
func watchable(s *scene) []standing {
	return slices.DeleteFunc(standings(s), func(r standing) bool {
		rider := s.world.Rider(r.id) // A large arena's board is up to 2 s old.
		return r.out || r.id == s.world.Me || rider != nil && !rider.Alive()
	})
}
