// Package journal logs all that decides one world's course, and runs it again.
//
// A journal is lines of JSON: a Header, and then an entry for each tick before which
// something happened. docs/profiling.md has the format, which every later version must
// go on reading.
package journal

import (
	"bytes"
	"encoding/json"
	"fmt"

	"tronio/ecs"
)

const (
	format  = "tronio-journal"
	version = 2

	// hashedPerTick is how many walls and items a tick may hash on average. A larger
	// world has its hashes less often than once a second.
	hashedPerTick = 100
)

// Header is how the world began. The settings name its mode.
type Header struct {
	Format   string       `json:"format"`
	Version  int          `json:"version"`
	Seed     uint64       `json:"seed"`
	Tick     int64        `json:"tick"`
	Settings ecs.Settings `json:"settings"`
	Match    ecs.Match    `json:"match"`
}

// entry is what happened after a tick, in this order.
type entry struct {
	Tick   int64    `json:"tick"`
	Roster []change `json:"roster,omitempty"`
	Hash   string   `json:"hash,omitempty"`
	// The rest are the next tick's inputs.
	Steers [][3]int32 `json:"steers,omitempty"` // Each is a slot, an aim and a turn limit.
	Acts   [][2]int32 `json:"acts,omitempty"`   // Each is a slot and an action.
	// These have a number for each of Steers and of Acts, but for any zeros at the end.
	Throttles []int32 `json:"throttles,omitempty"`
	Behind    []int32 `json:"behind,omitempty"`

	Respawns []ecs.Slot `json:"respawns,omitempty"`
	Holds    []ecs.Slot `json:"holds,omitempty"`
	Start    bool       `json:"start,omitempty"`
	End      bool       `json:"end,omitempty"`
}

// change adds a rider with a score, or without one removes it.
type change struct {
	Slot  ecs.Slot   `json:"slot"`
	Score *ecs.Score `json:"score,omitempty"`
	Team  ecs.Team   `json:"team,omitempty"`
}

// Writer logs one world into memory.
type Writer struct {
	world       *ecs.World
	header      Header
	next        entry
	hashAt      int64
	stepping    int64 // This is the latest tick that has begun.
	hasHadRider bool  // The world has had a rider.
	lines       bytes.Buffer
}

// NewWriter starts on a world that has neither riders nor ticks of its own yet.
func NewWriter(seed uint64, w *ecs.World) *Writer {
	return &Writer{world: w, header: Header{Format: format, Seed: seed}}
}

// Added notes a new rider. Call it once the rider has its team.
func (j *Writer) Added(slot ecs.Slot, score ecs.Score) {
	j.next.Roster = append(j.next.Roster, change{slot, &score, j.world.TeamOf(slot)})
	j.hasHadRider = true
}

// Removed notes that a rider has gone.
func (j *Writer) Removed(slot ecs.Slot) { j.next.Roster = append(j.next.Roster, change{Slot: slot}) }

// Stepping notes the inputs of the tick that is about to run.
func (j *Writer) Stepping(in *ecs.Inputs) {
	w := j.world
	e := &j.next
	if h := &j.header; h.Version == 0 {
		h.Version = version
		h.Tick = w.Tick
		h.Settings = w.Settings
		h.Match = w.Match
		j.write(h)
	}
	if j.hasHadRider && w.Tick >= j.hashAt {
		e.Hash = hashText(w.Hash())
		j.hashAt = w.Tick + int64(max(ecs.TickRate, (w.WallCount()+w.ItemCount())/hashedPerTick))
	}
	for i, steer := range in.Steers {
		e.Steers = append(e.Steers, [3]int32{int32(steer.Slot), int32(steer.Aim), int32(steer.MaxTurn)})
		e.Throttles = appendAt(e.Throttles, i, steer.Throttle)
	}
	for i, act := range in.Acts {
		e.Acts = append(e.Acts, [2]int32{int32(act.Slot), int32(act.Action)})
		e.Behind = appendAt(e.Behind, i, act.Behind)
	}
	j.stepping = w.Tick + 1
	e.Tick = w.Tick
	e.Respawns = in.Respawns
	e.Holds = in.Holds
	e.Start = in.StartMatch
	e.End = in.EndMatch
	if len(e.Roster)+len(e.Hash)+len(e.Steers)+len(e.Acts)+len(e.Respawns)+len(e.Holds) > 0 || e.Start || e.End {
		j.write(e)
	}
	*e = entry{Steers: e.Steers[:0], Acts: e.Acts[:0], Throttles: e.Throttles[:0], Behind: e.Behind[:0]}
}

// appendAt gives a list a value at an index beyond its end. A zero is left out until a later value needs its place.
func appendAt(list []int32, index int, value uint8) []int32 {
	if value == 0 {
		return list
	}
	for len(list) < index {
		list = append(list, 0)
	}
	return append(list, int32(value))
}

// valueAt is the inverse of appendAt.
func valueAt(list []int32, index int) uint8 {
	if index >= len(list) {
		return 0
	}
	return uint8(list[index])
}

// Finish notes where the world ended.
func (j *Writer) Finish() {
	j.hashAt = 0
	j.Stepping(&ecs.Inputs{})
}

// Abandon is Finish for a world that has failed, perhaps in mid-tick. It takes no hash, and has a
// rerun go as far as that tick.
func (j *Writer) Abandon() {
	if j.header.Version != 0 {
		j.write(entry{Tick: j.stepping})
	}
}

// Take returns the lines since the last call. It holds them back until there has been a
// rider, so that a lobby leaves no journal.
func (j *Writer) Take() []byte {
	if !j.hasHadRider {
		return nil
	}
	return bytes.Clone(j.lines.Next(j.lines.Len()))
}

func (j *Writer) write(line any) {
	_ = json.NewEncoder(&j.lines).Encode(line) // The settings have no NaN, and a write to memory cannot fail.
}

func hashText(hash uint64) string { return fmt.Sprintf("%016x", hash) }
