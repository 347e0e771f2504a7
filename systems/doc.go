// Package systems holds the rules of Tron.io, and the [Simulation] that runs them over an [ecs.World].
//
// Every tick runs six systems: input, movement, spatial-index, collision, score and delta-emit.
// A [Rule] adds to those, and is one value in one file. A [Mode] is a list of rules. All that a
// server, a page or a replay needs to know of a rule follows from that value; docs/modding.md
// builds a mode step by step.
//
// To run a game with no server, make a world from a preset, add riders, pass it to [New], and call
// [Simulation.Step] for each tick. Systems have no clock, no goroutines and no state, so a world and
// its inputs decide everything. See package ecs for what keeps results the same on every platform.
package systems
