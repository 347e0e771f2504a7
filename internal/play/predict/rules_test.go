package predict

import (
	"math/rand/v2"
	"testing"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// told returns a rider as a snapshot would give it.
func told(sim *systems.Simulation, r *ecs.Rider) wire.Full {
	w := sim.World
	open := w.OpenWall(r)
	full := wire.Full{OpenX: open.A.X, OpenY: open.A.Y}
	full.Brief = wire.Brief{ID: string(rune('a' + r.Slot)), X: open.B.X, Y: open.B.Y, Angle: float32(r.Heading.Radians()), State: wire.StateOf(r.Alive), Score: r.Points}
	for _, wall := range w.Walls(r.Slot) {
		full.Walls = wire.AppendWall(full.Walls, wall.Segment)
	}
	codec := wire.PowerCodec{Catalog: sim.Catalog(), Components: sim.Components()}
	full.Traits = wire.Traits{Speed: r.Speed, Gap: r.InGap, Powers: codec.Describe(nil, w, r)}
	return full
}

// foresee returns where a client that has a snapshot of now expects the first rider after some ticks.
func foresee(sim *systems.Simulation, ticks int64) Pose {
	w := sim.World
	messages := []wire.Message{&wire.Login{Player: told(sim, w.Rider(0))}, &wire.Settings{Rules: wire.RulesOf(sim)}}
	for r := range w.Riders() {
		messages = append(messages, &wire.Spawn{Tick: w.Tick, Player: told(sim, r), Sync: true})
	}
	p := New(nil)
	p.Take(messages, nil, 0)
	p.Tick = w.Tick
	p.Edge = w.Edge
	return p.Poses(float64(w.Tick + ticks))[0]
}

// crossing returns a round in which the first rider heads for the border, at a slant to the trail
// of the second. It has the components of a rule for a while, and that rule's pickup.
func crossing(t *testing.T, mode *systems.Mode, rule *systems.Rule, random *rand.Rand) *systems.Simulation {
	w, err := ecs.NewWorld(mode.Settings(2), random.Uint64())
	if err != nil {
		t.Fatal(err)
	}
	sim, err := mode.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	w.Match.Phase = ecs.Round
	w.AddRider(0)
	w.AddRider(1)
	side := w.Settings.ArenaSize
	w.Spawn(0, ecs.Point{X: side - 500, Y: 300}, ecs.Heading(random.IntN(400)))
	w.Spawn(1, ecs.Point{X: side - 600, Y: 345}, 0)
	w.LayWall(w.Rider(1), ecs.Segment{A: w.Rider(1).Head(), B: ecs.Point{X: side - 100, Y: 345}})
	w.Turn(w.Rider(1), 1<<14)
	w.Rider(1).Aim = 1 << 14

	var press ecs.Inputs
	if rule.Move != nil {
		press.Acts = []ecs.Act{{Slot: 0, Action: rule.Move.Button}}
	}
	if rule.Pickup != nil {
		for r := range w.Riders() {
			w.AddItem(ecs.Item{Kind: rule.Name, At: r.Head(), Lies: true, Until: 9})
		}
	}
	sim.Step(press)
	return sim
}

// Each predicted rule is tried alone, and must both be foreseen exactly and make a difference.
func TestEveryPredictedRuleIsForeseenExactly(t *testing.T) {
	const lead = 12
	for _, mode := range builtin.Modes() {
		for _, rule := range mode.Rules {
			if !rule.Predicted || rule.Switch == systems.Always {
				continue
			}
			if rule == systems.GetReady || rule == systems.Ghosts {
				continue // They do nothing to a rider that rides, and have tests of their own.
			}
			alone := map[string]float64{"pickupEvery": ecs.Minute, "gapEvery": 60}
			for _, other := range mode.Rules {
				if other.Switch != systems.Always && other != rule {
					alone[other.Name] = 0
				}
			}
			random := rand.New(rand.NewPCG(1, 0))
			mattered := false
			for range 40 {
				sim := crossing(t, mode.WithEveryRule().With(alone), rule, random)
				for range 1 + random.IntN(100) {
					sim.Step(ecs.Inputs{})
				}
				me := sim.World.Rider(0)
				plain := ecs.Segment{A: me.Head(), B: me.Head().Ahead(me.Heading, lead*5)}
				pose := foresee(sim, lead)
				laid := 0.0
				for range lead {
					sim.Step(ecs.Inputs{})
					if me.LaysWall() {
						laid += float64(me.Length)
					}
				}
				if !me.Alive || sim.World.Match.Phase != ecs.Round || len(sim.World.Delta.ItemsGone) > 0 {
					continue
				}
				wrapStep := 0.0 // The step over the border is not drawn.
				if plain.B.Distance(me.Head()) > 100 {
					wrapStep = float64(me.Length)
				}
				if pose.at() != me.Head() || pose.laid() < laid-wrapStep-0.1 || pose.laid() > laid+0.1 {
					t.Errorf("%s: it is at %v after %.1f of wall, and was foreseen at %v after %.1f", rule.Name, me.Head(), laid, pose.at(), pose.laid())
				}
				mattered = mattered || plain.B.Distance(me.Head()) > 1 || laid < lead*5-1
			}
			if !mattered {
				t.Errorf("%s never made a difference", rule.Name)
			}
		}
	}
}

func (p Pose) laid() (length float64) {
	for i := 0; i < len(p.Laid); i += 4 {
		wall := wire.SegmentOf(p.Laid[i:])
		length += wall.A.Distance(wall.B)
	}
	return length
}

func TestSpeedFromARuleThatClientsLackIsCarriedOn(t *testing.T) {
	mud := &systems.Rule{Name: "mud", Speed: func(*ecs.World, *ecs.Rider) float32 { return 0.5 }}
	sim := crossing(t, &systems.Mode{Name: "muddy", Rules: []*systems.Rule{mud}}, mud, rand.New(rand.NewPCG(1, 0)))
	pose := foresee(sim, 10)
	for range 10 {
		sim.Step(ecs.Inputs{})
	}
	if head := sim.World.Rider(0).Head(); pose.at() != head {
		t.Errorf("it is at %v, and was foreseen at %v", head, pose.at())
	}
}
