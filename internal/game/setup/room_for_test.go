package setup

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

func TestAskingForMoreThanAModeAllowsIsRefusedByName(t *testing.T) {
	modes := builtin.Modes()
	for want, change := range map[string]wire.RoomChange{
		"maxPlayers must be from 2 to 8 in the mode knockout, not 9":                  {MaxPlayers: new(9)},
		"bots must be from 0 to 7 with 8 seats, not 8":                                {Bots: new(8)},
		"arenaSize cannot be set in the mode knockout, which has an arena of its own": {ArenaSize: new(2000)},
		"wallSize cannot be set in the mode knockout, which has an arena of its own":  {Options: ecs.Values{"wallSize": {Number: 3}}},
	} {
		change.Mode = new("knockout")
		if _, err := Apply(modes, Default(modes), &change); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSavedRoomIsFittedToAModeThatHasShrunk(t *testing.T) {
	saved := Default(builtin.Modes())
	saved.Bots = 7
	saved.Teams = 4
	saved.ArenaSize = 3000
	smaller := *systems.Party
	smaller.MostRiders = 3
	smaller.Fixed = ecs.CoreOptions

	s, err := Apply(systems.Modes{&smaller}, saved, &wire.RoomChange{})
	if err != nil || s.MaxPlayers != 3 || s.Bots != 2 || s.Teams != 3 || s.ArenaSize != 0 {
		t.Errorf("%v, %+v", err, s.RoomBasics)
	}
}

func TestDropInArenaHasNoMoreThanItsModeHasRoomFor(t *testing.T) {
	modes := systems.Modes{{Name: "snug", MostRiders: 12, Fixed: ecs.CoreOptions}}
	s := Default(modes)
	s.MaxPlayers = 12
	s.Bots = 11
	s.ArenaSize = int(ecs.Classic().ArenaSize)
	if _, err := CheckDropIn(modes, s); err != nil {
		t.Error(err)
	}
	if world, err := World(modes[0], &s, 12); err != nil || world.ArenaSize != ecs.Classic().ArenaSize {
		t.Errorf("%v, with a side of %g", err, world.ArenaSize)
	}
	s.MaxPlayers++
	if _, err := CheckDropIn(modes, s); err == nil {
		t.Error("it has a seat too many")
	}
}
