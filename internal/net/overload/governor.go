// Package overload knows how much of each tick a server uses, and what it gives up near its
// limit: first the bots' thinking, and then newcomers. People who are playing come last.
//
// It has no goroutine and reads no clock: rooms report to it, and its owner calls Sample.
package overload

import (
	"net/netip"
	"sync"
	"time"

	"tronio/ecs"
)

// SampleEvery is how often to call Governor.Sample.
const SampleEvery = 250 * time.Millisecond

const tickPeriod = time.Second / ecs.TickRate

const (
	// A server is overloaded at this load, and has recovered below that one. The gap between
	// them, and the time that each must last, keep it from flapping.
	overloadedAt = 0.9
	recoveredAt  = 0.75

	// Reading sockets is not timed, so late ticks are a sign of overload too: these shares of
	// them. But below lateMattersFrom the cause is another program, and refusals would not help.
	tooLate         = 0.2
	punctualAgain   = 0.05
	lateMattersFrom = 0.25

	// How long the signs must last before the status changes.
	untilBusy       = 2 * time.Second
	untilReady      = 5 * time.Second
	untilLimited    = time.Second
	untilUnhindered = 10 * time.Second
)

// Status is how a server is coping.
type Status struct {
	// Load is the share of each tick that rooms use, on average over the cores, or in the drop-in
	// arena that uses most if that is more. An arena cannot use a second core.
	Load float64
	// BotsLimited is set while some bots get less time to think than they ask for.
	BotsLimited bool
	// Busy is set while newcomers should be refused.
	Busy bool
}

// Governor is safe for concurrent use.
type Governor struct {
	mu        sync.Mutex
	cores     float64
	window    window
	sampledAt time.Time
	samples   int64

	load     float64
	strained bool // The latest sample was one of overload.
	limited  latch
	busy     latch

	botShare  float64 // This is the share of all cores that bots may use.
	allBots   pool
	byAddress map[netip.Prefix]*pool
}

// window is what rooms have reported since the last sample.
type window struct {
	work, botWork time.Duration
	ticks, late   int
	hottestArena  time.Duration // This is the usual time of a tick in the costliest drop-in arena.
	botsCutShort  int           // This counts the ticks in which a bot had to put off a decision.
}

// New returns the governor of a server that has some cores.
func New(cores int, now time.Time) *Governor {
	g := &Governor{cores: float64(cores), sampledAt: now, botShare: mostBotShare, byAddress: map[netip.Prefix]*pool{}}
	g.allBots.cores = g.botShare * g.cores
	return g
}

// Status returns that of the latest sample.
func (g *Governor) Status() Status {
	g.mu.Lock()
	defer g.mu.Unlock()
	return Status{Load: g.load, BotsLimited: g.limited.on, Busy: g.busy.on}
}

// Undecided reports whether the server is overloaded just now, but has not been for long enough
// to be busy. Newcomers should wait, or thousands could get in before it is.
func (g *Governor) Undecided() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.strained && !g.busy.on
}

// Sample judges what rooms have reported since the last call.
func (g *Governor) Sample(now time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	w := g.window
	elapsed := now.Sub(g.sampledAt)
	g.window = window{}
	g.sampledAt = now
	g.samples++

	capacity := elapsed.Seconds() * g.cores
	used := w.work.Seconds() / capacity
	load := max(used, w.hottestArena.Seconds()/tickPeriod.Seconds())
	g.load += (load - g.load) / 2 // A tick can be longer than a window.
	lateShare := 0.0
	if used >= lateMattersFrom {
		lateShare = float64(w.late) / float64(max(1, w.ticks))
	}

	g.shareOutBotTime((w.work-w.botWork).Seconds()/capacity, lateShare >= tooLate)
	// A room that the system interrupts cuts its bots short for a tick or two, which is no news.
	hindered := w.botsCutShort >= 5
	g.limited.follow(elapsed, hindered, untilLimited, untilUnhindered)

	g.strained = g.load >= overloadedAt || lateShare >= tooLate
	overloaded := g.strained
	if g.busy.on {
		overloaded = g.load >= recoveredAt || lateShare >= punctualAgain
	}
	g.busy.follow(elapsed, overloaded, untilBusy, untilReady)
}

// latch is a switch that follows a condition only once that has lasted.
type latch struct {
	on bool
	// dissent is for how much longer the condition has disagreed than agreed, of late.
	dissent time.Duration
}

func (l *latch) follow(elapsed time.Duration, condition bool, untilOn, untilOff time.Duration) {
	// One long stall, as when a laptop sleeps, is one sign and not many.
	elapsed = min(elapsed, 2*SampleEvery)
	if condition == l.on {
		l.dissent = max(0, l.dissent-elapsed)
		return
	}
	l.dissent += elapsed
	if condition && l.dissent >= untilOn || !condition && l.dissent >= untilOff {
		*l = latch{on: condition}
	}
}
