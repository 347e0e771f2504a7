package journal

import (
	"tronio/ecs"
	v1 "tronio/internal/measure/journal/v1"
	"tronio/systems"
)

// Rerun is a journal's world, at its start.
type Rerun struct {
	*systems.Simulation
	entries []entry
}

// Start returns a new rerun.
func (j *Journal) Start() *Rerun {
	// Read has checked the settings.
	w, _ := ecs.NewWorld(j.Settings, j.Seed)
	sim, _ := j.mode.Start(w)
	w.Tick = j.Tick
	w.Match = j.Match
	return &Rerun{sim, j.entries}
}

// Prepare does what was done before the next tick, and fills in its inputs.
func (r *Rerun) Prepare(in *ecs.Inputs) { r.prepare(in) }

// prepare is Prepare, and returns the entry that it went by, which is empty if there is none.
func (r *Rerun) prepare(in *ecs.Inputs) entry {
	w := r.World
	if len(r.entries) == 0 || r.entries[0].Tick != w.Tick {
		return entry{}
	}
	e := r.entries[0]
	r.entries = r.entries[1:]
	for _, c := range e.Roster {
		if c.Score == nil {
			w.RemoveRider(c.Slot)
		} else if w.AddRider(c.Slot) == nil {
			*w.Rider(c.Slot).Score = *c.Score
			w.SetTeam(c.Slot, c.Team)
		}
	}
	for i, s := range e.Steers {
		steering := ecs.Steering{Aim: ecs.Heading(s[1]), MaxTurn: uint16(s[2]), Throttle: valueAt(e.Throttles, i)}
		in.Steers = append(in.Steers, ecs.Steer{Slot: ecs.Slot(s[0]), Steering: steering})
	}
	for i, a := range e.Acts {
		in.Acts = append(in.Acts, ecs.Act{Slot: ecs.Slot(a[0]), Action: ecs.Action(a[1]), Behind: valueAt(e.Behind, i)})
	}
	in.Respawns = append(in.Respawns, e.Respawns...)
	in.Holds = append(in.Holds, e.Holds...)
	in.StartMatch = e.Start
	in.EndMatch = e.End
	return e
}

// Verdict is how a rerun compares with its journal.
type Verdict struct {
	// Matched counts the hashes that were the same, and LastMatch is the tick of the last.
	Matched   int   `json:"matched"`
	LastMatch int64 `json:"lastMatch"`
	// FirstDifference is the first tick whose hash differs, or nil.
	FirstDifference *int64 `json:"firstDifference,omitempty"`
}

// Verify runs at most some ticks, while proceed says so, and stops at the first hash that differs.
func (j *Journal) Verify(ticks int64, proceed func() bool) (v Verdict) {
	r := j.Start()
	var h hasher = worldHasher{r.World}
	if j.Version == 1 {
		h = v1.NewHasher(r.Simulation)
	}

	var in ecs.Inputs
	for r.World.Tick <= j.Tick+ticks && proceed() {
		in.Reset()
		e := r.prepare(&in)
		for _, c := range e.Roster {
			h.Forget(c.Slot)
		}
		if e.Hash != "" {
			if e.Hash != hashText(h.Hash()) {
				v.FirstDifference = new(r.World.Tick)
				break
			}
			v.Matched++
			v.LastMatch = r.World.Tick
		}
		r.Step(in)
		h.Stepped()
	}
	return v
}

// hasher gives a world's hash as some version of the format has it.
type hasher interface {
	Hash() uint64
	// Forget notes that the rider in a slot has been added or removed, and Stepped that a tick has run.
	Forget(slot ecs.Slot)
	Stepped()
}

// worldHasher is the hasher of the version that this release writes, which needs no memory.
type worldHasher struct{ *ecs.World }

func (worldHasher) Forget(ecs.Slot) {}

func (worldHasher) Stepped() {}
