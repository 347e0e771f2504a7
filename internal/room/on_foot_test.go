package room

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// stroll is a drop-in mode on foot that has no pilot.
var stroll = &systems.Mode{Name: "stroll", MostRiders: 3, Fixed: ecs.CoreOptions, Rules: []*systems.Rule{{
	Name: "walking",
	Movement: func(w *ecs.World) {
		for r := range w.Living() {
			r.Heading = r.Aim
			w.Place(r, r.Head().Ahead(r.Aim, 3*float64(r.Throttle)/ecs.FullThrottle))
		}
	},
}}}

func strollWith(bots int) func(*Config) {
	return func(c *Config) {
		c.Modes = systems.Modes{stroll}
		c.Settings = setup.Default(c.Modes)
		c.Settings.Bots = bots
	}
}

func (c *client) run() {
	c.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: c.rider().Heading, Throttle: ecs.FullThrottle}})
}

func TestBotsRunAndKeepOffTheBorderInAModeOnFootWithNoPilot(t *testing.T) {
	tb := newTable(t, strollWith(2))
	ada := tb.join("ada")
	tb.run(20 * ecs.TickRate)
	for r := range tb.world().Riders() {
		before := r.Head()
		tb.run(10)
		if r.Slot != ada.rider().Slot && (r.Age < 19*ecs.TickRate || r.Head().Distance(before) < 10) {
			t.Errorf("a bot has lived for %d ticks, and went from %v to %v", r.Age, before, r.Head())
		}
	}
	if riders := tb.world().RiderCount(); riders != 3 {
		t.Errorf("there are %d riders", riders)
	}
}

func TestRiderOnFootStopsWhenItsPlayerIsGone(t *testing.T) {
	tb := newTable(t, strollWith(0))
	ada := tb.join("ada")
	tb.watch()
	ada.run()
	tb.run(4)
	rider := ada.rider()
	if rider.Throttle == 0 {
		t.Fatal("it does not run")
	}
	tb.Drop(ada.conn, tb.now)
	tb.run(4)
	if rider.Throttle != 0 {
		t.Error("it runs on")
	}
}

func knockoutRound(t *testing.T) (tb *table, ada *client) {
	tb = newTable(t, func(c *Config) {
		c.Kind = Hosted
		c.Settings.Mode = "knockout"
	})
	ada = tb.join("ada")
	tb.join("bob")
	ada.do(wire.KindStart)
	for tb.phase() != wire.PhaseRound {
		tb.run(2)
	}
	return tb, ada
}

func TestPilotHandsBackABodyThatStands(t *testing.T) {
	tb, ada := knockoutRound(t)
	tb.SetQuiet(ada.conn, true)
	tb.run(20)
	if ada.rider().Throttle == 0 {
		t.Fatal("no pilot runs for her")
	}
	tb.SetQuiet(ada.conn, false)
	tb.run(2)
	if ada.rider().Throttle != 0 {
		t.Error("she runs on")
	}
}

func TestBodyStandsInARestoredRoomUntilItsPlayerSteersAgain(t *testing.T) {
	tb, ada := knockoutRound(t)
	ada.run()
	tb.run(4)
	saved := tb.Save().Bytes()
	config, err := Peek(builtin.Modes(), saved)
	if err != nil {
		t.Fatal(err)
	}
	tb.Room, err = Restore(config, saved, tb.now)
	if err != nil {
		t.Fatal(err)
	}

	back := tb.connect()
	if !tb.Resume(back.conn, wire.Request{Token: ada.token}) || back.rider().Throttle == 0 {
		t.Fatal("she has not come back to a body that ran")
	}
	tb.run(2 * ecs.TickRate)
	if back.rider().Throttle != 0 || !back.rider().Alive {
		t.Errorf("she ran on to %v", back.rider().Head())
	}
}
