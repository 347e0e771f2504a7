package relaytest

import (
	"fmt"
	"testing"

	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// mishaps counts what a match was put through.
type mishaps struct{ joins, drops, restores, agreeing, divergent int }

// playRoughMatch plays one of a seed's mode, with links of up to 250 ms, in which people come, drop and go.
// Play with no rounds lasts for 20 seconds.
func playRoughMatch(t testing.TB, seed uint64, total *mishaps) {
	modes := builtin.Modes()
	mode := modes[seed%uint64(len(modes))]
	variant := seed / uint64(len(modes))
	p := newParty(t, seed, fmt.Sprintf(`{"mode":%q,"bots":%d,"botLevel":%q,"rounds":%d,"teams":%d}`,
		mode.Name, 1+variant%3, []string{"easy", "normal", "hard", "expert"}[variant%4], 1+variant%5/4, []int{0, 0, 2}[variant/2%3]))
	join := func() {
		c := p.join(250*p.random.Float64(), wire.Request{Hold: true, Spectate: len(p.clients) > 1 && p.random.IntN(4) == 0})
		c.drive = wander
		c.draws = len(p.clients) == 2
	}
	join()
	join()
	p.until("both are in", 5*second, func() bool { return p.clients[0].room != nil && p.clients[1].room != nil })
	p.start()

	isOver := func() bool { return len(p.eventsOf(room.MatchEnded)) > 0 }
	for ticks := 0; !isOver() && (mode.InRounds() || ticks < 20*second); ticks++ {
		if ticks > 10*60*second {
			t.Fatalf("the %s match of seed %d does not end", mode.Name, seed)
		}
		c := p.clients[p.random.IntN(len(p.clients))]
		switch chance := p.random.IntN(12 * second); {
		case chance < 2 && len(p.clients) < 5:
			join()
			total.joins++
		case chance < 4 && c.conn != 0 && c.room != nil && c != p.clients[0]:
			total.drops++
			total.restores += c.restores()
			if chance == 3 && len(p.clients) > 2 {
				c.leave()
			} else {
				c.drop()
			}
		case chance < 30 && c.conn == 0:
			c.connect()
		}
		p.tick()
	}

	p.run(2 * second)
	for _, c := range p.clients {
		if c.conn != 0 && c.room != nil {
			total.restores += c.restores()
			checkResult(t, p, c)
		}
	}
	if p.divergent > 0 || p.worlds > 0 {
		t.Errorf("the %s match of seed %d had %d divergent hashes, and the server made %d worlds", mode.Name, seed, p.divergent, p.worlds)
	}
	total.agreeing += p.agreeing
	total.divergent += p.divergent
}

// checkResult compares what a client shows at the end of a match with what the server has recorded.
func checkResult(t testing.TB, p *party, c *client) {
	for _, ended := range p.eventsOf(room.MatchEnded) {
		if shown, recorded := fmt.Sprint(c.room.Result), fmt.Sprint(ended.Result); shown != recorded || c.room.Phase != wire.PhaseMatchOver {
			t.Errorf("%s is in the phase %s with the result\n%s\nand the server has\n%s", c.login.Name, c.room.Phase, shown, recorded)
		}
	}
}

func TestNobodyDivergesInRoughMatchesOfEveryMode(t *testing.T) {
	var total mishaps
	for seed := range uint64(30) {
		playRoughMatch(t, seed, &total)
	}
	if total.joins < 20 || total.drops < 20 || total.restores < 40 || total.agreeing < 500 {
		t.Errorf("the matches were too calm to show much: %+v", total)
	}
}

func BenchmarkThousandRoughMatches(b *testing.B) {
	var total mishaps
	for b.Loop() {
		total = mishaps{}
		for seed := range uint64(1000) {
			playRoughMatch(b, seed, &total)
		}
	}
	b.ReportMetric(float64(total.divergent), "divergent")
	b.ReportMetric(float64(total.agreeing), "agreeing")
	b.ReportMetric(float64(total.joins), "joins")
	b.ReportMetric(float64(total.drops), "drops")
	b.ReportMetric(float64(total.restores), "restores")
}
