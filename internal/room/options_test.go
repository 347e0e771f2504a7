package room

import (
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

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
	if told := tb.feed.Room().Options; told["jump"] != ecs.Switch(false) || told["bomb"] != ecs.Switch(true) || told["dashTicks"].Number != 50 {
		t.Errorf("the lobby has %+v", told)
	}

	c.send(wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Options: ecs.Values{"dashTicks": {Number: 60}}}})
	if c.last(wire.TypeError).Code != wire.NotNow || tb.lobby.Settings().Options["dashTicks"].Number != 50 {
		t.Errorf("an option changed in mid-match: %+v", tb.lobby.Settings().Options)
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
				settings, err := setup.Apply(testModes, setup.Default(testModes), change)
				if err != nil {
					continue
				}
				h := newHall(t, 1, Hosted, func(s *wire.RoomSettings) { *s = settings })
				p := h.enter(wire.Request{Binary: wire.BinaryVersion})
				h.Receive(1, wire.Request{Kind: wire.KindStart})
				for range 30 {
					h.tick()
					if len(h.arena().Rules) > 0 {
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
	modes := append(builtin.Modes(), own)
	settings, _ := setup.Apply(modes, setup.Default(modes), &wire.RoomChange{Mode: &own.Name, Bots: new(1), Options: ecs.Values{"jumpTicks": {Number: 50}}})
	h := newHall(t, 1, Hosted, func(*wire.RoomSettings) {})
	h.config.Modes, h.config.Settings = modes, settings
	h.Room = New(h.config)
	h.enter(wire.Request{})
	h.run(2)
	h.Receive(1, wire.Request{Kind: wire.KindAction, Action: ecs.Jump})
	h.run(10)

	saved, hash := h.Save().Bytes(), h.world().Hash()
	if _, err := Peek(builtin.Modes(), saved); err == nil || !strings.Contains(err.Error(), "hops") {
		t.Errorf("a node without the mode says %v", err)
	}
	if err := h.move(saved); err != nil || h.world().Hash() != hash || !h.riderOf(1).Airborne {
		t.Errorf("%v, with the hash %x for %x", err, h.world().Hash(), hash)
	}
}
