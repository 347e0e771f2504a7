package game

import (
	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/systems"
)

// Arena is a game's world and who rides in it, for reading. A game keeps one for good, and replaces
// its simulation for each match. The tick runs on.
type Arena struct {
	*systems.Simulation

	entrants []*entrant // They are in order of arrival.
	riders   []*entrant // By slot, and nil where free. It may hold players who have just left.
	byID     map[string]*entrant
}

// entrant is a player, and what the game knows of them.
type entrant struct {
	Player
	progress

	slot   ecs.Slot // It is ecs.Nobody while the player has no rider.
	absent bool     // The person's connection has gone, or gone quiet.
	bot    *bot.Bot // It is set while a bot steers the rider.

	lastActive int64 // This is the tick of the latest input or death.
}

// progress is the part of an entrant that is saved.
type progress struct {
	// Score is up to date only while the player has no rider.
	Score ecs.Score `json:"score"`
	// KillsBefore were made before this round, and Outlived counts rivals over the match.
	KillsBefore uint32 `json:"killsBefore"`
	Outlived    uint32 `json:"outlived,omitempty"`
	// WantsRider is what syncRiders makes so.
	WantsRider bool `json:"riding"`
	// Rode is set once the player has had a rider in this match.
	Rode bool `json:"rode,omitempty"`
	// Benched is set if the rider was taken for doing nothing.
	Benched bool `json:"idle"`
}

// Slots returns how many there are, free ones included.
func (a *Arena) Slots() int { return len(a.riders) }

// PlayerIn returns the player of a slot that has a rider.
func (a *Arena) PlayerIn(slot ecs.Slot) *Player { return &a.riders[slot].Player }

// IDOf returns the ID of the player in a slot, or "" for ecs.Nobody.
func (a *Arena) IDOf(slot ecs.Slot) string {
	if slot == ecs.Nobody {
		return ""
	}
	return a.riders[slot].ID
}

// SlotOf returns that of a player's rider, or ecs.Nobody.
func (a *Arena) SlotOf(id string) ecs.Slot {
	if e := a.byID[id]; e != nil {
		return e.slot
	}
	return ecs.Nobody
}

// PeopleRiding returns how many have a rider, or are about to.
func (a *Arena) PeopleRiding() (people int) {
	for _, e := range a.entrants {
		if !e.Bot && e.WantsRider {
			people++
		}
	}
	return people
}

func (a *Arena) score(e *entrant) ecs.Score {
	if e.slot == ecs.Nobody {
		return e.Score
	}
	return *a.World.Rider(e.slot).Score
}
