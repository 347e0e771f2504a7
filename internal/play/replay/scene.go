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
	case *Camera:
		s.camera = m.ID
	}
	s.count(message)
}

// snapshot returns the messages that rebuild the scene.
func (s *scene) snapshot() []wire.Message {
	messages := []wire.Message{&wire.Settings{Type: wire.TypeSettings, Rules: s.Rules}, &Camera{typeCamera, s.camera}}
	if s.room != nil {
		messages = append(messages, s.room)
	}
	if s.board != nil {
		messages = append(messages, s.board)
	}
	return append(messages, s.Snapshot()...)
}
