package profiling

import (
	"context"
	"fmt"
	"io"
	"os"

	"tronio/internal/measure/journal"
	"tronio/internal/measure/scenario"
	"tronio/systems"
)

// JournalCheck is how a journal's hashes compare with those of running it again.
type JournalCheck struct {
	// Matched counts those that were the same, and LastMatch is the tick of the last.
	Matched   int   `json:"matched"`
	LastMatch int64 `json:"lastMatch"`
	// FirstDifference is the first tick whose hash differs, or nil if none does.
	FirstDifference *int64 `json:"firstDifference,omitempty"`
}

func (c *JournalCheck) String() string {
	switch {
	case c.FirstDifference == nil:
		return fmt.Sprintf("all %d of the journal's hashes match", c.Matched)
	case c.Matched == 0:
		return fmt.Sprintf("the hash first differs from the journal's on tick %d, its first", *c.FirstDifference)
	}
	return fmt.Sprintf("the hash first differs from the journal's on tick %d; it last matched on tick %d", *c.FirstDifference, c.LastMatch)
}

// useJournal has the profile run a journal's ticks, and checks its hashes.
func (p *profiler) useJournal(ctx context.Context, modes systems.Modes, path string) error {
	r := p.report
	file, err := os.Open(path)
	if err != nil {
		return wrong("Journal", "must be a file: %v", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, journal.MaxBytes+1))
	if err != nil {
		return wrong("Journal", "must be a file: %v", err)
	}
	j, err := journal.Read(text, modes)
	if err != nil {
		return wrong("Journal", "%s %v", path, err)
	}
	if r.Ticks == 0 && j.Ticks > maxTicks {
		return wrong("Ticks", "must be given, and at most %d: the journal has %d", maxTicks, j.Ticks)
	} else if r.Ticks == 0 || int64(r.Ticks) > j.Ticks {
		r.Ticks = int(j.Ticks)
	}
	r.Scenario = j.Settings.Mode + " journal"
	r.Riders = j.Riders
	r.Seed = j.Seed
	p.start = func() (*scenario.Game, error) {
		rerun := j.Start()
		return &scenario.Game{Simulation: rerun.Simulation, Script: rerun.Prepare}, nil
	}
	proceed := func() bool {
		if p.progress.due() {
			p.progress.printf("checking the journal's hashes")
		}
		return ctx.Err() == nil
	}
	r.Journal = new(JournalCheck(j.Verify(int64(r.Ticks), proceed)))
	return nil
}
