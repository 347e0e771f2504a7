package predict

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// unknownFor is the ticks after a hit or a push that a client at 150 ms may have drawn before it heard.
const unknownFor = 18

// corrections counts the updates that moved the own rider.
type corrections struct {
	// awayFromHits leaves out those that follow a hit on it, and awayFromRivals also those that follow a touch.
	awayFromHits, awayFromRivals tally
	// sizes are those of the corrections away from hits, in arena units.
	sizes []float64
}

func (c *corrections) measure(t testing.TB, seed uint64, people, seconds int) {
	b := newBrawl(t, seed, people, 0)
	b.play(everyButton, everyButton)
	var hitAt, touchedAt int64
	var meter float64
	var before Stats
	b.onFrame = func() {
		b.playOwn()
		if b.foreseesTouch() {
			touchedAt = b.future.sim.World.Tick
		}
	}
	b.onUpdate = func(update *wire.Update) {
		own := b.Rider(b.Me)
		if own == nil {
			return
		}
		if now := own.Powers.Get(systems.MeterPower).Number; now != meter {
			meter = now
			hitAt = update.Tick
		}
		if b.isTouched() {
			touchedAt = max(touchedAt, update.Tick)
		}

		corrected := b.stats.Corrected > before.Corrected
		if b.stats.Compared > before.Compared && update.Tick > hitAt+unknownFor {
			c.awayFromHits.add(corrected)
			if corrected {
				c.sizes = append(c.sizes, b.seats[0].shownOn(update.Tick).head.Distance(own.Open.B))
			}
			if update.Tick > touchedAt+unknownFor {
				c.awayFromRivals.add(corrected)
			}
		}
		before = b.stats
	}
	b.runMatches(seconds)
}

// isTouched reports whether a rival may have pushed the own rider in the latest update.
func (b *brawl) isTouched() bool {
	const oneStep = 10
	own := b.Rider(b.Me)
	for _, rider := range b.Riders {
		if rider != own && rider.Alive() && rider.Open.B.Distance(own.Open.B) < float64(2*b.Rules.PlayerSize+oneStep) {
			return true
		}
	}
	return false
}

// foreseesTouch reports whether a rival pushed the own rider in the latest frame's prediction.
func (b *brawl) foreseesTouch() bool {
	own := slices.Index(b.future.riders, b.Rider(b.Me))
	for slot := range b.future.riders {
		if own < 0 || slot == own {
			continue
		}
		for i, s := range b.future.paths[slot] {
			if s.head.Distance(b.future.paths[own][i].head) < float64(2*b.Rules.PlayerSize+1) {
				return true
			}
		}
	}
	return false
}

func TestUnderOnePercentOfOwnTicksOnFootAreCorrectedAwayFromRivals(t *testing.T) {
	t.Parallel()
	var c corrections
	for seed := range uint64(2) {
		c.measure(t, seed, 2, 60)
	}
	if c.awayFromRivals.of < 500 || c.awayFromRivals.percent() >= 1 {
		t.Errorf("%v were corrected", c.awayFromRivals)
	}
}

// swings counts the own rider's attacks on a rival who runs, jumps and dashes about.
type swings struct {
	// seen are those that connected on the attacker's screen, and unseen the others. Each holds if it counted.
	seen, unseen tally
}

func (s *swings) measure(t testing.TB, seed uint64, seconds int, saysBehind bool) {
	b := newBrawl(t, seed, 2, 0)
	b.noBehind = !saysBehind
	b.own.pounces = true
	b.play([]ecs.Action{ecs.Fire, ecs.Fire, ecs.Heavy}, dodges)

	// An attack is known by its first active tick.
	connected := map[int64]bool{}
	activeFor := map[int64]int64{}
	b.onFrame = func() {
		b.playOwn()
		if from, strike := b.activeStrike(); strike != nil {
			connected[from] = connected[from] || b.connects(strike.Reach)
			activeFor[from] = int64(strike.Active)
		}
	}
	swung := map[int64]bool{}
	var hits []int64
	b.onUpdate = func(update *wire.Update) {
		for _, effect := range update.Effects {
			switch effect.Kind {
			case "jab", "smash":
				swung[effect.Tick] = true
			case "hit", "bigHit":
				hits = append(hits, effect.Tick)
			}
		}
	}
	b.runMatches(seconds)

	for from, wasSeen := range connected {
		if !swung[from] && !swung[from+1] {
			continue // The round or the run ended first.
		}
		counted := slices.ContainsFunc(hits, func(tick int64) bool { return tick >= from && tick <= from+activeFor[from] })
		if wasSeen {
			s.seen.add(counted)
		} else {
			s.unseen.add(counted)
		}
	}
}

// activeStrike returns the own rider's attack if the latest frame shows it active, and the tick since which it is.
func (b *brawl) activeStrike() (from int64, strike *systems.StrikeEntry) {
	tick, _ := b.Ahead(b.now)
	for _, rule := range b.Rules.Catalog.Rules {
		move := rule.Move
		if move == nil || move.Strike == nil || b.me.Powers == nil {
			continue
		}
		start := float64(b.me.Powers.Tick(move.Until)) - move.Ticks + move.Strike.WindUp
		if tick >= start && tick < start+move.Strike.Active {
			return int64(start), move.Strike
		}
	}
	return 0, nil
}

// connects reports whether a rival is drawn within the own rider's swing: 65° to each side, and 1.4 m up or down.
func (b *brawl) connects(reach float64) bool {
	return slices.ContainsFunc(b.poses, func(rival Pose) bool {
		isInFront := towards(b.me.at(), rival.at()).Gap(b.me.heading()) < 65<<16/360
		isLevel := math.Abs(float64(rival.Height-b.me.Height)) < 56
		return rival.ID != b.Me && b.Rider(rival.ID).Alive() && isInFront && isLevel && b.me.at().Distance(rival.at()) <= reach
	})
}

func TestHitThatConnectsOnTheAttackersScreenCountsAt150ms(t *testing.T) {
	t.Parallel()
	var with, without swings
	for seed := range uint64(8) {
		with.measure(t, seed, 60, true)
		without.measure(t, seed, 30, false)
	}
	if with.seen.of < 50 || with.seen.percent() < 95 || without.seen.percent() > 85 || with.unseen.percent() > 20 {
		t.Errorf("%v counted, and %v without behind; of the misses, %v", with.seen, without.seen, with.unseen)
	}
}

// streamRate returns the bytes a second that one of eight gets on the binary codec, with pongs and
// framing: over whole matches, and over the updates in which all eight are in play.
func streamRate(t testing.TB, seed uint64, bots, seconds int) (usual, full float64) {
	b := newBrawl(t, 2*seed+1, 8-bots, bots)
	b.play(everyButton, everyButton)
	b.received = 0
	var before, fullBytes, fullUpdates int
	b.onUpdate = func(update *wire.Update) {
		if update.Tick >= b.ridesFrom && !slices.ContainsFunc(update.Players, func(m *wire.Moving) bool { return m.State != wire.Alive }) {
			fullBytes += b.received - before
			fullUpdates++
		}
		before = b.received
	}
	b.runMatches(seconds)
	if b.Rules.Binary != wire.BinaryVersion || fullUpdates < 100 {
		t.Fatalf("%d full updates in codec %d prove little", fullUpdates, b.Rules.Binary)
	}
	return float64(b.received) / float64(seconds), float64(fullBytes) / float64(fullUpdates) * ecs.TickRate / ecs.TicksPerUpdate
}

func TestBinaryStreamOfEightOnFootIsUnder3KBASecond(t *testing.T) {
	t.Parallel()
	for _, bots := range []int{0, 7} {
		if usual, full := streamRate(t, 1, bots, 20); max(usual, full) > 3000 {
			t.Errorf("with %d bots it is %.0f bytes a second, and %.0f while all are in play", bots, usual, full)
		}
	}
}

// The benchmarks take the figures that the tests above only bound, from minutes of play.
const minutes = 10

func BenchmarkOnFootCorrections(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(0, "ns/op")
		for _, people := range []int{2, 8} {
			var c corrections
			for seed := range uint64(minutes) {
				c.measure(b, seed, people, 60)
			}
			slices.Sort(c.sizes)
			b.ReportMetric(c.awayFromRivals.percent(), fmt.Sprint(people, "-corrected-%"))
			b.ReportMetric(c.awayFromHits.percent(), fmt.Sprint(people, "-corrected-with-pushes-%"))
			b.ReportMetric(c.sizes[len(c.sizes)/2], fmt.Sprint(people, "-median-correction"))
		}
	}
}

func BenchmarkOnFootHits(b *testing.B) {
	for b.Loop() {
		var with, without swings
		for seed := range uint64(4 * minutes) {
			with.measure(b, seed, 60, true)
			without.measure(b, seed, 60, false)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(with.seen.of), "seen-hits")
		b.ReportMetric(with.seen.percent(), "seen-hits-count-%")
		b.ReportMetric(with.unseen.percent(), "seen-misses-count-%")
		b.ReportMetric(without.seen.percent(), "no-behind-seen-hits-count-%")
		b.ReportMetric(without.unseen.percent(), "no-behind-seen-misses-count-%")
	}
}

func BenchmarkOnFootStream(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(0, "ns/op")
		for _, bots := range []int{0, 7} {
			var usualSum, fullSum float64
			for seed := range uint64(minutes) {
				usual, full := streamRate(b, seed, bots, 60)
				usualSum += usual
				fullSum += full
			}
			b.ReportMetric(usualSum/minutes, fmt.Sprint(bots, "-bots-B/s"))
			b.ReportMetric(fullSum/minutes, fmt.Sprint(bots, "-bots-all-in-play-B/s"))
		}
	}
}
