package lobby

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// Ticks until a match starts by itself.
const (
	allReadyWait  = 2 * ecs.TickRate
	halfReadyWait = 15 * ecs.TickRate
	quickWait     = 10 * ecs.TickRate
)

// idleTicks is how long a screen goes untouched before a start stops waiting for its players.
const idleTicks = 60 * ecs.TickRate

// start has the tick on which each reason to start falls due, or 0 while it does not hold.
type start struct {
	allReady, halfReady, quick int64
	latest                     int64 // This is the tick of the latest start or stop.
}

// StartsAt returns when the next match starts by itself, or 0.
func (l *Lobby) StartsAt() (tick int64) {
	for _, due := range [...]int64{l.start.allReady, l.start.halfReady, l.start.quick} {
		if due != 0 && (tick == 0 || due < tick) {
			tick = due
		}
	}
	return tick
}

// Restarted notes that play has begun, or has been stopped.
func (l *Lobby) Restarted() {
	l.start = start{latest: l.room.Now()}
	for _, p := range l.players {
		p.Ready = false
	}
}

// MatchEnded gives those who played in it a full minute at its result.
func (l *Lobby) MatchEnded() {
	for _, g := range l.guests {
		if g.activeAt > l.start.latest {
			l.Touch(g)
		}
	}
}

func (l *Lobby) setReady(p *Player, request *wire.Request) *wire.Error {
	if l.room.Playing() {
		return hasStarted()
	}
	p.Ready = request.Ready
	return nil
}

func hasStarted() *wire.Error { return notNow("The game has started already.") }

func (l *Lobby) isIdle(p *Player) bool {
	return !p.Ready && l.room.Now()-p.Guest.activeAt >= idleTicks && !l.room.Playing()
}

// StartIsDue runs the timers that keep idle people, the host too, from blocking a start. Call it
// for each update while nothing is being played. gathering is set before a quick room's first match.
func (l *Lobby) StartIsDue(gathering bool) bool {
	var present, ready, idle int
	for _, p := range l.players {
		if p.IsBot() || !p.Guest.Connected {
			continue
		}
		present++
		if p.Ready {
			ready++
		} else if l.isIdle(p) {
			idle++
		}
	}

	now := l.room.Now()
	possible := present > 0 && l.CanStart()
	run := func(due *int64, holds bool, wait int64) {
		if !holds || !possible {
			*due = 0
		} else if *due == 0 {
			*due = now + wait
		}
	}
	run(&l.start.allReady, ready == present || gathering && present == l.settings.MaxPlayers, allReadyWait)
	run(&l.start.halfReady, ready > 0 && 2*ready >= present-idle, halfReadyWait)
	run(&l.start.quick, gathering, quickWait)
	return l.StartsAt() != 0 && now >= l.StartsAt()
}

// CanStart reports whether there are players enough for the next match or round.
func (l *Lobby) CanStart() bool {
	switch {
	case l.People() == 0:
		return false
	case !l.config.Modes.Find(l.settings.Mode).InRounds():
		return true
	case l.teams() > 0:
		return l.botsWanted() > 0 || slices.Max(l.teamSizes(false)) < l.People()
	}
	return l.People()+l.botsWanted() >= 2
}

func (l *Lobby) startRefusal() *wire.Error {
	switch {
	case l.room.Playing():
		return hasStarted()
	case l.CanStart():
		return nil
	case l.People() == 0:
		return notNow("Nobody has a seat yet. Invite a friend.")
	case l.botShare().Most() == 0 && (l.People() == 1 || l.botsAskedFor() > 0):
		return notNow("A match needs a rival, and the server has no bot to spare just now. Invite a friend.")
	case l.teams() > 0:
		return notNow("Everybody is in one team. Move somebody, or shuffle.")
	}
	return notNow("A match needs two riders. Invite a friend or add a bot.")
}
