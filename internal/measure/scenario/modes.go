package scenario

import (
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

// These are the ticks between a rider's presses of each button, and between the pickups that it finds.
const (
	jumpEvery   = 290
	dashEvery   = 230
	fireEvery   = 70
	heavyEvery  = 170
	burnEvery   = 600 // This is for a move that repeats, since such a move has a price.
	pickupEvery = 600
)

// In a mode with ghosts, one rider in so many stays dead for so many ticks more.
const ghostEvery, ghostTicks = 8, 400

// script plays any mode from its declarations.
type script struct {
	sim        *systems.Simulation
	comeback   bool
	ghosts     bool
	pressEvery [ecs.Heavy + 1]int64 // This has the ticks between presses of each button, or 0 for a button that the mode lacks.
	held       []string             // These are the pickups that riders hold.
	onFoot     bool
	pilots     []systems.Pilot // This is indexed by slot, and is nil unless the mode supplies pilots.
	// floors are the kinds of item that have tiles, and floorLasts is the ticks until the first of those fall.
	floors     []*systems.Item
	floorLasts int64
}

// ofMode returns a brawl under a mode's rules. Riders press the mode's buttons in turn, and each finds a
// pickup to hold every ten seconds. If the mode has rounds, the script lets none of them end: a real
// one would spend most of its time on its last few riders. If the mode has pilots, they steer and press
// the buttons, each at the next level.
func ofMode(mode *systems.Mode, riders int, seed uint64) (*Game, error) {
	g, err := newGame(mode, BrawlSide(riders), riders, seed)
	if err != nil {
		return nil, err
	}
	s := &script{sim: g.Simulation, comeback: g.Catalog().Comeback, onFoot: g.Catalog().OnFoot}
	for slot := range riders {
		if pilot := g.NewPilot(slot%systems.BotLevels, seed+uint64(slot)); pilot != nil {
			s.pilots = append(s.pilots, pilot)
		}
	}
	for _, kind := range g.Items() {
		if kind.Tiles != nil {
			s.floors = append(s.floors, kind)
			s.floorLasts = slices.Min(kind.Tiles(&g.World.Settings).Falls)
		}
	}
	for _, rule := range g.Rules {
		s.learn(rule)
	}
	g.steer = s.steer
	if mode.InRounds() {
		g.before = s.keepRoundGoing
	}
	return g, nil
}

func (s *script) learn(rule *systems.Rule) {
	usual := map[ecs.Action]int64{ecs.Jump: jumpEvery, ecs.Dash: dashEvery, ecs.Fire: fireEvery, ecs.Heavy: heavyEvery}
	if move := rule.Move; move != nil {
		s.pressEvery[move.Button] = usual[move.Button]
		s.ghosts = s.ghosts || move.Ghost
		if move.Repeats {
			s.pressEvery[move.Button] = burnEvery
		}
	}
	if pickup := rule.Pickup; pickup != nil && pickup.Held {
		s.held = append(s.held, rule.Name)
		if pickup.Button != 0 {
			s.pressEvery[pickup.Button] = usual[pickup.Button]
		}
	}
}

func (s *script) steer(w *ecs.World, r *ecs.Rider, inputs *ecs.Inputs) {
	// Each rider's clock is out of step with its neighbours'.
	tick := w.Tick + 7*int64(r.Slot)
	if s.pilots == nil {
		s.steerBlindly(w, r, tick, inputs)
	} else if r.Alive {
		s.pilots[r.Slot].Drive(w, r, inputs, func() bool { return true })
	}
	if r.Alive && len(s.held) > 0 && tick%pickupEvery == 0 {
		kind := s.held[(tick/pickupEvery+int64(r.Slot))%int64(len(s.held))]
		w.AddItem(ecs.Item{Kind: kind, At: r.Head(), Lies: true, Until: w.Tick + 2})
	}
}

func (s *script) steerBlindly(w *ecs.World, r *ecs.Rider, tick int64, inputs *ecs.Inputs) {
	weave(w, r, inputs)
	if s.onFoot && r.Throttle == 0 {
		inputs.Steers = append(inputs.Steers, ecs.Steer{Slot: r.Slot, Steering: ecs.Steering{Aim: r.Heading, Throttle: ecs.FullThrottle}})
	}
	for button, every := range s.pressEvery {
		if every != 0 && tick%every == 0 {
			inputs.Acts = append(inputs.Acts, ecs.Act{Slot: r.Slot, Action: ecs.Action(button)})
		}
	}
}

// keepRoundGoing puts the dead back, and starts the round again where it is once it has been
// decided or has lost floor.
func (s *script) keepRoundGoing(w *ecs.World) {
	hasLostTiles := s.floorLasts > 0 && w.Tick >= w.Match.Since+s.floorLasts
	if w.Match.Phase != ecs.Round || w.Edge.Safe > 0 || hasLostTiles {
		s.startRoundAgain(w)
	}
	for r := range w.Riders() {
		hasRidden := r.Age > 0
		due := r.RespawnAt
		if s.ghosts && hasRidden && r.Slot%ghostEvery == ghostEvery-1 {
			due += ghostTicks
		}
		if !r.Alive && w.Tick >= due && (!s.comeback || !hasRidden) {
			w.Spawn(r.Slot, s.startingPlace(w), ecs.Heading(w.Random()*(1<<16)))
		}
	}
}

// startingPlace is anywhere, unless the mode has a ring to start on. There may be no floor outside that.
func (s *script) startingPlace(w *ecs.World) ecs.Point {
	radius := s.sim.Mode.StartRadius
	if radius == 0 {
		return w.RandomPoint(float64(w.Settings.SpawnMargin))
	}
	middle := ecs.Point{X: w.Settings.ArenaSize / 2, Y: w.Settings.ArenaSize / 2}
	return middle.Ahead(ecs.Heading(w.Random()*(1<<16)), radius)
}

func (s *script) startRoundAgain(w *ecs.World) {
	for _, kind := range s.floors {
		for _, floor := range kind.All(w) {
			w.RemoveItem(floor.ID)
		}
	}
	if w.Match.Phase != ecs.Round {
		for r := range w.Riders() {
			w.Strip(r)
		}
	}
	w.Match = ecs.Match{Phase: ecs.Round, Since: w.Tick}
	for _, rule := range s.sim.Rules {
		if rule.RoundStarts != nil {
			rule.RoundStarts(w)
		}
	}
}
