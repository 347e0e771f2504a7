package room

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
)

func TestClientHasTheServersWallsWheneverItJoinedAndWhateverItMissed(t *testing.T) {
	t.Parallel()
	checks := 0
	for seed := range uint64(6) {
		mode := []string{"classic", "snake"}[seed%2]
		random := rand.New(rand.NewPCG(seed, 0))
		tb := newTable(t, func(c *Config) { c.Seed, c.Settings.Mode, c.Settings.Bots, c.Settings.MaxPlayers = seed, mode, 5, 6 })
		here := []*client{tb.watch()}
		for range 1000 {
			c := here[random.IntN(len(here))]
			switch roll := random.IntN(100); {
			case roll < 8:
				if newcomer := tb.connect(); tb.Join(newcomer.conn, wire.Request{Spectate: roll == 0}) == nil {
					here = append(here, newcomer)
				}
			case roll < 12 && c != here[0]:
				c.do(wire.KindLogout)
			case roll < 14:
				if again := tb.connect(); tb.Resume(again.conn, wire.Request{Token: c.token}) {
					here = append(here, again)
				}
			case roll < 18:
				c.do(wire.KindResync)
			case roll < 22:
				c.deaf = true
			case roll < 50:
				c.deaf = false
				tb.Drained(c.conn)
			default:
				c.do(wire.KindRespawn).aim(ecs.Heading(random.Uint32()), 3000)
			}
			here = slices.DeleteFunc(here, func(c *client) bool { return tb.byConn[c.conn] == nil })
			tb.run(1)
			for _, c := range here {
				if n := len(c.log); n > 0 && c.log[n-1].Type == wire.TypeUpdate && c.log[n-1].Tick == tb.world().Tick {
					c.agrees()
					checks++
				}
			}
		}
	}
	if checks < 10_000 {
		t.Errorf("only %d copies were checked", checks)
	}
}

func TestClientHasTheServersWallsAndItemsThroughBotMatches(t *testing.T) {
	t.Parallel()
	holes, gaps := 0, 0
	for seed := range uint64(3) {
		tb := newTable(t, func(c *Config) { c.Kind, c.Seed, c.Settings.Mode, c.Settings.Bots = Quick, seed, "party", 7 })
		first := tb.join("a").do(wire.KindReady)
		late := tb.watch()
		for tick := range 6000 {
			if tick%97 == 0 {
				late.do(wire.KindLogout)
				late = tb.enter(wire.Request{Spectate: true})
			}
			tb.run(1)
			if tb.world().Tick%2 == 0 {
				first.agrees()
				late.agrees()
				for _, p := range first.last(wire.TypeUpdate).Players {
					holes += len(p.Removed)
					if p.OpenX != nil {
						gaps++
					}
				}
				first.log = nil
			}
		}
	}
	if holes < 20 || gaps < 20 {
		t.Errorf("%d removed walls and %d gaps prove little", holes, gaps)
	}
}

func TestActionsAreNeverMergedAndKeepTheirTick(t *testing.T) {
	tb := newTable(t, func(c *Config) { c.Kind, c.Settings.Mode, c.Settings.Bots = Hosted, "party", 1 })
	c := tb.join("a").do(wire.KindStart)
	tb.run(200)
	at := tb.world().Tick + 5
	c.send(wire.Request{Kind: wire.KindAction, Action: ecs.Jump, Stamped: true, Tick: at})
	c.send(wire.Request{Kind: wire.KindAction, Action: ecs.Dash, Stamped: true, Tick: at})
	tb.run(8)
	if c.me().Powers.Tick("jumpUntil") != at+18 || c.me().Powers.Tick("dashUntil") != at+30 {
		t.Errorf("asked for tick %d, and got %+v", at, c.me().Powers)
	}
}

func TestJoinerOnEitherTickGetsLoginSettingsAndEveryRiderInThatOrder(t *testing.T) {
	for offset := range 2 {
		tb := newTable(t, roomy)
		first := tb.join("first")
		tb.run(20 + offset)
		second := tb.join("second").await(wire.TypeUpdate)
		var types []string
		for _, m := range second.log {
			types = append(types, m.Type)
		}
		if !slices.Equal(types, []string{"login", "gameSettings", "gamePlayerSpawn", "gamePlayerSpawn", "gameUpdate"}) {
			t.Fatalf("messages: %v", types)
		}
		if login, other, own := second.log[0], second.log[2], second.log[3]; login.Player.State != wire.Alive || !other.Sync || own.Sync {
			t.Errorf("login %+v; sync %v for the other, %v for its own", login, other.Sync, own.Sync)
		}
		if told := first.last(wire.TypeSpawn); told.Player.ID != second.id || told.Sync || told.Token != "" {
			t.Errorf("the first was told %+v", told)
		}
	}
}

func TestOneUpdateServesEveryoneEverySecondTick(t *testing.T) {
	tb := newTable(t, roomy)
	c, _, _ := tb.join("a"), tb.join("b"), tb.watch()
	before, from := tb.updates, c.last(wire.TypeUpdate)
	tb.run(60)
	if to := c.last(wire.TypeUpdate); tb.updates-before != 30 || to.Tick-from.Tick != 60 || to.Time-from.Time != 1000 {
		t.Errorf("%d updates, from %v ms to %v", tb.updates-before, from.Time, to.Time)
	}
}

func TestResyncIsServedAtMostOnceASecond(t *testing.T) {
	tb := newTable(t, roomy)
	c := tb.watch()
	for range 150 {
		c.do(wire.KindResync)
		tb.run(1)
	}
	if n := len(c.all(wire.TypeSettings)) - 1; n != 3 {
		t.Errorf("%d resyncs in 2.5 s", n)
	}
}

func TestDeathComesBeforeTheUpdateThatShowsItAndNamesTheWall(t *testing.T) {
	tb := newTable(t, roomy)
	c := tb.join("a")
	tb.run(20)
	c.aim(c.rider().Heading+1<<15, 0).await(wire.TypeDead)
	death, update := c.log[len(c.log)-2], c.log[len(c.log)-1]
	if death.KillerID != c.id || death.Player.Brief != update.Players[0].Brief || c.log[len(c.log)-3].Players[0].State != wire.Alive {
		t.Errorf("death %+v, then %+v", death, update)
	}
	if gap := c.rider().Head().Distance(ecs.Point{X: death.ContactX, Y: death.ContactY}); gap >= 10 {
		t.Errorf("the contact is %g from the rider", gap)
	}
	if death := c.do(wire.KindRespawn).await(wire.TypeDead).last(wire.TypeDead); death.KillerID != "" {
		t.Errorf("the border has killerId %q", death.KillerID)
	}
}

func TestStallBeforeTheLoginIsAnsweredKeepsTheAnswer(t *testing.T) {
	tb := newTable(t, nil)
	c := tb.enter(wire.Request{})
	tb.Stall(c.conn)
	tb.Drained(c.conn)
	c.await(wire.TypeLogin).agrees()
}
