package relaytest

import (
	"fmt"
	"testing"

	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// endless is a game that no crash ends.
const endless = `{"mode":"snake","bots":2}`

// The kinds of parcel, as docs/protocol-relay.md has them.
const claimKind, stateKind = 0, 1

func kindOf(parcel []byte) byte { return parcel[1] & 0x7f }

func dropsStates(parcel []byte) []byte {
	if kindOf(parcel) == stateKind {
		return nil
	}
	return parcel
}

// recoveryTicks corrupts one of four clients, and returns how long it is out of step.
func recoveryTicks(t *testing.T, mode string, victim, wait int) int {
	p := newParty(t, uint64(wait), fmt.Sprintf(`{"mode":%q,"bots":3,"botLevel":"hard"}`, mode))
	clients := p.gather(4, 250)
	if builtin.Modes().Find(mode).InRounds() {
		p.start()
	}
	p.run(wait)
	snapshots := map[*client]int{}
	for _, c := range clients {
		c.drive = wander
		snapshots[c] = c.snapshots
	}

	faulty := clients[victim]
	faulty.isFaulty = true
	faulty.Corrupt()
	ticks := p.until("it has a new state", 5*second, func() bool { return faulty.snapshots > snapshots[faulty] })
	faulty.isFaulty = false
	p.run(3 * second)

	if !faulty.isInStep() || p.divergent > 0 {
		t.Errorf("in %s, the client is not back in step: %d hashes differ", mode, p.divergent)
	}
	for _, c := range clients {
		if extra := c.snapshots - snapshots[c]; c != faulty && extra != 0 || c == faulty && extra != 1 {
			t.Errorf("in %s, %s had %d snapshots", mode, c.login.Name, extra)
		}
	}
	return ticks
}

func TestCorruptedClientAmongFourIsBackWithinThreeSecondsAndHarmsNobody(t *testing.T) {
	worst := 0
	for i, mode := range builtin.Modes() {
		for victim := range 4 {
			worst = max(worst, recoveryTicks(t, mode.Name, victim, 2*second+15*victim+3*i))
		}
	}
	t.Logf("the slowest recovery at 250 ms took %.2f s", float64(worst)/second)
	if worst > 3*second {
		t.Errorf("a recovery took %d ticks", worst)
	}
}

func TestInATieTheLongestSeatedHasTheState(t *testing.T) {
	p := newParty(t, 1, endless)
	clients := p.gather(2, 40)
	p.run(2 * second)
	before := clients[1].restores()
	clients[0].isFaulty = true
	clients[1].isFaulty = true

	clients[0].Corrupt()
	p.run(4 * second)
	own, other := clients[0].Stats().Relay, clients[1].Stats().Relay
	if own.Restores != 0 || other.Restores != before+1 || own.Hash != other.Hash {
		t.Errorf("the first has %+v, and the second %+v", own, other)
	}
}

func TestSpectatorsCannotOutvoteAPlayer(t *testing.T) {
	p := newParty(t, 1, endless)
	player := p.gather(1, 40)[0]
	for range 3 {
		p.join(40, wire.Request{Spectate: true})
	}
	p.run(3 * second)
	for _, c := range p.clients[1:] {
		c.isFaulty = true
		c.Corrupt()
	}
	p.run(4 * second)
	for _, c := range p.clients[1:] {
		if !c.isInStep() || player.restores() != 0 {
			t.Errorf("%s has %+v, and the player %+v", c.login.Name, c.Stats().Relay, player.Stats().Relay)
		}
	}
}

func TestNextIsAskedWhenADonorStallsOrSendsAnotherState(t *testing.T) {
	forges := func(parcel []byte) []byte {
		if kindOf(parcel) == stateKind {
			parcel[len(parcel)-1]++
		}
		return parcel
	}
	for name, tamper := range map[string]func([]byte) []byte{"stalls": dropsStates, "forges": forges} {
		p := newParty(t, 1, endless)
		clients := p.gather(2, 40)
		p.run(2 * second)
		clients[0].tamper = tamper

		joiner := p.join(40, wire.Request{})
		p.until("the joiner is in, though the first "+name, 2*second, func() bool { return joiner.room != nil })
		p.run(2 * second)
		if !joiner.isInStep() || joiner.restores() != 1 {
			t.Errorf("when the first %s, the joiner has %+v", name, joiner.Stats().Relay)
		}
	}
}

func TestJoinerWhomNobodyHelpsWaitsAndDisturbsNobody(t *testing.T) {
	p := newParty(t, 1, endless)
	player := p.gather(1, 40)[0]
	player.tamper = dropsStates
	joiner := p.join(40, wire.Request{})
	p.run(20 * second)
	if joiner.room != nil || player.snapshots != 1 {
		t.Fatalf("the joiner has the room %v, and the player has had %d snapshots", joiner.room, player.snapshots)
	}
	player.tamper = nil
	p.until("the joiner is in", 3*second, func() bool { return joiner.room != nil })
}

func TestClientThatAlwaysDiffersGetsTheStateEverMoreRarely(t *testing.T) {
	p := newParty(t, 1, endless)
	liar := p.gather(3, 40)[2]
	liar.tamper = func(parcel []byte) []byte {
		if kindOf(parcel) == claimKind {
			parcel[len(parcel)-1]++
		}
		return parcel
	}
	p.run(60 * second)
	if got := liar.restores(); got < 4 || got > 8 {
		t.Errorf("it got the state %d times in a minute", got)
	}
}

func TestFrozenTabHoldsNobodyUpAndWakesToTheState(t *testing.T) {
	p := newParty(t, 1, `{"mode":"party","bots":3,"botLevel":"hard","rounds":9}`)
	clients := p.gather(2, 40)
	p.start()
	frozen, awake := clients[0], clients[1]
	frozen.isFrozen = true

	for range 30 * second {
		p.tick()
		if behind := p.ticks - awake.Tick; behind > 4 {
			t.Fatalf("the other client is %d ticks behind", behind)
		}
	}
	if backlog := len(frozen.down.frames); backlog > 12*second/2 {
		t.Errorf("%d frames wait for the frozen tab", backlog)
	}
	if recorded, shown := p.room.Members(), awake.room.Members; !awake.member(frozen.Me).Autopilot || recorded[2].Points == 0 && recorded[3].Points == 0 {
		t.Errorf("the server has %+v, and the other client %+v", recorded, shown)
	}

	frozen.isFrozen = false
	p.run(2 * second)
	if !frozen.isInStep() || frozen.restores() != 1 || awake.restores() != 0 || awake.member(frozen.Me).Autopilot {
		t.Errorf("the tab has %+v, and the other %+v", frozen.Stats().Relay, awake.Stats().Relay)
	}
}

func TestBotRidesForSomebodyWhoReconnectsUntilTheyHaveTheState(t *testing.T) {
	p := newParty(t, 1, `{"mode":"party","bots":2}`)
	clients := p.gather(2, 200)
	p.start()
	stayed, back := clients[0], clients[1]
	id := back.Me
	back.drop()
	p.run(second / 2)

	back.connect()
	p.until("it is back", 2*second, func() bool {
		if back.room == nil && !stayed.member(id).Autopilot {
			t.Fatal("nobody rides for a player who cannot see yet")
		}
		return back.room != nil
	})
	p.run(second / 4)
	if back.Me != id || stayed.member(id).Autopilot {
		t.Errorf("%s came back as %+v", id, stayed.member(back.Me))
	}
}

func TestRoundIsPlayedAgainWithItsScoresWhenNobodyHasTheState(t *testing.T) {
	dropAll := func(p *party) {
		for _, c := range p.clients {
			c.drop()
		}
		p.run(second)
	}
	for name, lose := range map[string]func(*party){"everybody drops": dropAll, "the server restarts": (*party).restart} {
		p := newParty(t, 1, `{"mode":"party","bots":2,"botLevel":"hard"}`)
		clients := p.gather(2, 80)
		host := clients[0]
		p.start()
		p.until("the second round is on", 120*second, func() bool { return host.room.Round == 2 && host.room.Phase == wire.PhaseRound })
		before := fmt.Sprint(scoresOf(host.room))

		lose(p)
		for _, c := range clients {
			c.connect()
		}
		p.until("the pause says why", second, func() bool { return host.room != nil && host.room.Again })
		p.until("a countdown starts", 5*second, func() bool { return host.room.Phase == wire.PhaseCountdown && !host.room.Again })
		if after := fmt.Sprint(scoresOf(host.room)); host.room.Round != 2 || after != before {
			t.Errorf("after %s, round %d starts with %s, and not with %s", name, host.room.Round, after, before)
		}
		p.until("the match ends", 600*second, func() bool { return host.room.Phase == wire.PhaseMatchOver })
		p.run(second)
		if p.divergent > 0 || p.worlds > 0 || len(p.room.Standings()) != 4 {
			t.Errorf("after %s: %d divergent hashes, %d worlds, the standings %v", name, p.divergent, p.worlds, p.room.Standings())
		}
	}
}

func scoresOf(room *wire.Room) (scores []string) {
	for _, m := range room.Members {
		scores = append(scores, fmt.Sprint(m.Name, m.Wins, m.Kills, m.Points))
	}
	return scores
}

func TestJoinerAgreesAboutSomebodyWhoLeftTwiceInOneRound(t *testing.T) {
	p := newParty(t, 1, `{"mode":"party","bots":2,"botLevel":"hard"}`)
	p.gather(1, 0)
	fickle := p.join(0, wire.Request{Hold: true})
	p.run(second)
	p.start()
	fickle.leave()
	fickle.connect()
	p.run(10)
	fickle.leave()

	joiner := p.gather(1, 0)[0]
	p.run(3 * second)
	if p.divergent > 0 || joiner.restores() != 1 {
		t.Errorf("%d hashes differ, and the joiner has %+v", p.divergent, joiner.Stats().Relay)
	}
}

func TestHashesShowWhoDiffers(t *testing.T) {
	p := newParty(t, 1, endless)
	clients := p.gather(3, 40)
	p.run(2 * second)
	clients[1].isFaulty = true
	clients[1].Corrupt()
	for range 4 {
		p.run(second)
		clients[0].send(wire.Request{Kind: wire.KindHashes})
	}
	p.run(second)

	var differed []string
	answers := notesOf[wire.Hashes](clients[0])
	for _, hashes := range answers {
		for _, player := range hashes.Players {
			if player.Hash != hashes.Agreed && len(differed) == 0 {
				differed = append(differed, player.Name)
			}
		}
	}
	last := answers[len(answers)-1]
	if fmt.Sprint(differed) != "[P1]" || last.Agreed != p.hashes[last.Tick] || last.Players[1].Hash != last.Agreed {
		t.Errorf("%v differed, and the last answer is %+v", differed, last)
	}
}
