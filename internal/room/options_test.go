package room

import (
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems"
)

// changed applies some JSON changes in turn to the default settings.
func changed(modes systems.Modes, bodies ...string) (s wire.RoomSettings, err error) {
	s = DefaultSettings(modes)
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

func TestHostsOptionsReachTheRulesAndTheLobby(t *testing.T) {
	tb := newTable(t, hosted(8, 1))
	options := ecs.Values{"jump": ecs.Switch(false), "gaps": ecs.Switch(true), "dashTicks": {Number: 50}, "fromALaterPage": {Number: 1}}
	c := tb.join("a").send(wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Options: options}})
	rules := c.do(wire.KindStart).await(wire.TypeSettings).last(wire.TypeSettings).GameSettings

	if rules.Catalog.Rule("jump") != nil || rules.Catalog.Rule("gaps") == nil || rules.Catalog.Rule("dash").Move.Ticks != 50 {
		t.Errorf("%+v", rules)
	}
	if _, has := rules.Options["jumpTicks"]; has || rules.Options["dashTicks"].Number != 50 {
		t.Errorf("%+v", rules.Options)
	}
	if told := tb.lastBroadcast.room.Options; told["jump"] != ecs.Switch(false) || told["bomb"] != ecs.Switch(true) || told["dashTicks"].Number != 50 {
		t.Errorf("the lobby has %+v", told)
	}

	c.send(wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Options: ecs.Values{"dashTicks": {Number: 60}}}})
	if c.last(wire.TypeError).Code != wire.NotNow || tb.settings.Options["dashTicks"].Number != 50 {
		t.Errorf("an option changed in mid-match: %+v", tb.settings.Options)
	}
}

func TestWrongOptionIsNamedWithWhatItMayBe(t *testing.T) {
	for body, want := range map[string]string{
		`{"jumpTick":9}`:                        "jumpTicks",
		`{"maxPlayer":9}`:                       "maxPlayers",
		`{"jumpTicks":0}`:                       "jumpTicks must be from 1 to 3600",
		`{"jumpTicks":1.5}`:                     "jumpTicks must be a whole number",
		`{"jumpTicks":"9"}`:                     "jumpTicks must be a number",
		`{"jumpTicks":true}`:                    "jumpTicks must be a number",
		`{"jump":"off"}`:                        "jump must be true or false",
		`{"jump":2}`:                            "jump must be true or false",
		`{"jumpTicks":500}`:                     "jumpCooldown must be at least jumpTicks",
		`{"startLength":300}`:                   "no option of the mode party",
		`{"roundsToWin":10}`:                    "rounds must be from 1 to 9",
		`{"spawnMargin":600}`:                   "spawnMargin must be from",
		`{"playerSpeed":20}`:                    "playerSpeed must be at most",
		`{"playerSpeed":1,"arenaSize":4000}`:    "too many walls",
		`{"mode":"chess"}`:                      "party, classic, snake or zones",
		`{"mode":"classic","respawnDelay":1e9}`: "respawnDelay must be from",
	} {
		if _, err := changed(systems.Builtin(), body); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func TestSwitchesOutlastAChangeOfModeAndNumbersDoNot(t *testing.T) {
	grounded := &systems.Mode{Name: "grounded", Rules: []*systems.Rule{systems.Jump, systems.Dash}, Defaults: map[string]float64{"jump": 0}}
	modes := append(systems.Builtin(), grounded)

	s, err := changed(modes, `{"gun":false,"Dash_Ticks":50}`, `{"mode":"grounded"}`)
	if _, kept := s.Options["dashTicks"]; err != nil || kept || s.Options["gun"].Number != 0 || s.Options["jump"].Number != 0 {
		t.Errorf("%+v, %v", s.Options, err)
	}
	s, err = changed(modes, `{"gun":false}`, `{"mode":"grounded"}`, `{"mode":"party","dashTicks":40}`)
	if err != nil || s.Options["dashTicks"].Number != 40 || s.Options["gun"].Number != 0 || s.Options["jump"].Number != 1 {
		t.Errorf("%+v, %v", s.Options, err)
	}
}

func TestEveryOptionAtEitherEndIsRefusedOrPlays(t *testing.T) {
	t.Parallel()
	for _, mode := range testModes {
		for _, option := range mode.Options() {
			for _, value := range []float64{option.Min, option.Max} {
				change := &wire.RoomChange{Mode: &mode.Name, Bots: new(2), BotLevel: new("easy"), Options: ecs.Values{"countdown": {Number: 2}}}
				if !mode.InRounds() {
					clear(change.Options)
				}
				change.Options[option.Name] = ecs.Value{Number: value}
				settings, err := Apply(testModes, DefaultSettings(testModes), change)
				if err != nil {
					continue
				}
				h := newHall(t, 1, Hosted, func(s *wire.RoomSettings) { *s = settings })
				p := h.enter(wire.Request{Binary: wire.BinaryVersion})
				h.Receive(1, wire.Request{Kind: wire.KindStart})
				for range 30 {
					h.tick()
					if len(h.sim.Rules) > 0 {
						h.dropPickup()
					}
					h.Receive(1, wire.Request{Kind: wire.KindAction, Action: ecs.Action(1 + h.random.IntN(3))})
					h.tick()
				}
				h.check(p)
			}
		}
	}
}

func TestRoomOfAnOwnModeMovesOnlyToANodeThatHasIt(t *testing.T) {
	own := &systems.Mode{Name: "hops", Rules: []*systems.Rule{systems.Jump}}
	modes := append(systems.Builtin(), own)
	settings, _ := changed(modes, `{"mode":"hops","jumpTicks":50,"bots":1}`)
	h := newHall(t, 1, Hosted, func(*wire.RoomSettings) {})
	h.config.Modes, h.config.Settings = modes, settings
	h.Room = New(h.config)
	h.enter(wire.Request{})
	h.run(2)
	h.Receive(1, wire.Request{Kind: wire.KindAction, Action: ecs.Jump})
	h.run(10)

	saved, hash := h.Save().Bytes(), h.world.Hash()
	if _, err := Peek(systems.Builtin(), saved); err == nil || !strings.Contains(err.Error(), "hops") {
		t.Errorf("a node without the mode says %v", err)
	}
	if err := h.move(saved); err != nil || h.world.Hash() != hash || !h.world.Rider(h.players[0].slot).Airborne {
		t.Errorf("%v, with the hash %x for %x", err, h.world.Hash(), hash)
	}
}
