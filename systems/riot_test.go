package systems_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// riot is a game of any mode with every switch on, whose riders steer, press buttons and are
// handed pickups at random. It knows the rules only by their declarations, so a test that plays
// one for each of builtin.Modes covers a new rule with no line of its own.
type riot struct {
	*arena
	seed uint64
	// gifts are the kinds of item that riders are handed.
	gifts []string
}

func newRiot(t testing.TB, mode *systems.Mode, seed uint64, size float32, riders int) *riot {
	random := rand.New(rand.NewPCG(seed, 0))
	settings := mode.WithEveryRule().Settings(riders)
	if !mode.Fixes(ecs.ArenaSize) {
		settings.ArenaSize = size
	}
	settings.MaxTurn *= float32(seed % 2)
	changes := options{"countdown": 2, "resultPause": 2, "ringStart": 600, "dashFactor": 1 + random.Float64()}
	if seed%2 == 1 {
		changes["growthSide"] = 500 // The arena then starts too large for its crowd, and not too small.
	}
	for _, option := range mode.Options() {
		if value, ok := changes[option.Name]; ok {
			settings.Set(&option, value)
		}
	}
	r := &riot{arena: newArena(t, settings, seed).add(firstSlots(riders)...), seed: seed}
	if mode.InRounds() && seed%3 == 2 {
		for rider := range r.Riders() {
			r.SetTeam(rider.Slot, ecs.Team(1+rider.Slot%3))
		}
	}

	// The first seed hands out every kind. The others leave some out, or a pickup that clears the
	// arena would leave the rest nothing to do.
	for _, kind := range lyingKinds(mode) {
		if seed == 0 || random.IntN(2) == 0 {
			r.gifts = append(r.gifts, kind)
		}
	}
	return r
}

func lyingKinds(mode *systems.Mode) (kinds []string) {
	for _, rule := range mode.Rules {
		if rule.Pickup != nil {
			kinds = append(kinds, rule.Name)
		}
		for _, item := range rule.Items {
			if item.Lies && item.Hint != 0 {
				kinds = append(kinds, item.Name)
			}
		}
	}
	return kinds
}

func (r *riot) String() string {
	return fmt.Sprintf("%s, seed %d, tick %d", r.sim.Mode.Name, r.seed, r.Tick)
}

// step plays a tick, and keeps only its deaths and effects. What the riders do follows from the
// seed and the tick, so a restored copy of the world does the same.
func (r *riot) step() {
	random := rand.New(rand.NewPCG(r.seed, uint64(r.Tick)))
	for rider := range r.Riders() {
		if !rider.Alive && random.IntN(4) == 0 {
			r.next.Holds = append(r.next.Holds, rider.Slot)
		}
		staysDead := rider.Slot >= 8 // These have the time to play as ghosts.
		switch roll := random.IntN(300); {
		case !rider.Alive && !staysDead && roll < 30 && r.Match.Phase == ecs.Round && r.Tick%ecs.TicksPerUpdate == 0:
			r.Spawn(rider.Slot, r.anyPlace(random), ecs.Heading(random.Uint32()))
		case roll < 30:
			r.act(rider.Slot, ecs.Action(1+roll%(len(ecs.ActionNames)-1)))
		case roll < 38 && rider.Alive && len(r.gifts) > 0:
			r.give(rider.Slot, r.gifts[random.IntN(len(r.gifts))])
		}
	}
	r.next.StartMatch = true
	r.deaths = nil
	r.effects = nil
	r.steerAtRandom(random)
	if r.sim.Mode.StartRadius != 0 {
		r.keepTogether()
	}
	r.run(1)
}

// anyPlace is within the ring on which the mode starts, if it has one. There may be no floor outside that.
func (r *riot) anyPlace(random *rand.Rand) ecs.Point {
	margin := float32(100)
	if radius := float32(r.sim.Mode.StartRadius); radius != 0 {
		margin = (r.Settings.ArenaSize - radius) / 2
	}
	span := r.Settings.ArenaSize - 2*margin
	return ecs.Point{X: margin + span*random.Float32(), Y: margin + span*random.Float32()}
}

// keepTogether gives this tick's steering a throttle, and turns some of it toward the middle, so that riders meet.
func (r *riot) keepTogether() {
	middle := ecs.Point{X: r.Settings.ArenaSize / 2, Y: r.Settings.ArenaSize / 2}
	for i := range r.next.Steers {
		steer := &r.next.Steers[i]
		steer.Throttle = uint8(steer.Aim)
		if steer.Slot%4 != 0 {
			steer.Aim = r.Rider(steer.Slot).Head().HeadingTo(middle)
		}
	}
}

// tally counts what has turned up in some games.
type tally map[string]int

// noteState counts the items and components that a world has.
func (seen tally) noteState(a *arena) {
	for _, item := range a.Items() {
		seen["item "+item.Kind]++
	}
	for _, component := range a.sim.Components() {
		for r := range a.Riders() {
			if _, has := component.Read(a.World, r, nil); has {
				seen["component "+component.Name]++
				break
			}
		}
	}
}

func (seen tally) noteEffects(a *arena) {
	for _, effect := range a.effects {
		if !isRare(a.sim.Mode, effect.Kind) {
			seen["effect "+effect.Kind]++
		}
	}
}

// declaredState returns what noteState should come to count in a mode.
func declaredState(mode *systems.Mode) map[string]bool {
	declared := map[string]bool{}
	for _, item := range mode.FullCatalog().Items {
		declared["item "+item.Name] = true
	}
	for _, rule := range mode.Rules {
		for _, component := range rule.Components {
			declared["component "+component.Declaration().Name] = true
		}
	}
	return declared
}

// declaredStateAndEffects adds what noteEffects should come to count.
func declaredStateAndEffects(mode *systems.Mode) map[string]bool {
	declared := declaredState(mode)
	for _, effect := range mode.FullCatalog().Effects {
		if !isRare(mode, effect.Name) {
			declared["effect "+effect.Name] = true
		}
	}
	return declared
}

// isRare reports whether an effect announces a feat, which random play may never bring about.
func isRare(mode *systems.Mode, kind string) bool {
	for _, rule := range mode.Rules {
		for _, effect := range rule.Effects {
			if effect.Name == kind {
				return effect.Announce != ""
			}
		}
	}
	return false
}

// require fails unless all that is declared has turned up, and nothing else.
func (seen tally) require(t *testing.T, mode *systems.Mode, declared map[string]bool) {
	t.Helper()
	for what := range declared {
		if seen[what] == 0 {
			t.Errorf("the %s never turned up in %s, so this proves nothing of it", what, mode.Name)
		}
	}
	for what := range seen {
		if !declared[what] {
			t.Errorf("the %s turned up in %s, which does not declare it", what, mode.Name)
		}
	}
}
