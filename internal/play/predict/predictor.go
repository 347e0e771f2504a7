// Package predict runs a client's copy of an arena ahead of the server, so that its
// players' inputs show at once. It is handed frames and the local time, in
// milliseconds. docs/netcode.md explains the timeline.
package predict

import (
	"math"
	"slices"

	"tronio/internal/bounded"
	"tronio/internal/play/replica"
	"tronio/internal/relay"
	"tronio/internal/wire"
)

// Predictor is a replica that looks ahead.
type Predictor struct {
	*replica.Replica

	clock  clock
	seats  [wire.MaxLocalSeats]seat
	future future
	// relayed is nil outside a relay room. In one, it takes the place of the future.
	relayed *relayed
	// ridesFrom is the first tick on which riders move, as far as is known.
	ridesFrom int64

	focus   box
	focused bool
	coasted []float32 // The Laid of the latest poses that coast.
	glide   []step    // The storage of coastOnFoot.

	drawn map[string]*drawn // by player ID, so that it outlasts a snapshot
	poses []Pose
	stats Stats
}

// seat is what is kept for one of the client's own players.
type seat struct {
	inputs inputs
	shown  [2 * maxAhead]step // by tick
}

func (s *seat) shownOn(tick int64) *step { return &s.shown[uint64(tick)%uint64(len(s.shown))] }

// Stats say how well prediction is doing.
type Stats struct {
	// Lead is the ticks from the latest update to the drawn time.
	Lead float64 `json:"lead"`
	// Early is the latest Pong.Early.
	Early int64 `json:"early"`
	// Nudge is how much faster than real time the clock runs: 0.1 is a tenth.
	Nudge float64 `json:"nudge"`
	// Compared counts the updates for ticks on which an own rider was drawn riding, and
	// Corrected those that put it elsewhere. A death is neither.
	Compared  int `json:"compared"`
	Corrected int `json:"corrected"`
	// Checks are the latest comparisons of checksums, oldest first.
	Checks []replica.Check `json:"checks"`
	// Relay is nil outside a relay room.
	Relay *RelayStats `json:"relay,omitempty"`
}

const checksKept = 8

// New returns a predictor for one connection.
func New(unmarshal wire.Unmarshal) *Predictor {
	return &Predictor{Replica: replica.New(unmarshal), drawn: map[string]*drawn{}, stats: Stats{Checks: []replica.Check{}}}
}

// Read is the replica's, for a frame that has come at some time.
func (p *Predictor) Read(frame []byte, binary bool, now float64) ([]wire.Message, error) {
	if binary && relay.IsFrame(frame) {
		return p.readRelayed(frame, now)
	}
	messages, err := p.Replica.Read(frame, binary)
	p.noteOrdinary(messages)
	p.observe(messages, now)
	return messages, err
}

// Take is the replica's, for messages that have come at some time.
func (p *Predictor) Take(messages []wire.Message, err error, now float64) error {
	if p.Relayed() {
		return nil // These came by datagram, and left the server before it handed the game over.
	}
	err = p.Replica.Take(messages, err)
	p.observe(messages, now)
	return err
}

func (p *Predictor) observe(messages []wire.Message, now float64) {
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Login:
			p.clock = clock{}
			clear(p.seats[:])
			p.ridesFrom = 0
		case *wire.Seat:
			p.seats[m.Seat] = seat{}
		case *wire.Settings:
			p.future.follow(m.Rules)
		case *wire.Room:
			p.ridesFrom = ridesFrom(m, p.ridesFrom)
		case *wire.Spawn:
			if !m.Sync {
				p.spawned(m)
			}
		case *wire.Pong:
			p.ponged(m, now)
		case *wire.Update:
			p.updated(m)
		}
	}
}

// seatOf returns nil for a player who is not the client's own.
func (p *Predictor) seatOf(id string) *seat {
	if i := slices.Index(p.Seats[:], id); i >= 0 && id != "" {
		return &p.seats[i]
	}
	return nil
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

// spawned forgets a rider's life before.
func (p *Predictor) spawned(spawn *wire.Spawn) {
	delete(p.drawn, spawn.Player.ID)
	if own := p.seatOf(spawn.Player.ID); own != nil {
		own.inputs.spawned(spawn.Tick)
		clear(own.shown[:])
	}
}

func (p *Predictor) updated(update *wire.Update) {
	for i, id := range p.Seats {
		if own := p.Rider(id); own != nil {
			p.seats[i].inputs.confirm(own.Tick)
			if own.Tick >= p.ridesFrom { // Until a rider has moved, no update shows its throttle.
				p.seats[i].inputs.faced(own.Heading(), own.Tick)
			}
			p.compare(own, p.seats[i].shownOn(update.Tick), update.Tick)
		}
	}
	if update.Checksum != 0 {
		p.stats.Checks = bounded.Append(p.stats.Checks, p.Checked, checksKept)
	}
}

// compare counts whether an own rider was drawn on a tick where the server has it.
func (p *Predictor) compare(own *replica.Rider, shown *step, tick int64) {
	if !moves(own) || own.Tick != tick || shown.tick != tick || tick < p.ridesFrom {
		return
	}
	p.stats.Compared++
	if shown.head != own.Open.B || shown.heading != own.Heading() || shown.height != heightOf(own) {
		p.stats.Corrected++
	}
}

func moves(rider *replica.Rider) bool { return rider.Alive() || rider.Ghost() }

// Ahead returns the tick to draw, with its fraction. It is not known before the first
// snapshot and pong.
func (p *Predictor) Ahead(now float64) (tick float64, known bool) {
	tick, known = p.inTimeFor(now)
	if p.Relayed() {
		tick -= p.relayed.delay
	}
	return tick, known
}

// inTimeFor returns the tick, with its fraction, after which an input that is sent now can apply.
func (p *Predictor) inTimeFor(now float64) (tick float64, known bool) {
	return p.clock.tick(now), p.clock.known && p.Rules.TickRate > 0
}

// Sending takes every request on its way to the server, and returns it as it should
// go. Pings must have the local time, and should go four times a second.
//
// An input is stamped for the tick that is being drawn, so the next frame shows it,
// unless it already names a later one or a relay room has an input delay. An action on foot also says how old the news of its rivals is.
func (p *Predictor) Sending(request wire.Request, now float64) wire.Request {
	tick, known := p.inTimeFor(now)
	switch {
	case request.Kind == wire.KindPing:
		p.clock.pinged(request.Time)
	case !request.IsInput() || request.Seat >= len(p.seats):
	case known:
		request.Stamped = true
		request.Tick = max(request.Tick, int64(tick)+1, p.Tick+1)
		if request.Kind == wire.KindAction && p.Rules.Catalog.OnFoot {
			request.Behind = uint8(min(request.Tick-p.Tick, math.MaxUint8))
		}
		if p.Relayed() {
			p.relayed.expect(&request)
		}
		p.seats[request.Seat].inputs.add(request)
	case request.Kind == wire.KindSteer:
		aim := request
		aim.Tick = p.Tick
		p.seats[request.Seat].inputs.aim = aim
	}
	return request
}

// Stats returns the present figures.
func (p *Predictor) Stats() Stats {
	p.stats.Nudge = p.clock.nudge
	p.stats.Relay = p.relayStats()
	return p.stats
}
