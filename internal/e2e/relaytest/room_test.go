package relaytest

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/internal/play/replay"
	"tronio/internal/relay"
	"tronio/internal/room"
	"tronio/internal/wire"
)

const oneRound = `{"mode":"party","bots":1,"botLevel":"expert","rounds":1}`

func (p *party) finishMatch() {
	p.t.Helper()
	p.until("the match ends", 120*second, func() bool { return len(p.eventsOf(room.MatchEnded)) > 0 })
	p.run(second)
}

func TestServerMakesAWorldOnlyWhileRelayIsOff(t *testing.T) {
	p := newParty(t, 1, oneRound)
	clients := p.gather(2, 40)
	host := clients[0]
	p.start()
	p.finishMatch()
	if p.worlds != 0 || p.room.Census().Walls != 0 {
		t.Fatalf("the server made %d worlds for a relay match", p.worlds)
	}

	for _, isOn := range []bool{false, true} {
		host.configure(wire.RoomChange{Relay: &isOn})
		p.run(second)
		worlds := p.worlds
		p.events = nil
		p.start()
		p.finishMatch()
		for _, c := range clients {
			if c.Relayed() != isOn || c.room.Relay != isOn || (p.worlds > worlds) == isOn || c.room.Result == nil {
				t.Errorf("with relay %v, %s has %+v after %d more worlds", isOn, c.login.Name, c.room, p.worlds-worlds)
			}
		}
	}
	if standings := host.room.Standings; len(standings) != 3 || standings[0].Matches != 3 {
		t.Errorf("the standings of three matches are %+v", standings)
	}
}

func TestClientThatCannotRunTheGameIsRefusedAndKeepsRelayOff(t *testing.T) {
	for simulation, code := range map[string]string{"": wire.NeedsSimulation, "another": wire.OtherBuild} {
		p := newParty(t, 1, oneRound)
		login := wire.Request{Name: "Old", Simulation: simulation}
		if refusal := p.room.Join(100, login); refusal == nil || refusal.Code != code {
			t.Errorf("the build %q got %+v", simulation, refusal)
		}

		host := p.gather(1, 0)[0]
		host.configure(wire.RoomChange{Relay: new(false)})
		p.run(10)
		if refusal := p.room.Join(100, login); refusal != nil {
			t.Fatal(refusal.Message)
		}
		host.configure(wire.RoomChange{Relay: new(true)})
		p.run(10)
		if errors := notesOf[wire.Error](host); p.room.Relayed() || len(errors) != 1 || !strings.Contains(errors[0].Message, "Old") {
			t.Errorf("with the build %q in the room, the host was told %+v", simulation, errors)
		}

		p.room.Receive(100, wire.Request{Kind: wire.KindSimulation, Simulation: build})
		host.configure(wire.RoomChange{Relay: new(true)})
		p.run(10)
		if !p.room.Relayed() {
			t.Error("relay stays off once every client has the build")
		}
	}
}

func TestRelayRoomIsNotListed(t *testing.T) {
	for settings, want := range map[string]bool{`{"public":true}`: false, `{"public":true,"relay":false}`: true} {
		p := newParty(t, 1, settings)
		p.gather(1, 0)
		if got := p.room.Listing().Listed; got != want {
			t.Errorf("with %s, listed is %v", settings, got)
		}
	}
}

// editsOutcomes replaces some text in each outcome that a client reports.
func editsOutcomes(pairs ...string) func([]byte) []byte {
	return func(parcel []byte) []byte {
		head, outcome, hasOne := bytes.Cut(parcel, []byte(`{"scores"`))
		if kindOf(parcel) != claimKind || !hasOne {
			return parcel
		}
		return slices.Concat(head, []byte(`{"scores"`+strings.NewReplacer(pairs...).Replace(string(outcome))))
	}
}

func TestResultGoesByMajorityAndReachesStandingsAndObserver(t *testing.T) {
	p := newParty(t, 1, oneRound)
	clients := p.gather(3, 100)
	liar, honest := clients[0], clients[1]
	liar.up.delay = 0
	liar.tamper = editsOutcomes(`"wins":0`, `"wins":7`, `"Wins":0`, `"Wins":7`)
	p.start()
	p.finishMatch()

	result := p.eventsOf(room.MatchEnded)[0].Result
	checkResult(t, p, honest)
	if winner := result.Players[0]; !winner.Bot || winner.Wins != 1 || result.Players[1].Wins != 0 || honest.room.Standings[0].ID != winner.ID {
		t.Errorf("the result is %+v, and the standings %+v", result, honest.room.Standings)
	}
	finished := p.eventsOf(room.Finished)
	if len(finished) != 3 || finished[0].Round != 1 || finished[0].Won || finished[0].Points == 0 {
		t.Errorf("three people crashed, and the observer has %+v", finished)
	}
}

func TestLoneClientCannotPutItsOwnTextInAResult(t *testing.T) {
	p := newParty(t, 1, oneRound)
	p.gather(1, 0)[0].tamper = editsOutcomes(`"name":"P0"`, `"name":"\u001b[2J"`, `"mode":"party"`, `"mode":"<b>"`, `"color":"#`, `"color":"url(`)
	p.start()
	p.finishMatch()
	text, _ := json.Marshal(p.room.Listing().Result)
	if got := string(text); !strings.Contains(got, `"name":"P0"`) || !strings.Contains(got, `"mode":"party"`) || strings.Contains(got, "url(") {
		t.Errorf("the result is %s", got)
	}
}

func TestEventReachesEverybodyOnceAndPlayersOnOneTick(t *testing.T) {
	p := newParty(t, 1, endless)
	near, far := p.gather(1, 20)[0], p.gather(1, 250)[0]
	p.run(2 * second)
	joiner := p.join(100, wire.Request{})
	sent := 0
	for tick := range 2 * second {
		if tick < second && tick%4 == 0 {
			p.room.Announce(&wire.Event{Type: wire.TypeEvent, Name: "bell", Data: json.RawMessage("1")})
			sent++
		}
		p.tick()
	}
	if len(near.eventTicks) != sent || !slices.Equal(near.eventTicks, far.eventTicks) || len(joiner.eventTicks) != sent {
		t.Errorf("of %d events, the players have %v and %v, and the joiner %v", sent, near.eventTicks, far.eventTicks, joiner.eventTicks)
	}
}

func TestServerEndsAMatchThroughTheStream(t *testing.T) {
	p := newParty(t, 1, `{"mode":"party","bots":2}`)
	host := p.gather(1, 100)[0]
	p.start()
	p.room.EndMatch()
	p.until("the observer is told", second, func() bool { return len(p.eventsOf(room.MatchEnded)) == 1 })
	checkResult(t, p, host)
	if ending := host.room.Result.Ending; ending != wire.EndedByServer {
		t.Errorf("the ending is %q", ending)
	}
}

func TestMatchThatTheServerEndsWhileNobodyIsThereHasEndedOnTheirReturn(t *testing.T) {
	p := newParty(t, 1, `{"mode":"party","bots":2}`)
	host := p.gather(1, 100)[0]
	p.start()
	host.drop()
	p.room.EndMatch()
	p.run(second)
	host.connect()
	p.until("the observer is told", second, func() bool { return len(p.eventsOf(room.MatchEnded)) == 1 })
	checkResult(t, p, host)
}

func TestServerGivesEachInputItsTickAndOnlyToItsOwnRider(t *testing.T) {
	p := newParty(t, 1, `{"mode":"party","arenaSize":4000}`)
	clients := p.gather(2, 0)
	spectator := p.join(0, wire.Request{Spectate: true})
	p.start()
	p.until("an update ends", 2, p.room.BetweenUpdates)
	own, other := clients[0], clients[1]
	heading := func(c *client) ecs.Heading { return own.Rider(c.Me).Heading() }
	othersHeading := heading(other)

	// The first is for a tick that is final, and the second for one a minute away.
	for _, test := range []struct{ ahead, want int64 }{{-50, 2}, {60 * second, 30}, {10, 10}} {
		aim := relay.RoundAim(heading(own) + 500)
		turn := wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim}, Stamped: true, Tick: own.Tick + test.ahead}
		p.room.Receive(own.conn, turn)
		p.room.Receive(spectator.conn, turn)
		turn.Seat = 1
		p.room.Receive(own.conn, turn)
		if got := p.until("it turns", second, func() bool { return heading(own) == aim }); int64(got) != test.want {
			t.Errorf("an input for %d ticks ahead showed after %d, and not %d", test.ahead, got, test.want)
		}
	}
	if heading(other) != othersHeading {
		t.Error("another rider has turned")
	}
}

func TestFloodOfInputsMakesNoLargerUpdate(t *testing.T) {
	p := newParty(t, 1, endless)
	clients := p.gather(2, 0)
	p.run(2 * second)
	before := clients[1].bytes
	for range second {
		for i := range 100 {
			p.room.Receive(clients[0].conn, wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: ecs.Heading(i)}})
			p.room.Receive(clients[0].conn, wire.Request{Kind: wire.KindAction, Action: ecs.Jump})
		}
		p.tick()
	}
	if got := clients[1].bytes - before; got > 600 {
		t.Errorf("12,000 inputs took %d bytes", got)
	}
}

// This is the most that mice can cause: all eight move on every tick, dead or alive.
func TestEightPeopleWhoSteerWithMiceTakeUnderAKilobyteASecond(t *testing.T) {
	p := newParty(t, 1, `{"mode":"party","rounds":9}`)
	clients := p.gather(8, 60)
	for _, c := range clients {
		c.drive = func(c *client) { c.steer(c.aim + ecs.Heading(p.random.IntN(4000)-2000)) }
	}
	p.start()
	const seconds = 60
	before := clients[0].bytes
	p.run(seconds * second)
	rate := (clients[0].bytes - before) / seconds
	t.Logf("%d bytes a second, over %d rounds", rate, clients[0].room.Round)
	if rate > 1000 || rate < 400 {
		t.Errorf("a client gets %d bytes a second", rate)
	}
}

func TestCrowdOfBotsTakesSmallReportsThatKeepTheServersScoresRight(t *testing.T) {
	p := newParty(t, 1, `{"mode":"classic","maxPlayers":32,"bots":28,"botLevel":"easy"}`)
	c := p.gather(1, 0)[0]
	c.drive = wander
	const seconds = 30
	p.run(seconds * second)
	p.until("a check is answered", second, func() bool { return c.hashTick == c.Tick })
	shown := c.room.Members
	p.run(4)

	kills := 0
	for i, recorded := range p.room.Members() {
		kills += int(recorded.Kills)
		if recorded.Kills != shown[i].Kills {
			t.Errorf("the server has %+v, and the client %+v", recorded, shown[i])
		}
	}
	t.Logf("%d bytes a second, with %d kills", c.sentBytes/seconds, kills)
	if kills < 20 || c.sentBytes > 3000*seconds {
		t.Errorf("%d kills took %d bytes", kills, c.sentBytes)
	}
}

func TestReplayOfARelayMatchHasItsDeathsAndItsWinner(t *testing.T) {
	p := newParty(t, 1, `{"mode":"party","bots":3,"rounds":2}`)
	c := p.join(100, wire.Request{})
	recorder := replay.NewRecorder()
	recorder.Share(c.Replica, func() int64 { return p.time().UnixMilli() })
	p.gather(2, 100)
	c.drive = wander
	p.start()
	p.run(2 * second)
	c.send(wire.Request{Kind: wire.KindResync})
	p.finishMatch()

	var file []byte
	for _, piece := range recorder.Take() {
		file = append(file, piece.Bytes...)
	}
	player, err := replay.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	var deaths int
	var result *wire.Result
	for messages, more := player.Next(); more; messages, more = player.Next() {
		for _, message := range messages {
			switch m := message.(type) {
			case *wire.Death:
				deaths++
			case *wire.Room:
				result = m.Result
			}
		}
	}
	if deaths != len(c.deaths) || result == nil || result.WinnerID != c.room.Result.WinnerID || c.restores() != 1 {
		t.Errorf("the replay has %d deaths of %d, and the result %+v, after %d restores", deaths, len(c.deaths), result, c.restores())
	}
}
