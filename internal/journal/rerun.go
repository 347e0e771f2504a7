package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"tronio/ecs"
	"tronio/systems"
)

const (
	// MaxBytes is the size at which a journal ends.
	MaxBytes = 64 << 20
	// maxSlot is above any slot that a room uses.
	maxSlot = 1 << 15
	// maxLine is the most bytes in one, with room for every slot to be filled and to steer.
	maxLine = 4 << 20
	// maxTick leaves room to add to one.
	maxTick = 1 << 48
)

// Journal is one that has been read.
type Journal struct {
	Header
	// Ticks is how many it covers, and Riders the most that it has at once.
	Ticks   int64
	Riders  int
	entries []entry
}

// Read checks a journal. It passes over a last line that is cut short, as that of a
// server that was killed may be.
func Read(text []byte) (*Journal, error) {
	j := new(Journal)
	first, rest, _ := bytes.Cut(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\n"))
	switch err := decode(first, &j.Header); {
	case len(text) == 0:
		return nil, errors.New("is empty")
	case j.Format != format:
		return nil, errors.New("is not a Tron.io journal")
	case j.Version > version:
		return nil, fmt.Errorf("is from a newer Tron.io: its format is version %d, and this one reads up to %d", j.Version, version)
	case len(text) > MaxBytes:
		return nil, fmt.Errorf("is larger than %d MB, at which a journal ends", MaxBytes>>20)
	case err != nil || !slices.Contains([]string{"classic", "party", "snake"}, j.Mode) || j.Tick < 0 || j.Tick > maxTick || j.Settings.Validate() != nil || j.Match.Phase > ecs.MatchOver:
		return nil, errors.New("is damaged on line 1")
	}
	j.entries = make([]entry, 0, bytes.Count(rest, []byte("\n{\"tick\":"))+1) // growing it would take twice the memory
	riding, number := map[ecs.Slot]bool{}, 1
	for line := range bytes.Lines(rest) {
		var e entry
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		err := decode(line, &e)
		if err != nil && !bytes.HasSuffix(line, []byte("\n")) {
			break
		}
		if err != nil || e.Tick > maxTick || e.Tick < j.Tick+j.Ticks+int64(min(1, len(j.entries))) || !applies(e.Roster, riding) {
			return nil, fmt.Errorf("is damaged on line %d", number)
		}
		j.entries, j.Ticks, j.Riders = append(j.entries, e), e.Tick-j.Tick, max(j.Riders, len(riding))
	}
	if j.Ticks == 0 {
		return nil, errors.New("has no ticks")
	}
	return j, nil
}

func decode(line []byte, into any) error {
	if len(line) > maxLine {
		return errors.New("the line is too long")
	}
	return json.Unmarshal(line, into)
}

func applies(roster []change, riding map[ecs.Slot]bool) bool {
	for _, c := range roster {
		if c.Slot < 0 || c.Slot >= maxSlot || riding[c.Slot] == (c.Score != nil) {
			return false
		}
		if riding[c.Slot] = true; c.Score == nil {
			delete(riding, c.Slot)
		}
	}
	return true
}

// Rerun is a journal's world, at its start.
type Rerun struct {
	*systems.Simulation
	entries []entry
}

// Start returns a new rerun.
func (j *Journal) Start() *Rerun {
	w, _ := ecs.NewWorld(j.Settings, j.Seed) // Read has checked the settings
	w.Tick, w.Match = j.Tick, j.Match
	return &Rerun{systems.New(w), j.entries}
}

// Prepare does what was done before the next tick, and fills in its inputs.
func (r *Rerun) Prepare(in *ecs.Inputs) { r.prepare(in) }

func (r *Rerun) prepare(in *ecs.Inputs) (hash string) {
	w := r.World
	if len(r.entries) == 0 || r.entries[0].Tick != w.Tick {
		return ""
	}
	e := &r.entries[0]
	r.entries = r.entries[1:]
	for _, c := range e.Roster {
		if c.Score == nil {
			w.RemoveRider(c.Slot)
		} else if w.AddRider(c.Slot) == nil {
			*w.Rider(c.Slot).Score = *c.Score
		}
	}
	for _, s := range e.Steers {
		in.Steers = append(in.Steers, ecs.Steer{Slot: ecs.Slot(s[0]), Steering: ecs.Steering{Aim: ecs.Heading(s[1]), MaxTurn: uint16(s[2])}})
	}
	for _, a := range e.Acts {
		in.Acts = append(in.Acts, ecs.Act{Slot: ecs.Slot(a[0]), Action: ecs.Action(a[1])})
	}
	in.Respawns, in.StartMatch, in.EndMatch = append(in.Respawns, e.Respawns...), e.Start, e.End
	return e.Hash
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
	var in ecs.Inputs
	for r := j.Start(); r.World.Tick <= j.Tick+ticks && proceed(); r.Step(in) {
		in.Reset()
		if hash := r.prepare(&in); hash != "" && hash != hashOf(r.World) {
			v.FirstDifference = new(r.World.Tick)
			break
		} else if hash != "" {
			v.Matched, v.LastMatch = v.Matched+1, r.World.Tick
		}
	}
	return v
}
