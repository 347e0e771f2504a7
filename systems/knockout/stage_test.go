package knockout

import (
	"math"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

const east, south, west = ecs.Heading(0), ecs.Heading(1 << 14), ecs.Heading(1 << 15)

// stage is a round that has just begun, with no pickups on the floor.
type stage struct {
	*systems.Simulation
	t       *testing.T
	inputs  ecs.Inputs
	effects map[string]int
	deaths  []ecs.Death
}

// newStage stands a rider at each point, in metres from the middle of the platform, facing east.
func newStage(t *testing.T, places ...ecs.Point) *stage {
	t.Helper()
	w, err := ecs.NewWorld(Mode.Settings(len(places)), 1)
	if err != nil {
		t.Fatal(err)
	}
	// Two more stay on islands, so that no fall ends the round.
	places = append(places, ecs.Point{X: -14, Y: -14}, ecs.Point{X: -14, Y: 14})
	for slot := range ecs.Slot(len(places)) {
		w.AddRider(slot)
	}
	sim, err := Mode.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	s := &stage{Simulation: sim, t: t, effects: map[string]int{}}
	for s.inputs.StartMatch = true; w.Match.Phase != ecs.Round; {
		s.run(1)
	}
	for slot, place := range places {
		w.Spawn(ecs.Slot(slot), centre.Plus(ecs.Point{X: place.X * metre, Y: place.Y * metre}), east)
	}
	s.run(1)
	for r := range w.Riders() {
		systems.UseUp(w, r)
	}
	for _, item := range w.Items() {
		if item.Lies {
			w.RemoveItem(item.ID)
		}
	}
	return s
}

func (s *stage) run(ticks int) {
	for range ticks {
		if delta := s.Step(s.inputs); delta != nil {
			s.deaths = append(s.deaths, delta.Deaths...)
			for _, effect := range delta.Effects {
				s.effects[effect.Kind]++
			}
		}
		s.inputs.Reset()
	}
}

// until runs to the first tick on which something holds, and returns how many that took.
func (s *stage) until(holds func() bool) (ticks int) {
	s.t.Helper()
	for ticks == 0 || !holds() {
		s.run(1)
		ticks++
		if ticks > 100*ecs.TickRate {
			s.t.Fatal("it never happened")
		}
	}
	return ticks
}

func (s *stage) steer(slot ecs.Slot, aim ecs.Heading, throttle uint8) {
	s.inputs.Steers = append(s.inputs.Steers, ecs.Steer{Slot: slot, Steering: ecs.Steering{Aim: aim, Throttle: throttle}})
}

func (s *stage) press(slot ecs.Slot, button ecs.Action) {
	s.inputs.Acts = append(s.inputs.Acts, ecs.Act{Slot: slot, Action: button})
}

func (s *stage) body(slot ecs.Slot) *body { return new(bodyOf(s.World, s.World.Rider(slot))) }

func (s *stage) meter(slot ecs.Slot) int {
	return int(valueOf(meters, s.World, s.World.Rider(slot)).Percent)
}

// x, height and speed are in metres, and metres per second.
func (s *stage) x(slot ecs.Slot) float64 {
	return float64(s.World.Rider(slot).Head().X-centre.X) / metre
}

func (s *stage) height(slot ecs.Slot) float64 { return float64(s.body(slot).Height) / fineMetre }

func (s *stage) speed(slot ecs.Slot) float64 {
	return s.body(slot).velocity().speed() * ecs.TickRate / fineMetre
}

// give drops a pickup on a rider.
func (s *stage) give(slot ecs.Slot, pickup string) {
	s.t.Helper()
	r := s.World.Rider(slot)
	s.World.AddItem(ecs.Item{Kind: pickup, At: r.Head(), Lies: true, Until: s.World.Tick + 2})
	s.run(1)
	if !systems.Holds(s.World, r, pickup, 0) {
		s.t.Fatalf("the rider does not hold the %s", pickup)
	}
}

// struck runs until a rider's meter rises, and returns how many ticks that took.
func (s *stage) struck(slot ecs.Slot) int {
	s.t.Helper()
	before := s.meter(slot)
	return s.until(func() bool { return s.meter(slot) > before })
}

func (s *stage) near(what string, got, want, within float64) {
	s.t.Helper()
	if math.Abs(got-want) > within {
		s.t.Errorf("%s is %.3f, and should be %.3f", what, got, want)
	}
}
