package main

import (
	"strings"
	"testing"

	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

func TestRoomSettingsAreReadAsPeopleTypeThem(t *testing.T) {
	want := wire.RoomBasics{Mode: "zones", MaxPlayers: 12, Bots: 3, BotLevel: "hard", Rounds: 3, Public: true, Relay: true, Teams: 2, Scoring: "points"}
	for _, typed := range []string{
		"maxPlayers=12,bots=3,botLevel=hard,public=true,relay=true,teams=2,scoring=points,jump=false,jumpCooldown=90",
		"Max-Players = 12, BOTS=03, bot_level='Hard', public=Yes, Relay=On, teams=2, Scoring=Points, Jump=off, jump-cooldown=90,",
		"seats=4,seats=12,bots=3,bot-level=hard,public=1,locked=0,relay=1,teams=none,teams=2,scoring=points,jump=0,jumpcooldown=90.0,mode=Zones",
	} {
		command := playCommand{Create: true, Mode: "zones", Set: strings.Split(typed, ",")}
		change, err := command.newRoom()
		if err != nil {
			t.Fatalf("%s: %v", typed, err)
		}
		change.Strict = true
		got, err := setup.Apply(builtin.Modes(), setup.Default(builtin.Modes()), change)
		if err != nil || got.RoomBasics != want || got.Options["jump"].Number != 0 || got.Options["jumpCooldown"].Number != 90 {
			t.Errorf("%s: %+v, %v", typed, got, err)
		}
	}
}
