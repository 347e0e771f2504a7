// Package predict runs a client's copy of an arena ahead of the server, so that its
// player's inputs show at once. It is handed frames and the local time, in
// milliseconds. docs/netcode.md explains the timeline.
package predict

import (
	"math"

	"tronio/internal/play/replica"
	"tronio/internal/wire"
)

// Predictor is a replica that looks ahead.
type Predictor struct {
	*replica.Replica

	clock  clock
	inputs inputs
	future future
	// ridesFrom is the first tick on which riders move, as far as is known.
	ridesFrom int64

	drawn map[*replica.Rider]*drawn
	poses []Pose
	shown [2 * maxAhead]step // the own rider's, by tick
	stats Stats
}

// Stats say how well prediction is doing.
type Stats struct {
	// Lead is the ticks from the latest update to the drawn time.
	Lead float64 `json:"lead"`
	// Early is the latest Pong.Early.
	Early int64 `json:"early"`
	// Nudge is how much faster than real time the clock runs: 0.1 is a tenth.
	Nudge float64 `json:"nudge"`
	// Compared counts the updates for ticks on which the own rider was drawn riding, and
	// Corrected those that put it elsewhere. A death is neither.
	Compared  int `json:"compared"`
	Corrected int `json:"corrected"`
	// Checks are the latest comparisons of checksums, oldest first.
	Checks []replica.Check `json:"checks"`
}

const checksKept = 8

// New returns a predictor for one connection.
func New(unmarshal wire.Unmarshal) *Predictor {
	return &Predictor{Replica: replica.New(unmarshal), drawn: map[*replica.Rider]*drawn{}, stats: Stats{Checks: []replica.Check{}}}
}

// Read is the replica's, for a frame that has come at some time.
func (p *Predictor) Read(frame []byte, binary bool, now float64) ([]wire.Message, error) {
	messages, err := p.Replica.Read(frame, binary)
	p.observe(messages, now)
	return messages, err
}

// Take is the replica's, for messages that have come at some time.
func (p *Predictor) Take(messages []wire.Message, err error, now float64) error {
	err = p.Replica.Take(messages, err)
	p.observe(messages, now)
	return err
}

func (p *Predictor) observe(messages []wire.Message, now float64) {
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Login:
			p.clock = clock{}
			p.inputs = inputs{}
			p.ridesFrom = 0
		case *wire.Settings:
			p.future.follow(m.Rules)
		case *wire.Room:
			p.ridesFrom = ridesFrom(m, p.ridesFrom)
		case *wire.Spawn:
			if m.Player.ID == p.Me && !m.Sync {
				p.inputs.spawned(m.Tick)
				clear(p.shown[:])
			}
		case *wire.Pong:
			p.ponged(m, now)
		case *wire.Update:
			if me := p.Rider(p.Me); me != nil {
				p.inputs.confirm(me.Tick)
			}
			p.compare(m)
		}
	}
}

func ridesFrom(room *wire.Room, before int64) int64 {
	switch room.Phase {
	case wire.PhaseRound:
		return min(before, room.Tick)
	case wire.PhaseCountdown:
		return room.EndsTick + 1
	}
	return math.MaxInt64
}

func (p *Predictor) ponged(pong *wire.Pong, now float64) {
	if pong.Tick > 0 { // A pong with no tick did not come from a room.
		p.clock.ponged(pong, now)
	}
	if pong.Early != nil {
		p.stats.Early = *pong.Early
	}
}

func (p *Predictor) compare(update *wire.Update) {
	if me, shown := p.Rider(p.Me), p.shownOn(update.Tick); me != nil && me.Alive() && me.Tick == update.Tick && shown.tick == update.Tick && update.Tick >= p.ridesFrom {
		p.stats.Compared++
		if shown.head != me.Open.B || shown.heading != me.Heading() {
			p.stats.Corrected++
		}
	}
	if update.Checksum != 0 {
		p.stats.Checks = append(p.stats.Checks[max(0, len(p.stats.Checks)+1-checksKept):], p.Checked)
	}
}

func (p *Predictor) shownOn(tick int64) *step { return &p.shown[uint64(tick)%uint64(len(p.shown))] }

// Ahead returns the tick to draw, with its fraction. It is not known before the first
// snapshot and pong.
func (p *Predictor) Ahead(now float64) (tick float64, known bool) {
	tick = p.clock.tick(now)
	return tick, p.clock.known && p.Rules.TickRate > 0
}

// Sending takes every request on its way to the server, and returns it as it should
// go. Pings must have the local time, and should go four times a second.
//
// An input is stamped for the tick that is being drawn, so the next frame shows it,
// unless it already names a later one.
func (p *Predictor) Sending(request wire.Request, now float64) wire.Request {
	tick, known := p.Ahead(now)
	switch {
	case request.Kind == wire.KindPing:
		p.clock.pinged(request.Time)
	case !request.IsInput():
	case known:
		request.Stamped = true
		request.Tick = max(request.Tick, int64(tick)+1, p.Tick+1)
		p.inputs.add(request)
	case request.Kind == wire.KindSteer:
		p.inputs.aim = request
		p.inputs.aim.Tick = p.Tick
	}
	return request
}

// Stats returns the present figures.
func (p *Predictor) Stats() Stats {
	p.stats.Nudge = p.clock.nudge
	return p.stats
}
