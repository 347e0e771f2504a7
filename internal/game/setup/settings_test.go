package setup

import (
	"strings"
	"testing"

	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems"
	"tronio/systems/builtin"
)

// changed applies some JSON changes in turn to the default settings.
func changed(modes systems.Modes, bodies ...string) (s wire.RoomSettings, err error) {
	s = Default(modes)
	for _, body := range bodies {
		change, err := wirejson.DecodeRoomChange([]byte(body))
		if err == nil {
			s, err = Apply(modes, s, change)
		}
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

func TestWrongOptionIsNamedWithWhatItMayBe(t *testing.T) {
	for body, want := range map[string]string{
		`{"jumpTick":9}`:                     "jumpTicks",
		`{"maxPlayer":9}`:                    "maxPlayers",
		`{"jumpTicks":0}`:                    "jumpTicks must be from 1 to 3600",
		`{"jumpTicks":1.5}`:                  "jumpTicks must be a whole number",
		`{"jumpTicks":"9"}`:                  "jumpTicks must be a number",
		`{"jumpTicks":true}`:                 "jumpTicks must be a number",
		`{"jump":"off"}`:                     "jump must be true or false",
		`{"jump":2}`:                         "jump must be true or false",
		`{"jumpTicks":500}`:                  "jumpCooldown must be at least jumpTicks",
		`{"startLength":300}`:                "no option of the mode party",
		`{"roundsToWin":10}`:                 "rounds must be from 1 to 9",
		`{"spawnMargin":600}`:                "spawnMargin must be from",
		`{"playerSpeed":20}`:                 "playerSpeed must be at most",
		`{"playerSpeed":1,"arenaSize":4000}`: "too many walls",
		`{"mode":"classic","growth":true,"playerSize":4,"playerSpeed":1}`: "in an arena of 4000",
		`{"teams":1}`:                           "teams must be 0 for none, or from 2 to 4",
		`{"teams":3,"maxPlayers":2}`:            "teams must be at most 2",
		`{"scoring":"kills"}`:                   "scoring must be wins or points",
		`{"mode":"chess"}`:                      "party, classic, snake, zones or knockout",
		`{"mode":"classic","respawnDelay":1e9}`: "respawnDelay must be from",
	} {
		if _, err := changed(builtin.Modes(), body); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func TestSwitchesOutlastAChangeOfModeAndNumbersDoNot(t *testing.T) {
	grounded := &systems.Mode{Name: "grounded", Rules: []*systems.Rule{systems.Jump, systems.Dash}, Defaults: map[string]float64{"jump": 0}}
	modes := append(builtin.Modes(), grounded)

	s, err := changed(modes, `{"gun":false,"Dash_Ticks":50}`, `{"mode":"grounded"}`)
	if _, kept := s.Options["dashTicks"]; err != nil || kept || s.Options["gun"].Number != 0 || s.Options["jump"].Number != 0 {
		t.Errorf("%+v, %v", s.Options, err)
	}
	s, err = changed(modes, `{"gun":false}`, `{"mode":"grounded"}`, `{"mode":"party","dashTicks":40}`)
	if err != nil || s.Options["dashTicks"].Number != 40 || s.Options["gun"].Number != 0 || s.Options["jump"].Number != 1 {
		t.Errorf("%+v, %v", s.Options, err)
	}
}
