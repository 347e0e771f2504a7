// Package systems holds the rules of Tron.io, one system to a file, and the
// [Simulation] that runs them in order over an [ecs.World].
//
// Make a world from a preset, add riders, pass it to [New], and call [Simulation.Step]
// for each tick. Systems have no clock, no goroutines and no state, so a world and its
// inputs decide everything. See package ecs for what keeps results the same on every platform.
package systems

import "tronio/ecs"

// System is one step of a tick.
type System interface {
	// Name identifies the system in profiles and metrics.
	Name() string
	// Update runs the system for the world's current tick.
	Update(w *ecs.World)
}

// Simulation steps a world.
type Simulation struct {
	World *ecs.World
	// Systems run in order. Replace one with a wrapper to time or watch it.
	Systems []System
}

// Step runs one tick. It returns the world's delta if the tick completes one,
// and otherwise nil. The delta is valid until the next Step.
func (s *Simulation) Step(inputs ecs.Inputs) *ecs.Delta {
	w := s.World
	if w.Tick%ecs.TicksPerUpdate == 0 {
		w.Delta.Reset()
	}
	w.Tick++
	w.Inputs = inputs
	for _, system := range s.Systems {
		system.Update(w)
	}
	if w.Tick%ecs.TicksPerUpdate != 0 {
		return nil
	}
	return &w.Delta
}
