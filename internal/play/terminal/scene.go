package terminal

import (
	"time"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

// scene is all that is known at one moment. It is valid only inside look.
type scene struct {
	*news
	world *predict.Predictor
	path  datagram.Status
	now   time.Time
	// tick is the one to draw: ahead of the server for a living rider that is online, else the latest update's.
	tick float64
	// me is the own rider, living or dead, or nil if none is in view.
	me        *replica.Rider
	spectator bool
}

func (s *scene) riding() bool { return s.me != nil && s.me.Alive() }

// haunting reports whether the own rider is a ghost.
func (s *scene) haunting() bool { return s.me != nil && s.me.Ghost() }

// steers reports whether the player has a rider or a ghost to steer.
func (s *scene) steers() bool { return s.riding() || s.haunting() && s.phase() == wire.PhaseRound }

// ghostIsDue reports whether the own rider is out of a round in which it will go on as a ghost.
func (s *scene) ghostIsDue() bool {
	return s.crash != nil && s.me != nil && !s.steers() && s.phase() == wire.PhaseRound && s.ghostRule() != nil
}

// phase is the room's. A drop-in arena is always in a round.
func (s *scene) phase() string {
	if s.room == nil {
		return wire.PhaseRound
	}
	return s.room.Phase
}

// betweenMatches reports whether people can ready up.
func (s *scene) betweenMatches() bool {
	return s.phase() == wire.PhaseLobby || s.phase() == wire.PhaseMatchOver
}

// canRespawn reports whether the player is out of a game that has no rounds.
func (s *scene) canRespawn() bool {
	return !s.spectator && !s.riding() && !s.catalog.Rounds && s.phase() == wire.PhaseRound
}

// comingBack reports whether the own rider is out of a round, and will return to it by itself.
func (s *scene) comingBack() bool {
	return s.catalog.Comeback && s.me != nil && !s.riding() && s.phase() == wire.PhaseRound
}

func (s *scene) hosting() bool { return s.room != nil && s.room.HostID == s.world.Me }

// secondsUntil is negative for a tick that has passed.
func (s *scene) secondsUntil(tick int64) float64 { return (float64(tick) - s.tick) / ecs.TickRate }

func poseOf(poses []predict.Pose, id string) *predict.Pose {
	for i := range poses {
		if poses[i].ID == id {
			return &poses[i]
		}
	}
	return nil
}
