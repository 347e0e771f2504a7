package relaytest

import (
	"fmt"
	"math"
	"testing"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

const quarterTurn = 1 << 14

func (c *client) turnAtOnce(aim ecs.Heading) {
	c.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim}})
}

func placeOf(pose predict.Pose) ecs.Point { return ecs.Point{X: pose.X, Y: pose.Y} }

// duel returns two people at the start of a party round, whose clocks and input delays have settled.
func duel(t *testing.T, roundTripMs float64) (*party, *client, *client) {
	p := newParty(t, 1, `{"mode":"party","arenaSize":3000}`)
	clients := p.gather(2, roundTripMs)
	clients[0].draws = true
	clients[1].draws = true
	p.run(3 * second)
	p.start()
	return p, clients[0], clients[1]
}

func TestInputDelayFollowsTheLinkAndIsAllThatATurnWaits(t *testing.T) {
	for roundTrip, want := range map[float64][2]float64{20: {0, 0}, 150: {1.5, 3}, 400: {4, 4}} {
		p, own, _ := duel(t, roundTrip)
		delay := own.Stats().Relay.Delay
		if delay < want[0] || delay > want[1] {
			t.Errorf("at %v ms the delay is %.2f ticks", roundTrip, delay)
		}
		before := own.poseOf(own.Me).Angle
		own.turnAtOnce(own.Rider(own.Me).Heading() + quarterTurn/4)
		if ticks := p.until("the turn shows", second, func() bool { return own.poseOf(own.Me).Angle != before }); float64(ticks) > math.Ceil(delay)+1 {
			t.Errorf("at %v ms a turn shows after %d frames, with a delay of %.2f", roundTrip, ticks, delay)
		}
	}
}

func TestOnlyAnInputThatWasNotForeseenRollsBackAndItsCorrectionIsSmooth(t *testing.T) {
	p, own, rival := duel(t, 200)
	p.run(5)
	rollbacks := own.Stats().Relay.Rollbacks
	own.turnAtOnce(own.Rider(own.Me).Heading() + quarterTurn/8)
	p.run(second / 3)
	if stats := own.Stats(); stats.Relay.Rollbacks != rollbacks || stats.Corrected != 0 || stats.Compared == 0 {
		t.Fatalf("an own turn gave %+v, with %d rollbacks before", stats.Relay, rollbacks)
	}

	rival.turnAtOnce(rival.Rider(rival.Me).Heading() + quarterTurn)
	longest := 0.0
	for range second / 2 {
		before := placeOf(own.poseOf(rival.Me))
		p.tick()
		longest = max(longest, before.Distance(placeOf(own.poseOf(rival.Me))))
	}
	// Without the offset the rival would leap by over ten steps.
	if stats := own.Stats().Relay; stats.Rollbacks != rollbacks+1 || stats.Depth < 10 || longest > 3*float64(own.Rules.PlayerSpeed) {
		t.Errorf("a rival's turn gave %+v, and a step of %.1f", stats, longest)
	}
}

func TestRivalWhoTurnsAtTheLastMomentIsNeverSeenToDie(t *testing.T) {
	p, own, rival := duel(t, 400)
	if own.Rider(own.Me).Open.B.X > own.Rider(rival.Me).Open.B.X {
		own, rival = rival, own
	}
	rival.turnAtOnce(0)
	own.turnAtOnce(quarterTurn * 3)
	if own.Rider(own.Me).Open.B.Y < own.Rules.ArenaSize/2 {
		own.turnAtOnce(quarterTurn)
	}
	p.until("the rival is at the border", 5*second, func() bool {
		return rival.poseOf(rival.Me).X > rival.Rules.ArenaSize-18*rival.Rules.PlayerSpeed
	})
	rival.turnAtOnce(quarterTurn + quarterTurn/2)

	waited := 0
	for range second / 2 {
		ownBefore, rivalBefore := placeOf(own.poseOf(own.Me)), placeOf(own.poseOf(rival.Me))
		p.tick()
		if placeOf(own.poseOf(rival.Me)) == rivalBefore {
			waited++
		}
		if placeOf(own.poseOf(own.Me)) == ownBefore {
			t.Fatal("the own rider stopped, as at the end of a round")
		}
		if !own.Rider(rival.Me).Alive() || len(own.deaths) > 0 || own.room.Phase != wire.PhaseRound {
			t.Fatalf("the rival was seen to die: %+v", own.deaths)
		}
	}
	if waited < 3 {
		t.Errorf("the rival waited at the border for %d frames, so no crash was foreseen", waited)
	}
}

func TestOwnRiderIsForeseenAmongBotsInEveryMode(t *testing.T) {
	for _, mode := range builtin.Modes() {
		p := newParty(t, 3, fmt.Sprintf(`{"mode":%q,"bots":3}`, mode.Name))
		own := p.gather(1, 150)[0]
		own.draws = true
		p.run(2 * second)
		if mode.InRounds() {
			p.start()
		}
		own.drive = wander
		p.run(40 * second)

		stats := own.Stats()
		t.Logf("%s: %d of %d corrected, %d rollbacks", mode.Name, stats.Corrected, stats.Compared, stats.Relay.Rollbacks)
		if stats.Compared < 100 || stats.Corrected*100 > stats.Compared {
			t.Errorf("in %s, %d of %d ticks were corrected, with %d rollbacks", mode.Name, stats.Corrected, stats.Compared, stats.Relay.Rollbacks)
		}
	}
}
