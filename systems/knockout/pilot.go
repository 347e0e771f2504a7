package knockout

import (
	"math/rand/v2"

	"tronio/ecs"
	"tronio/systems"
)

// degree is one degree, in heading steps.
const degree = 1 << 16 / 360

// skill is how well a pilot plays. Chances are in hundredths.
type skill struct {
	// reaction is the ticks between its decisions, and those that it takes to notice a danger.
	reaction int64
	// slip is the most that an attack's aim is off, in degrees.
	slip int64
	// foresight is the share of a rival's motion that it allows for, in hundredths.
	foresight int64
	// These are its chances to take an opening, to dodge a danger, and to go for a pickup.
	nerve, wariness, greed uint64
	// dashes is set if it uses the dash, and herds if it drives rivals toward an edge.
	dashes, herds bool
}

var skills = [systems.BotLevels]skill{
	{reaction: 22, slip: 45, foresight: 0, nerve: 55, wariness: 15, greed: 15},
	{reaction: 16, slip: 32, foresight: 40, nerve: 70, wariness: 35, greed: 20, dashes: true},
	{reaction: 10, slip: 20, foresight: 70, nerve: 80, wariness: 60, greed: 25, dashes: true, herds: true},
	{reaction: 5, slip: 6, foresight: 100, nerve: 100, wariness: 90, greed: 25, dashes: true, herds: true},
}

// footworkEvery is the ticks between a pilot's looks at its feet.
const footworkEvery = 3

// mood is what a pilot is about for a second or so. Keeping to one makes it look as if it had a plan.
type mood uint8

const (
	pressing mood = iota // It closes in on its rival.
	circling             // It keeps its distance, and waits for an opening.
	slamming             // It closes in, to jump and slam.
	fetching             // It goes for a pickup.
)

// pilot is the systems.Pilot of Knockout. Now and then it decides where to go and whether to attack.
// In between, its footwork takes it there and keeps it from falling.
type pilot struct {
	*skill
	random rand.PCG

	nextStep, nextDecision, nextMood int64
	mood                             mood
	// orbit is the turn about its rival that it makes while circling.
	orbit ecs.Heading
	rival ecs.Slot
	// goal is where the pilot is going, and land is the index in lands of the floor that has the goal.
	goal ecs.Point
	land int
}

func newPilot(level int, seed uint64) systems.Pilot {
	p := &pilot{skill: &skills[level], rival: ecs.Nobody, land: noLand}
	p.random.Seed(seed, 0)
	return p
}

// Copy implements systems.PilotCopier.
func (p *pilot) Copy() systems.Pilot { return new(*p) }

// moment is a pilot with what it sees on one tick, and what it does about that.
type moment struct {
	*pilot
	w      *ecs.World
	rider  *ecs.Rider
	me     figure
	tick   int64 // This is the tick that the inputs are for.
	ground ground
	lands  lands

	steering ecs.Steering
	button   ecs.Action
}

// Drive implements systems.Pilot.
func (p *pilot) Drive(w *ecs.World, me *ecs.Rider, inputs *ecs.Inputs, hasTime func() bool) {
	if me.Age == 0 {
		p.land = noLand
		p.nextMood = 0
	}
	if w.Tick < min(p.nextStep, p.nextDecision) {
		return
	}

	m := moment{pilot: p, w: w, rider: me, me: figureOf(w, me), tick: w.Tick + 1, steering: *me.Steering}
	if hasTime() {
		m.think()
	} else if m.me.isDown() {
		m.steering.Throttle = 0 // It would run off an edge.
	}

	if m.steering != *me.Steering {
		inputs.Steers = append(inputs.Steers, ecs.Steer{Slot: me.Slot, Steering: m.steering})
	}
	if m.button != 0 {
		inputs.Acts = append(inputs.Acts, ecs.Act{Slot: me.Slot, Action: m.button})
	}
}

func (m *moment) think() {
	m.nextStep = m.w.Tick + footworkEvery
	m.ground = groundOf(m.w)
	// It gives up a tile once it has noticed the flashing, though never very early or very late.
	notice := min(max(fallWarning.Int(m.w)-m.reaction, ecs.TickRate/2), 2*ecs.TickRate)
	m.lands = m.ground.landsOn(m.tick + notice)
	m.keepLand()

	if m.w.Tick >= m.nextDecision {
		// The pace is uneven, or of two equal pilots the same one would always be first.
		m.nextDecision = m.w.Tick + m.reaction - 2 + m.upTo(5)
		m.decide()
	}
	if m.button == 0 {
		m.move()
	}
}

// upTo returns a random number from 0 up to but excluding n.
func (p *pilot) upTo(n int64) int64 { return int64(p.random.Uint64() % uint64(n)) }

// chance reports true so many times in a hundred.
func (p *pilot) chance(hundredths uint64) bool { return p.random.Uint64()%100 < hundredths }

// after returns where a figure would be after some ticks at its present velocity.
func (f *figure) after(ticks int64) ecs.Point {
	return f.At.Plus(velocity{f.VelocityX * fine(ticks), f.VelocityY * fine(ticks)}.step())
}
