// Package stopwatch times the stages of a tick, and labels them for pprof and the
// execution tracer. Systems have no clock, so it wraps them from outside.
package stopwatch

import (
	"context"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"time"

	"tronio/ecs"
	"tronio/systems"
)

// Stage is a place in Stopwatch.Names.
type Stage int

const noStage Stage = -1

// Stopwatch charges the time of one goroutine to one stage at a time.
type Stopwatch struct {
	// Names are the stages, and Spent the time of each since the caller last cleared it.
	Names []string
	Spent []time.Duration

	room    context.Context   // This has the label "room".
	labels  []context.Context // These add each stage's label "system". They are made once, since that allocates.
	stopped context.Context   // This has the labels for the time between stages.
	region  *trace.Region
	current Stage // This is noStage while the stopwatch is stopped.
	origin  time.Time
	entered time.Duration // The current stage began so long after origin.
}

// New returns a stopped stopwatch whose CPU samples carry the label room.
func New(room string) *Stopwatch {
	labelled := pprof.WithLabels(context.Background(), pprof.Labels("room", room))
	return &Stopwatch{room: labelled, stopped: labelled, current: noStage, origin: time.Now()}
}

// LabelStopsAs gives a stage's labels to the CPU samples that follow each Stop. Their time is
// still charged to no stage.
func (s *Stopwatch) LabelStopsAs(stage Stage) { s.stopped = s.labels[stage] }

// Stage returns the stage with a name, adding it if it is new.
func (s *Stopwatch) Stage(name string) Stage {
	if !slices.Contains(s.Names, name) {
		s.Names = append(s.Names, name)
		s.Spent = append(s.Spent, 0)
		s.labels = append(s.labels, pprof.WithLabels(s.room, pprof.Labels("system", name)))
	}
	return Stage(slices.Index(s.Names, name))
}

// Enter ends the current stage and starts another.
func (s *Stopwatch) Enter(stage Stage) {
	s.switchTo(stage)
	pprof.SetGoroutineLabels(s.labels[stage])
	s.region = trace.StartRegion(s.room, s.Names[stage])
}

// Labels returns the pprof labels of the current stage.
func (s *Stopwatch) Labels() context.Context {
	if s.current == noStage {
		return s.stopped
	}
	return s.labels[s.current]
}

// Relabel gives the goroutine the current stage's labels again, after some work under a Label.
// That work's time stays the stage's.
func (s *Stopwatch) Relabel() {
	if s.current != noStage {
		pprof.SetGoroutineLabels(s.labels[s.current])
	}
}

// Stop ends the current stage.
func (s *Stopwatch) Stop() {
	s.switchTo(noStage)
	pprof.SetGoroutineLabels(s.stopped)
}

func (s *Stopwatch) switchTo(stage Stage) {
	now := time.Since(s.origin) // This reads one clock, where time.Now reads two.
	if s.current != noStage {
		s.Spent[s.current] += now - s.entered
		s.region.End()
	}
	s.current = stage
	s.entered = now
}

// Watch makes each system of a simulation a stage. After the last system, the time goes
// to the stage whose name is in then.
func (s *Stopwatch) Watch(sim *systems.Simulation, then string) {
	for i, system := range sim.Systems {
		sim.Systems[i] = &watched{system, s, s.Stage(system.Name()), noStage}
	}
	sim.Systems[len(sim.Systems)-1].(*watched).then = s.Stage(then)
}

type watched struct {
	systems.System
	stopwatch   *Stopwatch
	stage, then Stage
}

func (t *watched) Update(w *ecs.World) {
	t.stopwatch.Enter(t.stage)
	t.System.Update(w)
	if t.then != noStage {
		t.stopwatch.Enter(t.then)
	}
}
