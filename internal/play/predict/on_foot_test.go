package predict

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

func (b *brawl) runTowards(to ecs.Point) {
	b.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: towards(b.me.at(), to), Throttle: ecs.FullThrottle}})
}

// runUntil goes on until something holds, for up to ten seconds.
func (b *brawl) runUntil(what string, holds func() bool) {
	b.t.Helper()
	for end := b.now + 10_000; !holds(); b.run(1) {
		if b.now > end {
			b.t.Fatalf("this never came about: %s", what)
		}
	}
}

func (b *brawl) awaitRound() { b.runUntil("the round", func() bool { return b.Tick > b.ridesFrom }) }

func (b *brawl) nextFrameDrawn() {
	due := b.nextFrame
	b.runUntil("a frame", func() bool { return b.nextFrame > due })
}

func TestThrottleFromTheCountdownIsForeseenOverTheEdge(t *testing.T) {
	b := newBrawl(t, 1, 2, 0)
	// With the heading that it already has, no update of the countdown shows this input.
	b.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: b.me.heading(), Throttle: ecs.FullThrottle}})
	lowest := float32(0)
	b.onFrame = func() { lowest = min(lowest, b.me.Height) }
	b.runUntil("the fall", func() bool { return !b.alive() })
	if b.stats.Compared < 50 || b.stats.Corrected > 0 || lowest > -300 {
		t.Errorf("it was drawn down to %g, with %+v", lowest, b.stats)
	}
}

func TestFallOfATileIsForeseen(t *testing.T) {
	b := newBrawl(t, 2, 2, 0)
	b.awaitRound()
	outerRing := ecs.Point{X: 800, Y: 440}
	b.onFrame = func() { b.runTowards(outerRing) }
	b.runUntil("the outer ring", func() bool { return b.me.at().Distance(outerRing) < 15 })
	b.onFrame = nil
	b.send(wire.Request{Kind: wire.KindSteer})
	b.run(15_000)

	before := b.stats.Corrected
	b.runUntil("the fall", func() bool { return b.me.Height < 0 })
	if confirmed := heightOf(b.Rider(b.Me)); confirmed != 0 {
		t.Errorf("the server had it at %g first", confirmed)
	}
	b.run(500)
	if b.stats.Corrected != before {
		t.Errorf("the fall took %d corrections", b.stats.Corrected-before)
	}
}

func TestMovesOnFootShowOnTheNextFrame(t *testing.T) {
	for button, power := range map[ecs.Action]string{ecs.Jump: "leapReady", ecs.Dash: "rushUntil", ecs.Fire: "jabUntil", ecs.Heavy: "smashUntil"} {
		b := newBrawl(t, uint64(button), 2, 0)
		b.awaitRound()
		before := b.me
		b.send(wire.Request{Kind: wire.KindAction, Action: button})
		b.nextFrameDrawn()
		if b.me.Powers.Tick(power) == 0 || (b.me.Height > 0) != (button == ecs.Jump) || (b.me.at() != before.at()) != (button == ecs.Dash) {
			t.Errorf("%s was drawn as %+v with %v", ecs.ActionNames[button], b.me, b.me.Powers)
		}
		b.run(1000)
		if b.stats.Corrected > 0 {
			t.Errorf("%s took %d corrections", ecs.ActionNames[button], b.stats.Corrected)
		}
	}
}

func TestRivalsJumpIsDrawnWithItsPowersEvenOutOfFocus(t *testing.T) {
	b := newBrawl(t, 1, 2, 0)
	b.awaitRound()
	b.Focus(ecs.Point{X: -900, Y: -900}, ecs.Point{X: -800, Y: -800})
	b.room.Receive(rivalConn(0), wire.Request{Kind: wire.KindAction, Action: ecs.Jump})
	var highest, last float32
	falling := false
	b.onFrame = func() {
		for _, pose := range b.poses {
			if pose.ID == b.Me {
				continue
			}
			if pose.Height < 0 || len(pose.Laid) > 0 || pose.Height-last > 15 {
				t.Fatalf("after a height of %g it was drawn as %+v", last, pose)
			}
			last = pose.Height
			highest = max(highest, last)
			// The server's latest word is that it still rises.
			confirmed := b.Rider(pose.ID).Powers.Get(systems.VelocityUpPower).Number
			falling = falling || confirmed > 0 && pose.Powers.Get(systems.VelocityUpPower).Number < 0
		}
	}
	b.run(1500)
	if highest < 70 || highest > 85 || last != 0 || !falling {
		t.Errorf("it went up to %g and ended at %g; its fall was foreseen: %v", highest, last, falling)
	}
}

func TestLaunchIsDrawnAsABlowAndTheRunAfterItIsForeseen(t *testing.T) {
	b := newBrawl(t, 1, 2, 0)
	b.awaitRound()
	rival := b.Rider(b.rivalID(0))
	b.onFrame = func() { b.runTowards(rival.Open.B) }
	b.runUntil("the meeting", func() bool { return b.me.at().Distance(rival.Open.B) < 85 })
	b.onFrame = nil
	b.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: b.me.heading()}})
	b.run(600)
	b.room.Receive(rivalConn(0), wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: towards(rival.Open.B, b.me.at())}})
	b.room.Receive(rivalConn(0), wire.Request{Kind: wire.KindAction, Action: ecs.Heavy})

	var steps []float64
	last := b.me.at()
	b.onFrame = func() {
		if step := last.Distance(b.me.at()); step > 0.1 {
			steps = append(steps, step)
		}
		last = b.me.at()
	}
	b.runUntil("the flight", func() bool { return len(steps) == 2 })
	corrected := b.stats.Corrected
	b.runTowards(rival.Open.B)
	b.runUntil("the catching up", func() bool { return len(steps) == 16 })
	// The launch is 8.7 units a tick, and was some 90 units under way when the news came.
	if steps[0] < 15 || steps[0] > 35 || steps[15] > 10 || b.drawn[b.Me].offset.Distance(ecs.Point{}) > 10 {
		t.Errorf("it was drawn in steps of %.1f", steps)
	}

	if b.stats.Corrected == corrected {
		t.Error("the launch was no correction")
	}
	corrected = b.stats.Corrected
	b.run(700)
	if b.stats.Corrected != corrected || b.me.Powers.Get("throttle").Number != ecs.FullThrottle {
		t.Errorf("running on took %d corrections, and has %v", b.stats.Corrected-corrected, b.me.Powers)
	}
}

func TestRiderOnFootByARuleThatClientsLackGoesOnByItsVelocity(t *testing.T) {
	rules := rulesOf(ecs.Classic())
	rules.Catalog.OnFoot = true
	walker := wire.Full{Brief: wire.Brief{ID: "a", X: 500, Y: 500, State: wire.Alive}, OpenX: 500, OpenY: 500}
	walker.Powers = wire.Powers{{Name: "height", Number: 320}, {Name: "velocityUp", Number: -32}, {Name: "velocityY", Number: 64}}
	p := New(nil)
	p.Take([]wire.Message{&wire.Settings{Rules: rules}, &wire.Spawn{Tick: 2, Player: walker}}, nil, 0)
	if pose := p.Poses(6.5)[0]; pose.at() != (ecs.Point{X: 500, Y: 509}) || pose.Height != 5.5 {
		t.Errorf("it is drawn as %+v", pose)
	}
	if pose := p.Poses(20)[0]; pose.Height != 0 {
		t.Errorf("it has not landed: %+v", pose)
	}
}
