package predict

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
)

func (g *session) poseOf(id string) Pose {
	for _, pose := range g.poses {
		if pose.ID == id {
			return pose
		}
	}
	g.t.Fatalf("%q has no pose", id)
	return Pose{}
}

func TestSixSeatsAreEachPredictedFromTheirOwnInputs(t *testing.T) {
	for seed := range uint64(2) { // There is one for each codec.
		g := newGame(t, seed, room.Hosted, "party", 0, 150, 0)
		for range wire.MaxLocalSeats - 1 {
			g.send(wire.Request{Kind: wire.KindSeat})
		}
		noFrost := &wire.RoomChange{Options: ecs.Values{"frost": {IsSwitch: true}}} // No client can foresee one being taken.
		g.send(wire.Request{Kind: wire.KindConfigure, Change: noFrost})
		g.send(wire.Request{Kind: wire.KindStart})
		g.run(3500)

		for seat, id := range g.Seats {
			before := g.poseOf(id)
			g.send(wire.Request{Kind: wire.KindSteer, Seat: seat, Steering: ecs.Steering{Aim: before.heading() + 3000}})
			g.send(wire.Request{Kind: wire.KindAction, Seat: seat, Action: ecs.Dash})
			g.run(18)
			if now := g.poseOf(id); now.Angle == before.Angle || now.Powers.Tick("dashUntil") == 0 {
				t.Errorf("seat %d: %+v, and then %+v", seat, before, now)
			}
			if last := g.poseOf(g.Seats[5]); seat < 5 && last.Powers.Tick("dashUntil") != 0 {
				t.Errorf("seat 5 has taken the input of seat %d", seat)
			}
		}
		g.run(500)
		if g.stats.Corrected > 0 || g.stats.Compared < 6*20 {
			t.Errorf("%+v", g.stats)
		}
	}
}

func TestRiderIsForeseenThroughAMatesWallAndHeldAtARivals(t *testing.T) {
	for team, want := range map[int]float32{1: 200, 2: 145} {
		p := New(nil)
		rider := wire.Full{Brief: wire.Brief{ID: "a", X: 100, Y: 100, State: wire.Alive}, OpenX: 100, OpenY: 100}
		other := wire.Full{Brief: wire.Brief{ID: "b", State: wire.Dead}, Walls: []float32{150, 50, 150, 150}}
		lobby := &wire.Room{Members: []wire.Member{{ID: "a", Team: 1}, {ID: "b", Team: team}}}
		lobby.Phase = wire.PhaseRound
		lobby.Teams = 2
		settings := &wire.Settings{Rules: wire.Rules{Settings: ecs.Classic()}}
		p.Take([]wire.Message{settings, lobby, &wire.Spawn{Player: rider}, &wire.Spawn{Player: other}}, nil, 0)
		if got := p.Poses(20)[0].X; got != want {
			t.Errorf("with a wall of team %d it gets to %g, want %g", team, got, want)
		}
	}
}

func TestHeldRiderStartsWithoutAJumpWhetherSteeredOrNot(t *testing.T) {
	for seed := range uint64(4) {
		g := newGameWith(t, seed, room.DropIn, "classic", 0, 150, 20, wire.Request{Hold: true})
		g.run(1000)
		spawn := g.me
		g.run(1000)
		if g.me.at() != spawn.at() || g.me.Powers.Tick("waitUntil") == 0 {
			t.Fatalf("%+v, and then %+v", spawn, g.me)
		}

		last := spawn
		g.onFrame = func() {
			if last.at().Distance(g.me.at()) > 7 {
				t.Fatalf("it jumps from %+v to %+v", last, g.me)
			}
			last = g.me
		}
		if seed < 2 {
			g.steer(spawn.heading())
			g.run(18)
		} else {
			g.run(3100)
		}
		if g.me.at() == spawn.at() || g.me.Powers.Tick("waitUntil") != 0 {
			t.Errorf("seed %d: it still waits: %+v", seed, g.me)
		}
		g.run(500)
		if g.stats.Corrected > 0 {
			t.Errorf("seed %d: %+v", seed, g.stats)
		}
	}
}

func TestOwnGhostIsSteeredAtOnceAndForeseenOffTheBorder(t *testing.T) {
	g := newGame(t, 1, room.Hosted, "party", 3, 150, 0)
	g.send(wire.Request{Kind: wire.KindStart})
	g.run(3500)
	g.steer(g.me.heading() + 1<<15 - 2000)
	for waited := 0; !g.Rider(g.Me).Ghost(); waited++ {
		if waited == 200 {
			t.Fatal("it has not become a ghost")
		}
		g.run(50)
	}
	g.run(500)

	stats := g.stats
	before := g.me
	g.steer(before.heading() + 1<<15 - 2000)
	g.send(wire.Request{Kind: wire.KindAction, Action: ecs.Fire})
	g.run(18)
	if g.me.Angle == before.Angle || g.me.Powers.Tick("dropReady") == 0 || len(g.me.Laid) > 0 {
		t.Errorf("%+v, and then %+v", before, g.me)
	}
	g.run(3000)
	if g.stats.Compared < stats.Compared+80 || g.stats.Corrected > stats.Corrected {
		t.Errorf("%+v, and then %+v", stats, g.stats)
	}
}
