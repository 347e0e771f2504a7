package replay

import (
	"encoding/json"

	"tronio/internal/play/replica"
	"tronio/internal/wire"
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
	seats  [wire.MaxLocalSeats]*wire.Seat // These are the recorder's players besides Me, by seat.

	work, held int // towards maxWork and maxHeld
	mostItems  int // a pass over a map takes as long as when that was fullest
}

func newScene() scene { return scene{Replica: replica.New(json.Unmarshal)} }

// reset forgets all but the work done.
func (s *scene) reset() { *s = scene{Replica: replica.New(json.Unmarshal), work: s.work} }

// note follows up a message that the replica has applied.
func (s *scene) note(message wire.Message) {
	switch m := message.(type) {
	case *wire.Room:
		s.room = m
	case *wire.Leaderboard:
		s.board = m
	case *wire.Seat:
		s.seats[m.Seat] = m
	case *Camera:
		s.camera = m.ID
	}
	s.count(message)
}

// snapshot returns the messages that rebuild the scene.
func (s *scene) snapshot() []wire.Message {
	messages := []wire.Message{&wire.Settings{Type: wire.TypeSettings, Rules: s.Rules}, &Camera{typeCamera, s.camera}}
	for _, seat := range s.seats {
		if seat != nil {
			messages = append(messages, seat)
		}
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
func (s *scene) isOwn(id string) bool {
	for _, seat := range s.seats {
		if seat != nil && seat.Player.ID == id {
			return true
		}
	}
	return id == s.Me
}

// ownRiderLives reports whether any of the recorder's players but one is riding.
func (s *scene) ownRiderLives(except string) bool {
	for _, rider := range s.Riders {
		if rider.Alive() && rider.ID != except && s.isOwn(rider.ID) {
			return true
		}
	}
	return false
}

// withoutRider returns a player for a login or a seat. The snapshot has all but its ID.
func withoutRider(id string) wire.Full {
	return wire.Full{Brief: wire.Brief{ID: id, State: wire.Watching}, Walls: []float32{}}
}
