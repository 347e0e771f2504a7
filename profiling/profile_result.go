package profiling

import "tronio/ecs"

// ProfileReport is what a scenario cost. Times cover the systems, and not the script that steers the
// riders. They are wall time unless their names say CPU.
type ProfileReport struct {
	Scenario string `json:"scenario"`
	Riders   int    `json:"riders"`
	Ticks    int    `json:"ticks"`
	Seed     uint64 `json:"seed"`
	// Commit is empty if the program was built without one.
	Commit  string `json:"commit,omitempty"`
	Machine string `json:"machine"`

	// NsPerRiderTick and CPUNsPerRiderTick are per living rider.
	NsPerRiderTick    float64 `json:"nsPerRiderTick"`
	CPUNsPerRiderTick float64 `json:"cpuNsPerRiderTick"`
	TickMeanMs        float64 `json:"tickMeanMs"`
	TickP99Ms         float64 `json:"tickP99Ms"`
	TickMaxMs         float64 `json:"tickMaxMs"`
	TickCPUMs         float64 `json:"tickCpuMs"`
	// NoCPUClock is set on a system that cannot time a thread. CPU times are then wall times.
	NoCPUClock bool `json:"noCpuClock,omitempty"`
	// WaitShare is the part of the wall time in which the systems had no core, from 0 to 1.
	WaitShare float64 `json:"waitShare"`
	// NoCounters says why the systems have no instructions, cycles or cache misses, if they have none.
	NoCounters string `json:"noCounters,omitempty"`

	// AllocsPerTick is over the first AllocationTicks, which are 0 if that pass was skipped.
	AllocsPerTick   float64 `json:"allocsPerTick"`
	AllocationTicks int     `json:"allocationTicks"`

	Deaths int64 `json:"deaths"`
	// Walls, Hash and Memory are those of the world after the last tick.
	Walls  int             `json:"walls"`
	Hash   string          `json:"hash"`
	Memory []ecs.MemoryUse `json:"memory"`
	// Digest covers that hash and every delta. Two runs with one digest played the same game, and
	// told their clients the same.
	Digest string `json:"digest"`

	Systems    []SystemCost `json:"systems"`
	WorstTicks []SlowTick   `json:"worstTicks"`

	// Journal is set if one was run.
	Journal *JournalCheck `json:"journal,omitempty"`

	out     string
	samples []sample
}

// SystemCost is one system's part of a tick.
type SystemCost struct {
	Name         string  `json:"name"`
	NsPerTick    float64 `json:"nsPerTick"`
	CPUNsPerTick float64 `json:"cpuNsPerTick"`
	// Share is the fraction of the tick's CPU time, from 0 to 1.
	Share         float64 `json:"share"`
	AllocsPerTick float64 `json:"allocsPerTick"`

	InstructionsPerTick float64 `json:"instructionsPerTick,omitempty"`
	CyclesPerTick       float64 `json:"cyclesPerTick,omitempty"`
	CacheMissesPerTick  float64 `json:"cacheMissesPerTick,omitempty"`
}

// SlowTick is one of the ticks that took longest.
type SlowTick struct {
	// Tick counts from the first that was measured, which is 0.
	Tick  int     `json:"tick"`
	Ms    float64 `json:"ms"`
	CPUMs float64 `json:"cpuMs"`
	// System is the one that was furthest over its mean time, and SystemMs is how long it took.
	System   string  `json:"system"`
	SystemMs float64 `json:"systemMs"`
	// Events says in words what happened in the tick.
	Events string `json:"events"`
}
