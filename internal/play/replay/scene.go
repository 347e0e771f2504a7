package replay

import (
	"encoding/json"
	"slices"

	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/systems"
)

// Camera says whom the recorder follows from here on. No server sends it.
type Camera struct {
	Type string `json:"type"`
	ID   string `json:"id"`
}

const typeCamera = "camera"

// scene is all that a recording knows at one moment. Recorder and Player each keep one.
type scene struct {
	*replica.Replica
	room   *wire.Room
	board  *wire.Leaderboard
	camera string
	orbit  Orbit
	binary int // This is the file's codec version. A shared replica has its connection's instead.

	work, held int // These count towards maxWork and maxHeld.
	mostItems  int // This is the most items so far. A pass over a map takes as long as when the map was fullest.
	orbits     int // This counts the orbits since the latest update, towards maxOrbits.
}

func newScene() scene { return scene{Replica: replica.New(json.Unmarshal)} }

// reset forgets all but the work done.
func (s *scene) reset() {
	*s = scene{Replica: replica.New(json.Unmarshal), work: s.work, orbits: s.orbits}
}

// note follows up a message that the replica has applied.
func (s *scene) note(message wire.Message) {
	switch m := message.(type) {
	case *wire.Settings:
		s.binary = m.Rules.Binary
	case *wire.Room:
		s.room = m
	case *wire.Leaderboard:
		s.board = m
	case *Camera:
		s.camera = m.ID
	case *Orbit:
		s.orbit = *m
	}
	s.count(message)
}

// snapshot returns the messages that rebuild the scene.
func (s *scene) snapshot() []wire.Message {
	rules := s.Rules
	rules.Binary = s.binary
	messages := []wire.Message{&wire.Settings{Type: wire.TypeSettings, Rules: rules}, &Camera{typeCamera, s.camera}}
	for seat, id := range s.Seats {
		if seat > 0 && id != "" {
			messages = append(messages, &wire.Seat{Type: wire.TypeSeat, Seat: seat, Player: withoutRider(id)})
		}
	}
	if s.orbit.In3D {
		messages = append(messages, new(s.orbit))
	}
	if s.room != nil {
		messages = append(messages, s.room)
	}
	if s.board != nil {
		messages = append(messages, s.board)
	}
	return append(messages, s.Snapshot()...)
}

// isOwn reports whether a player is one of those at the recorder's screen.
func (s *scene) isOwn(id string) bool { return id == s.Me || slices.Contains(s.Seats[:], id) }

// ownRiderLives reports whether any of the recorder's players but one is riding. One that
// waits at its spawn is not.
func (s *scene) ownRiderLives(except string) bool {
	for _, rider := range s.Riders {
		if rider.Alive() && rider.ID != except && s.isOwn(rider.ID) && rider.Powers.Tick(systems.WaitPower) == 0 {
			return true
		}
	}
	return false
}

// withoutRider returns a player for a login or a seat. The snapshot has all but its ID.
func withoutRider(id string) wire.Full {
	return wire.Full{Brief: wire.Brief{ID: id, State: wire.Watching}, Walls: []float32{}}
}
