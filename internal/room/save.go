package room

import (
	"encoding/json"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// savedVersion counts changes to saved.World and its slots. The other fields may only
// ever be added to, so that a node of any version can keep the seats and scores.
const savedVersion = 2

// saved is a room as JSON.
type saved struct {
	Version  int               `json:"version"`
	Kind     Kind              `json:"kind"`
	Code     string            `json:"code"`
	Settings wire.RoomSettings `json:"settings"`
	Seats    []savedSeat       `json:"seats"`
	HostID   string            `json:"hostId"`
	Kicked   []string          `json:"kicked"`

	Tick     int64     `json:"tick"`
	Endless  bool      `json:"endless"`
	Match    ecs.Match `json:"match"`
	WinnerID string    `json:"winnerId"`
	Result   *Event    `json:"result"`
	Reported bool      `json:"reported"`

	// The rest are left out of a checkpoint.
	Next   move      `json:"next,omitempty"`
	World  []byte    `json:"world,omitempty"`
	Inputs *schedule `json:"inputs,omitempty"`
}

type savedSeat struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Color       string    `json:"color"`
	Token       string    `json:"token"` // empty for a bot
	Score       ecs.Score `json:"score"`
	KillsBefore uint32    `json:"killsBefore"`
	Riding      bool      `json:"riding"`
	Idle        bool      `json:"idle"`
	Ready       bool      `json:"ready"`
	Slot        ecs.Slot  `json:"slot"`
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

// Checkpoint returns the seats and scores, which costs little whatever is in the arena.
func (r *Room) Checkpoint() Saving {
	s := saved{
		Version: savedVersion, Kind: r.config.Kind, Code: r.config.Code, Settings: r.settings, Kicked: slices.Clone(r.lobby.kicked),
		Tick: r.world.Tick, Endless: r.flow.endless, Match: r.world.Match, WinnerID: r.flow.winnerID, Result: r.flow.result, Reported: r.flow.reported,
	}
	if r.lobby.host != nil {
		s.HostID = r.lobby.host.id
	}
	for _, p := range r.players {
		if p.role == person || r.culling == nil { // a large arena's thousands of bots have nothing to keep
			s.Seats = append(s.Seats, savedSeat{p.id, p.name, p.color, p.token, r.score(p), p.killsBefore, p.wantsRider, p.idle, p.ready, p.slot})
		}
	}
	return Saving{s}
}

// Save is Checkpoint with the world, unless the arena is large. Call it when BetweenUpdates,
// and use the room no more.
func (r *Room) Save() Saving {
	if r.world.Tick%ecs.TicksPerUpdate == 0 {
		r.syncRiders()
	}
	s := r.Checkpoint()
	// A rider whose player has just left would have no seat to belong to.
	if r.culling == nil && !slices.ContainsFunc(r.riders, func(p *player) bool { return p != nil && !p.wantsRider }) {
		s.saved.Next = r.flow.next
		s.saved.World = r.world.Save()
		s.saved.Inputs = &r.inputs
	}
	return s
}

// BetweenUpdates reports whether everybody who is connected has been told of the latest tick.
func (r *Room) BetweenUpdates() bool { return !r.Active() || r.world.Tick%ecs.TicksPerUpdate == 0 }
