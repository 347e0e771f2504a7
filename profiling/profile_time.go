package profiling

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/crew"
	"tronio/internal/measure/meter"
	"tronio/internal/measure/scenario"
	"tronio/internal/measure/stopwatch"
	"tronio/systems"
)

// scriptLabel is the "system" of the samples that steer the riders and take the measurements.
const scriptLabel = "script"

// sample is one tick.
type sample struct {
	spent     []time.Duration // This is the wall time of each system.
	wall, cpu time.Duration
	helped    time.Duration // This is the part of cpu that the crew's helpers spent.
	events
}

// waited returns how long the tick's own goroutine had no core.
func (s *sample) waited() time.Duration { return s.wall - (s.cpu - s.helped) }

// timing is the pass that times each system.
type timing struct {
	game   *scenario.Game
	watch  *stopwatch.Stopwatch
	script stopwatch.Stage
	meter  *meter.Meter
	crew   *crew.Crew
	events *eventCounter
	digest scenario.Digest

	systems []*meteredSystem
	samples []sample
	spent   []time.Duration // All samples share it, so that a tick allocates nothing.
	current sample
}

// meteredSystem adds up what one system uses.
type meteredSystem struct {
	systems.System
	timing  *timing
	stage   stopwatch.Stage
	isFirst bool

	wall, cpu time.Duration
	counts    meter.Counts
}

func (m *meteredSystem) Update(w *ecs.World) {
	t := m.timing
	if m.isFirst {
		t.meter.Lap() // What came before is the script's.
	}
	t.watch.Enter(m.stage)
	m.System.Update(w)
	t.watch.Enter(t.script)
	cpu, counts := t.meter.Lap()

	wall := t.watch.Spent[m.stage]
	t.watch.Spent[m.stage] = 0
	// The lap includes the call that reads the meter. The wall time does not, and one thread's CPU time is never more.
	helped := t.crew.Lap()
	cpu = min(cpu, wall) + helped

	m.wall += wall
	m.cpu += cpu
	m.counts.Add(counts)
	t.current.wall += wall
	t.current.cpu += cpu
	t.current.helped += helped
	t.spent = append(t.spent, wall)
}

func (p *profiler) time(ctx context.Context) error {
	game, err := p.warmGame(ctx, "timing")
	if err != nil {
		return err
	}
	r := p.report
	r.Ticks = cmp.Or(r.Ticks, game.Ticks)
	t := startTiming(game, r.Scenario, r.Ticks)
	defer t.meter.Stop()

	err = withCPUProfile(r.out, func() error {
		defer t.watch.Stop()
		defer p.pause(r.Ticks)
		return p.play(ctx, "timing", r.Ticks, func() {
			p.pause(len(t.samples))
			t.tick()
			if len(t.samples) == min(r.Ticks, shortRun) {
				p.earlyDigest = t.digest.Sum(game.World.Hash())
			}
		})
	})
	if err == nil {
		t.summarise(r)
	}
	return err
}

func startTiming(game *scenario.Game, name string, ticks int) *timing {
	t := &timing{
		game:    game,
		watch:   stopwatch.New(name),
		meter:   meter.Start(),
		events:  newEventCounter(game.World),
		samples: make([]sample, 0, ticks),
		spent:   make([]time.Duration, 0, ticks*len(game.Systems)),
	}
	t.crew = &crew.Crew{Labels: t.watch.Labels, Metered: true}
	game.World.Crew = t.crew
	t.script = t.watch.Stage(scriptLabel)
	for i, system := range game.Systems {
		t.systems = append(t.systems, &meteredSystem{System: system, timing: t, stage: t.watch.Stage(system.Name()), isFirst: i == 0})
		game.Systems[i] = t.systems[i]
	}
	return t
}

func (t *timing) tick() {
	t.current = sample{}
	tickAndDigest(t.game, &t.digest)
	t.current.spent = t.spent[len(t.spent)-len(t.systems):]
	t.current.events = t.events.count()
	t.samples = append(t.samples, t.current)
}

func tickAndDigest(game *scenario.Game, digest *scenario.Digest) {
	game.Tick()
	if game.World.Tick%ecs.TicksPerUpdate == 0 {
		digest.Add(&game.World.Delta)
	}
}

func (t *timing) summarise(r *ProfileReport) {
	var wall, cpu, helped, waited time.Duration
	var walls []time.Duration
	for _, s := range t.samples {
		wall += s.wall
		cpu += s.cpu
		helped += s.helped
		waited += s.waited()
		walls = append(walls, s.wall)
	}
	slices.Sort(walls)

	ticks := float64(r.Ticks)
	riderTicks := float64(max(1, t.game.RiderTicks))
	r.NsPerRiderTick = float64(wall) / riderTicks
	r.CPUNsPerRiderTick = float64(cpu) / riderTicks
	r.TickMeanMs = milliseconds(wall) / ticks
	r.TickCPUMs = milliseconds(cpu) / ticks
	r.TickP99Ms = milliseconds(walls[len(walls)*99/100])
	r.TickMaxMs = milliseconds(walls[len(walls)-1])
	r.WaitShare = float64(waited) / float64(max(1, wall))
	r.NoCPUClock = !meter.HasCPUClock
	if t.meter.NoCounters != nil {
		r.NoCounters = t.meter.NoCounters.Error()
	} else if helped > 0 {
		r.NoCounters = "they count one thread, and this arena used several; set GOMAXPROCS=1"
	}

	for _, m := range t.systems {
		cost := SystemCost{Name: m.Name(), NsPerTick: float64(m.wall) / ticks, CPUNsPerTick: float64(m.cpu) / ticks}
		cost.Share = float64(m.cpu) / float64(max(1, cpu))
		if r.NoCounters == "" {
			cost.InstructionsPerTick = float64(m.counts.Instructions) / ticks
			cost.CyclesPerTick = float64(m.counts.Cycles) / ticks
			cost.CacheMissesPerTick = float64(m.counts.CacheMisses) / ticks
		}
		r.Systems = append(r.Systems, cost)
	}

	w := t.game.World
	hash := w.Hash()
	r.Deaths = t.game.Deaths
	r.Walls = w.WallCount()
	r.Hash = fmt.Sprintf("%016x", hash)
	r.Digest = fmt.Sprintf("%016x", t.digest.Sum(hash))
	r.Memory = w.Memory()
	r.samples = t.samples
	r.WorstTicks = worstTicks(t.samples, r.Systems)
}
