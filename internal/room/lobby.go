package room

import (
	"slices"
	"time"

	"tronio/ecs"
	"tronio/internal/wire"
)

// Ticks until a match starts by itself.
const (
	allReadyWait  = 2 * ecs.TickRate
	halfReadyWait = 15 * ecs.TickRate
	quickWait     = 10 * ecs.TickRate
)

// hostGrace keeps the host of a room that has moved from being whoever is back first.
const hostGrace = 5 * time.Second

// lobby is the state of a room with a code that is not about riding.
type lobby struct {
	host     *player  // nil in a room with no host, or no people
	kicked   []string // tokens, oldest first
	chat     allowance
	restarts allowance
	hostDue  time.Time // until when a host whom the cluster has cut off is waited for

	// The tick on which each reason to start falls due; 0 while it does not hold.
	allReady, halfReady, quick int64
}

func (l *lobby) reset(players []*player) {
	l.allReady = 0
	l.halfReady = 0
	l.quick = 0
	for _, p := range players {
		p.ready = false
	}
}

// startsAt returns when the next match starts by itself, or 0.
func (l *lobby) startsAt() (tick int64) {
	for _, due := range [...]int64{l.allReady, l.halfReady, l.quick} {
		if due != 0 && (tick == 0 || due < tick) {
			tick = due
		}
	}
	return tick
}

// tendLobby runs the timers that keep idle people, the host too, from blocking a start.
func (r *Room) tendLobby() {
	if r.playing() {
		return
	}
	present := r.count(func(p *player) bool { return p.viewer != nil })
	ready := r.count(func(p *player) bool { return p.viewer != nil && p.ready })
	gathering := r.config.Kind == Quick && r.world.Match.Phase == ecs.Waiting
	run := func(due *int64, holds bool, wait int64) {
		if !holds || present == 0 || !r.canStart() {
			*due = 0
		} else if *due == 0 {
			*due = r.world.Tick + wait
		}
	}
	run(&r.lobby.allReady, ready == present || gathering && present == r.settings.MaxPlayers, allReadyWait)
	run(&r.lobby.halfReady, 2*ready >= present, halfReadyWait)
	run(&r.lobby.quick, gathering, quickWait)
	if due := r.lobby.startsAt(); due != 0 && r.world.Tick >= due && r.flow.next == stay {
		r.flow.next = begin
	}
}

func (r *Room) canStart() bool {
	people := r.people()
	return people > 0 && (!r.nextMode().InRounds() || people+r.botsWanted() >= 2)
}

// receiveInLobby handles the requests that only a room with a code has.
func (r *Room) receiveInLobby(p *player, request wire.Request) *wire.Error {
	switch {
	case r.config.Kind == DropIn:
		return wire.Errorf(wire.NotNow, "A drop-in arena has no lobby, host or chat. Create a room for those.")
	case request.Kind != wire.KindReady && request.Kind != wire.KindChat:
		return r.receiveFromHost(p, request)
	case p.role != person:
		return wire.Errorf(wire.NotNow, "Spectators only watch. Take a seat to join in.")
	case request.Kind == wire.KindChat:
		return r.chat(p, request.Text)
	case r.playing():
		return wire.Errorf(wire.NotNow, "The game has started already.")
	}
	p.ready = request.Ready
	return nil
}

// electHost hands the room to the connected person who came first, if the host is
// not connected. With nobody connected, a host who still has a seat stays host.
func (r *Room) electHost() {
	if host := r.lobby.host; r.config.Kind != Hosted || host != nil && host.viewer != nil {
		return
	} else if !r.lobby.hostDue.IsZero() && slices.Contains(r.players, host) {
		return
	}
	if i := slices.IndexFunc(r.players, func(p *player) bool { return p.viewer != nil }); i >= 0 {
		r.lobby.host = r.players[i]
	} else if !slices.Contains(r.players, r.lobby.host) {
		r.lobby.host = nil
	}
}
