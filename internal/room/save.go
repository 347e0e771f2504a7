package room

import (
	"encoding/json"
	"reflect"

	"tronio/internal/game"
	"tronio/internal/game/setup"
	"tronio/internal/lobby"
	"tronio/internal/wire"
)

// savedVersion counts changes to the saved world and its slots. The other fields may only
// ever be added to, so that a node of any version can keep the seats and scores.
const savedVersion = 2

// These give the parts of a saved room, which share a name, different ones to be embedded by.
type (
	savedLobby       = lobby.Saved
	savedGame        = game.Saved
	savedLobbyPlayer = lobby.SavedPlayer
	savedGamePlayer  = game.SavedPlayer
)

// saved is a room as one flat JSON object.
type saved struct {
	Version  int               `json:"version"`
	Kind     Kind              `json:"kind"`
	Code     string            `json:"code"`
	Settings wire.RoomSettings `json:"settings"`
	Recipe   string            `json:"recipe,omitempty"`
	Seats    []savedSeat       `json:"seats"`
	savedLobby
	savedGame

	Ending   *Event `json:"result"`
	Reported bool   `json:"reported"`
	// A checkpoint leaves this out, like the world.
	Next move `json:"next,omitempty"`
}

type savedSeat struct {
	savedLobbyPlayer
	savedGamePlayer
}

// Saving is a room's state at one moment. It shares nothing that the room will change.
type Saving struct{ saved saved }

// Bytes returns the form that Restore reads. It has the seats' tokens.
func (s Saving) Bytes() []byte {
	text, _ := json.Marshal(&s.saved) // Its only floats are options, which are finite.
	return text
}

// WithoutWorld returns it as a checkpoint.
func (s Saving) WithoutWorld() Saving {
	s.saved.Next = stay
	s.saved.World = nil
	s.saved.Inputs = nil
	return s
}

// StandsFor reports whether a checkpoint restores as well as a later one would. Only the tick may differ,
// and by much less than a restored room skips.
func (s Saving) StandsFor(later Saving) bool {
	isRecent := later.saved.Tick-s.saved.Tick < game.LostTicks/2
	later.saved.Tick = s.saved.Tick
	return isRecent && reflect.DeepEqual(s.saved, later.saved)
}

// Checkpoint returns the people and their scores, which costs little whatever is in the arena.
func (r *Room) Checkpoint() Saving { return r.save(false) }

// Save is Checkpoint with the world, unless the arena is large. Call it when BetweenUpdates,
// and use the room no more.
func (r *Room) Save() Saving { return r.save(!r.isLarge()) }

func (r *Room) isLarge() bool { return setup.Culled(r.lobby.Settings().ArenaSize) }

func (r *Room) save(withWorld bool) Saving {
	play, players := r.game.Save(withWorld)
	s := saved{
		Version: savedVersion, Kind: r.config.Kind, Code: r.config.Code, Settings: *r.lobby.Settings(), Recipe: r.config.Recipe,
		savedLobby: r.lobby.Save(), savedGame: play, Ending: r.ending, Reported: r.reported,
	}
	if s.World != nil {
		s.Next = r.next
	}
	for _, p := range r.lobby.Players() {
		if !p.IsBot() || !r.isLarge() { // A large arena's thousands of bots have nothing to keep.
			s.Seats = append(s.Seats, savedSeat{p.Save(), players[p.ID]})
		}
	}
	return Saving{s}
}
