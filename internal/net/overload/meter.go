package overload

import "time"

// Meter is one room's account with a Governor. It belongs to that room's goroutine.
type Meter struct {
	governor *Governor
	isArena  bool

	// The usual time of one of the room's ticks: all of it, and without the bots.
	work, otherWork time.Duration

	pools     [2]*pool      // The bots draw on these in this tick. Either may be nil.
	credit    time.Duration // This is what is left of the room's fair share.
	countedIn int64         // This is the latest window whose pools have counted the room.
}

// Meter returns one for a new room. The load of a drop-in arena can make the whole server busy,
// since that is where newcomers go, and its size is the operator's choice and no visitor's.
func (g *Governor) Meter(isArena bool) *Meter {
	return &Meter{governor: g, isArena: isArena, countedIn: -1}
}

// Tick is what a room reports of one.
type Tick struct {
	// Late is how long after it was due the tick started.
	Late time.Duration
	// Work is all the time that it took, and BotWork the bots' part of that.
	Work, BotWork time.Duration
	// BotsCutShort is set if some bot had to put off a decision.
	BotsCutShort bool
}

// Ticked takes a room's report.
func (m *Meter) Ticked(tick Tick) {
	m.work = follow(m.work, tick.Work)
	m.otherWork = follow(m.otherWork, tick.Work-tick.BotWork)
	m.credit -= tick.BotWork

	g := m.governor
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, p := range m.pools {
		if p != nil {
			p.spend(tick.BotWork)
		}
	}
	m.pools = [2]*pool{}

	w := &g.window
	w.work += tick.Work
	w.botWork += tick.BotWork
	w.ticks++
	if tick.Late >= tickPeriod {
		w.late++
	}
	if tick.BotsCutShort {
		w.botsCutShort++
	}
	if m.isArena {
		w.hottestArena = max(w.hottestArena, m.work)
	}
}

// follow returns a moving average of tick times. It weighs a very long tick as four ticks' worth,
// since one alone is an interruption and not a load.
func follow(average, latest time.Duration) time.Duration {
	return average + (min(latest, 4*tickPeriod)-average)/16
}
