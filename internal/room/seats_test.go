package room

import (
	"testing"
	"time"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/lobby"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

func TestSeatsAndPlacesToWatchFromAreSeparate(t *testing.T) {
	tb := newTable(t, func(c *Config) { c.Settings.MaxPlayers, c.Settings.Bots = 2, 3 })
	for range lobby.MaxSpectators {
		tb.enter(wire.Request{Spectate: true})
	}
	leaver, _ := tb.join("a"), tb.join("b")
	if tb.Join(tb.connect().conn, wire.Request{}) == nil || tb.Join(tb.connect().conn, wire.Request{Spectate: true}) == nil {
		t.Error("a full room took one more")
	}
	leaver.do(wire.KindLogout)
	tb.join("c").await(wire.TypeUpdate)
	if s := tb.clients[0].do(wire.KindRespawn).aim(0, 0).await(wire.TypeUpdate); s.me() != nil || s.log[0].Player.State != wire.Watching {
		t.Errorf("a spectator logged in as %+v, with rider %+v", s.log[0], s.me())
	}
}

func TestOneBotLeavesForEachFurtherPerson(t *testing.T) {
	tb := newTable(t, func(c *Config) { roomy(c); c.Settings.Bots = 3 })
	watcher := tb.watch()
	var people []*client
	for _, want := range []int{3, 2, 1, 0, 0} {
		people = append(people, tb.join("p"))
		if got := watcher.await(wire.TypeUpdate).bots(); got != want {
			t.Errorf("%d bots with %d people, want %d", got, len(people), want)
		}
	}
	for _, c := range people[1:] {
		c.do(wire.KindLogout)
	}
	tb.run(4)
	if watcher.bots() != 3 {
		t.Errorf("%d bots came back", watcher.bots())
	}
}

func TestDroppedRiderGoesStraightAndKeepsItsSeatForTenSeconds(t *testing.T) {
	tb := newTable(t, roomy)
	watcher, c := tb.watch(), tb.join("a")
	rider := c.aim(c.rider().Heading+20000, 100).rider()
	tb.run(2)
	heading := rider.Heading
	tb.Drop(c.conn, tb.now)
	tb.run(598)
	if watcher.riders[c.id] == nil || rider.Heading != heading {
		t.Fatalf("just before 10 s: %+v, heading %d after %d", watcher.riders[c.id], rider.Heading, heading)
	}
	tb.run(8)
	if watcher.riders[c.id] != nil || tb.Resume(tb.connect().conn, wire.Request{Token: c.token}) {
		t.Error("the seat outlasted 10 s")
	}
}

func TestEmptyRoomStandsStillButItsSeatsExpire(t *testing.T) {
	tb := newTable(t, func(c *Config) { c.Settings.Bots = 3 })
	tb.Drop(tb.join("a").conn, tb.now)
	before := tb.world().Hash()
	tb.run(100)
	if tb.world().Hash() != before || tb.Abandoned(tb.now) {
		t.Error("it simulated, or gave up the seat early")
	}
	tb.Tick(tb.now.Add(10 * time.Second))
	if !tb.Abandoned(tb.now) {
		t.Error("the seat did not expire")
	}
}

func TestTokenResumesInAFullRoomWithoutRespawningAndReplacesTheOlderConnection(t *testing.T) {
	tb := newTable(t, func(c *Config) { c.Settings.MaxPlayers, c.Settings.Bots = 1, 1 })
	old := tb.join("a")
	for old.me().State == wire.Alive {
		tb.run(2)
	}
	again := tb.connect()
	if tb.Resume(again.conn, wire.Request{Token: ""}) || tb.Resume(again.conn, wire.Request{Token: "guess"}) || !tb.Resume(again.conn, wire.Request{Token: old.token}) {
		t.Fatal("the wrong token worked, or the right one did not")
	}
	// The older connection's last acts must not touch the seat.
	old.do(wire.KindLogout)
	tb.Drop(old.conn, tb.now)
	tb.run(700)
	if !old.closed || old.last(wire.TypeError).Code != wire.Replaced {
		t.Errorf("the older connection: closed %v", old.closed)
	}
	if again.id != old.id || again.me().State != wire.Dead || again.me().Score != old.me().Score {
		t.Errorf("resumed as %+v, was %+v", again.me(), old.me())
	}
}

func TestIdlePlayerLosesItsRiderAfterAMinuteAndRespawnBringsItBack(t *testing.T) {
	tb := newTable(t, nil)
	c := tb.join("a").await(wire.TypeDead)
	death := c.last(wire.TypeDead)
	c.do(wire.KindPing).await(wire.TypeError).await(wire.TypeUpdate)
	if waited := tb.world().Tick - death.Tick; c.last(wire.TypeError).Code != wire.Idle || waited < 3600 || waited > 3604 || c.me() != nil {
		t.Fatalf("after %d ticks: %+v, rider %+v", waited, c.last(wire.TypeError), c.me())
	}
	again := tb.connect()
	tb.Resume(again.conn, wire.Request{Token: c.token})
	if again.await(wire.TypeError).log[0].Player.State != wire.Watching {
		t.Errorf("resumed as %+v", again.log[0])
	}
	if me := again.do(wire.KindRespawn).await(wire.TypeSpawn).me(); me.State != wire.Alive || me.Best != death.Player.Score {
		t.Errorf("back as %+v, after a score of %d", me, death.Player.Score)
	}
}

func TestStampedInputAppliesOnItsTick(t *testing.T) {
	for lead, c := range map[int64]struct{ applies, early int64 }{-5: {1, -6}, 1: {1, 0}, 12: {12, 11}, 30: {30, 29}, 500: {30, 499}} {
		tb := newTable(t, roomy)
		p := tb.join("a")
		tb.run(10)
		start, aim := tb.world().Tick, p.rider().Heading+100
		p.send(wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim}, Stamped: true, Tick: start + lead})
		pong := p.send(wire.Request{Kind: wire.KindPing, Time: 1.5}).last(wire.TypePong)
		for p.rider().Heading != aim && tb.world().Tick < start+99 {
			tb.run(1)
		}
		if tb.world().Tick-start != c.applies || *pong.Early != c.early || pong.Time != 1.5 || pong.Tick != start {
			t.Errorf("lead %d: applied after %d; early %d in %+v", lead, tb.world().Tick-start, *pong.Early, pong)
		}
		if p.do(wire.KindPing).last(wire.TypePong).Early != nil {
			t.Error("a second pong repeats the earliness")
		}
	}
}

func TestInputOfAPlayerWhoLeftNeverSteersTheNextInItsSlot(t *testing.T) {
	tb := newTable(t, roomy)
	tb.watch()
	tb.join("a").send(wire.Request{Kind: wire.KindSteer, Stamped: true, Tick: 1000}).do(wire.KindLogout)
	next := tb.join("b")
	tb.run(40)
	if len(next.me().Walls) > 0 {
		t.Error("it turned by itself")
	}
}

// BenchmarkExpiry is the tick on which a fifth of a large arena's seats run out.
func BenchmarkExpiry(b *testing.B) {
	expire := func(people int) time.Duration {
		settings := setup.Default(builtin.Modes())
		settings.Mode, settings.ArenaSize, settings.MaxPlayers = "snake", 64_000, people
		r := New(Config{Settings: settings, NewID: serialIDs(), NewToken: serialIDs()})
		now := time.Unix(1e9, 0)
		for conn := range ConnID(people) {
			r.Join(conn, wire.Request{})
		}
		for range ecs.TicksPerUpdate {
			r.game.Step()
		}
		for conn := range ConnID(people / 5) {
			r.Drop(conn, now)
		}

		began := time.Now()
		r.lobby.Age(now.Add(time.Minute))
		r.game.Step()
		took := time.Since(began)
		if r.world().RiderCount() != people-people/5 {
			b.Fatalf("%d riders are left", r.world().RiderCount())
		}
		return took
	}
	few, many := time.Hour, time.Hour
	for b.Loop() {
		few = min(few, expire(1000))
		many = min(many, expire(5000))
	}
	b.ReportMetric(float64(many), "ns/op")
	b.ReportMetric(float64(many)/float64(few), "5000/1000")
}
