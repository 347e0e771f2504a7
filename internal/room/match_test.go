package room

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"tronio/ecs"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

func hosted(seats, bots int) func(*Config) {
	return func(c *Config) {
		c.Kind, c.Code, c.Settings = Hosted, "K7QXM", setup.Default(builtin.Modes())
		c.Settings.MaxPlayers, c.Settings.Bots, c.Settings.Rounds = seats, bots, 1
	}
}

func TestThirtyTwoSeatsPlayTheSameMatchFromOneSeed(t *testing.T) {
	t.Parallel()
	var hashes []uint64
	for range 2 {
		tb := newTable(t, hosted(32, 31))
		c := tb.join("a").do(wire.KindStart).await(wire.TypeSpawn)
		c.deaf = true // parsing every update would be most of this test's time
		for tb.phase() != wire.PhaseMatchOver && tb.world().Tick < 20_000 {
			tb.run(2)
		}
		c.deaf = false
		tb.Drained(c.conn)
		result, kills := c.await(wire.TypeUpdate).last(wire.TypeRoom), uint32(0)
		for _, m := range result.Members {
			kills += m.Kills
		}
		c.agrees()
		if len(c.riders) != 32 || result.WinnerID == "" || kills < 8 || kills > 31 {
			t.Fatalf("%d riders and %d kills, in %s with winner %q", len(c.riders), kills, result.Phase, result.WinnerID)
		}
		hashes = append(hashes, tb.world().Hash())
	}
	if hashes[0] != hashes[1] {
		t.Error("the matches differ")
	}
}

func TestUpdatesCarryTheEdgeOnlyOnceTheFloorGoes(t *testing.T) {
	tb := newTable(t, hosted(2, 1))
	c := tb.join("a").do(wire.KindStart)
	for tb.phase() != wire.PhaseRound {
		tb.run(2)
	}
	if edge := c.await(wire.TypeUpdate).last(wire.TypeUpdate).Edge; edge != nil {
		t.Errorf("at the start: %+v", edge)
	}
	tb.world().Match.Since -= 1200
	want := ecs.Edge{Warned: 100, FallsAt: tb.world().Match.Since + 1320}
	if edge := c.await(wire.TypeUpdate).last(wire.TypeUpdate).Edge; edge == nil || *edge != want {
		t.Errorf("after 20 s: %+v, want %+v", edge, want)
	}
}

func TestNewcomerSeesNothingOfAnAbandonedMatch(t *testing.T) {
	for ticks := range ecs.TicksPerUpdate {
		tb := newTable(t, hosted(4, 1))
		first := tb.join("a").do(wire.KindStart).await(wire.TypeSpawn)
		tb.run(ticks)
		first.do(wire.KindLogout)
		c := tb.join("b")
		if phase, spawns := c.all(wire.TypeRoom)[0].Phase, c.all(wire.TypeSpawn); phase != wire.PhaseLobby || len(spawns) > 0 {
			t.Errorf("left %d ticks after an update: the newcomer saw %s with %d riders", ticks, phase, len(spawns))
		}
	}
}

// Whatever people do and whenever they do it, every client's copy is right, the room
// is never long without a connected host, and what it says of itself holds together.
func TestRandomRequestsNeverBreakARoom(t *testing.T) {
	t.Parallel()
	phases := map[string]int{}
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 3))
		tb := newTable(t, func(c *Config) {
			hosted(4, 1)(c)
			c.Seed, c.Settings.Rounds, c.Settings.ArenaSize = seed, 2, int(seed%2*500)
		})
		unattended := 0 // This counts updates.
		for range 6000 {
			tb.meddle(random)
			tb.run(1)
			if tb.world().Tick%2 != 0 {
				continue
			}
			for _, v := range tb.logins() {
				c := tb.clients[v.conn]
				if !tb.feed.Live(v.conn) {
					continue
				}
				c.agrees()
				c.log = slices.DeleteFunc(c.log[max(0, len(c.log)-50):], func(m message) bool { return m.Type == wire.TypeUpdate })
			}
			host, _ := tb.lobby.Host()
			state := tb.feed.Room()
			seated := slices.ContainsFunc(tb.logins(), func(l *login) bool { return !l.guest.Spectator })
			if seated && (host == nil || state.HostID != host.ID) {
				t.Fatalf("seed %d tick %d: host %+v", seed, tb.world().Tick, host)
			}
			if host != nil && !host.Guest.Connected && seated {
				unattended++
			} else {
				unattended = 0
			}
			if unattended > 11*ecs.TickRate/ecs.TicksPerUpdate {
				t.Fatalf("seed %d tick %d: the host has been away for over 10 s", seed, tb.world().Tick)
			}
			if !tb.Active() {
				continue
			}
			phases[state.Phase]++
			if tb.lobby.People() > tb.lobby.Settings().MaxPlayers {
				t.Fatalf("seed %d tick %d: %d people in %d seats", seed, tb.world().Tick, tb.lobby.People(), tb.lobby.Settings().MaxPlayers)
			}
		}
	}
	for _, phase := range []string{wire.PhaseLobby, wire.PhaseCountdown, wire.PhaseRound, wire.PhaseRoundOver, wire.PhaseMatchOver} {
		if phases[phase] < 100 {
			t.Errorf("%s was hardly reached: %v", phase, phases)
		}
	}
}

// meddle does something now and then, and often several things on one tick.
func (tb *table) meddle(random *rand.Rand) {
	for odds := 25; random.IntN(odds) == 0; odds = 2 {
		if len(tb.logins()) == 0 || random.IntN(6) == 0 {
			tb.Join(tb.connect().conn, wire.Request{Spectate: random.IntN(9) == 0, Device: strconv.Itoa(random.IntN(200))})
			continue
		}
		c := tb.clients[tb.logins()[random.IntN(len(tb.logins()))].conn]
		switch roll := random.IntN(70); {
		case roll < 3:
			c.do(wire.KindLogout)
		case roll < 5:
			tb.Drop(c.conn, tb.now)
		case roll < 12:
			tb.Resume(tb.connect().conn, wire.Request{Token: tb.clients[random.IntN(len(tb.clients))].token})
		case roll < 14:
			c.do(wire.KindStop)
		case roll < 15:
			tb.EndMatch()
		case roll < 19 && len(tb.lobby.Players()) > 0:
			c.send(wire.Request{Kind: wire.KindKick, Target: tb.lobby.Players()[random.IntN(len(tb.lobby.Players()))].ID})
		case roll < 32:
			mode := []string{"classic", "party", "party", "party"}[random.IntN(4)]
			c.send(wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Mode: &mode, Bots: new(random.IntN(3)), MaxPlayers: new(2 + random.IntN(4))}})
			scoring := []string{wire.ByWins, wire.ByPoints}[random.IntN(2)]
			c.send(wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Teams: new(random.IntN(4)), Scoring: &scoring}})
		case roll < 45:
			c.do(wire.KindStart)
		case roll < 48:
			c.do(wire.KindSeat)
		case roll < 50:
			c.send(wire.Request{Kind: wire.KindLogout, Seat: 1})
		case roll < 53:
			c.send(wire.Request{Kind: wire.KindTeam, Team: 1 + random.IntN(2), Shuffles: roll == 50})
		case roll < 55:
			c.send(wire.Request{Kind: wire.KindGiveHost, Target: tb.clients[random.IntN(len(tb.clients))].id})
		default:
			c.send(wire.Request{Kind: wire.KindReady, Ready: true}).do(wire.KindRespawn).aim(ecs.Heading(random.Uint32()), 0)
		}
	}
}
