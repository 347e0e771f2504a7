package transport

import (
	"fmt"
	"time"

	"tronio/internal/net/overload"
	"tronio/internal/wire"
)

// watchLoad samples the server's load, and tells the log and the monitor, until quit is closed.
func (o *options) watchLoad(quit <-chan struct{}) {
	ticker := time.NewTicker(overload.SampleEvery)
	defer ticker.Stop()
	monitor, _ := o.Monitor.(LoadMonitor)
	for {
		select {
		case <-quit:
			return
		case <-ticker.C:
		}
		before := o.governor.Status()
		o.governor.Sample(time.Now())
		status := o.governor.Status()
		o.logLoad(before, status)
		if monitor != nil {
			monitor.LoadSampled(LoadReport(status))
		}
	}
}

func (o *options) logLoad(before, now overload.Status) {
	if before.BotsLimited == now.BotsLimited && before.Busy == now.Busy {
		return
	}
	log := o.Logger.With("load", fmt.Sprintf("%.0f%%", 100*now.Load))
	switch {
	case now.BotsLimited && !before.BotsLimited:
		log.Warn("some bots want more CPU than there is for them, and think less")
	case before.BotsLimited && !now.BotsLimited:
		log.Info("all bots have the CPU that they want again")
	}
	switch {
	case now.Busy && !before.Busy:
		log.Warn("the server is overloaded: newcomers are refused, and /readyz is off")
	case before.Busy && !now.Busy:
		log.Info("the server has recovered, and takes newcomers again")
	}
}

// holdLimit is the longest that a newcomer waits to learn whether the server is busy. Clients
// give up on a socket that is silent for five seconds.
const holdLimit = 3 * time.Second

// refuseIfBusy returns the refusal for a new seat, place or room, or nil if the server can take
// one. It waits while the server cannot tell a rush from an overload.
func (o *options) refuseIfBusy() *wire.Error {
	if o.draining() {
		return drainRefusal()
	}
	for waited := time.Duration(0); o.governor.Undecided() && waited < holdLimit; waited += overload.SampleEvery {
		time.Sleep(overload.SampleEvery)
	}
	if o.governor.Undecided() || o.governor.Status().Busy {
		return wire.Errorf(wire.Busy, "The server is too busy for another player. Try again in a moment.")
	}
	return nil
}

// tooMuchWork is the refusal for an address that has used up its budget of CPU time.
func tooMuchWork() *wire.Error {
	return wire.Errorf(wire.RateLimited, "Too many requests come from your address. Wait a few seconds and try again.")
}

// reportLoad tells the governor of the tick that has just ended.
func (r *runner) reportLoad() {
	tick := overload.Tick{Late: r.report.Late, BotWork: r.watch.Spent[r.thinking], BotsCutShort: r.bots.cutShort}
	for _, spent := range r.watch.Spent {
		tick.Work += spent
	}
	r.meter.Ticked(tick)
	r.bots.cutShort = false
}
