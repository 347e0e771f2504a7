package predict

import (
	"slices"

	"tronio/internal/play/peer"
	"tronio/internal/relay"
	"tronio/internal/wire"
)

// The input delay is the ticks by which a relay room is drawn behind the tick that an input is in time for.
// Each takes one off every rollback, and so makes rivals less of a guess, but an own turn shows that much later.
const (
	// freeLead is the lead that needs no delay: that of a round trip of about 70 ms.
	freeLead = 6
	// delayShare of any more lead becomes delay, up to mostDelay.
	delayShare = 1.0 / 3
	mostDelay  = 4
	// delayStep is the most that it changes in an update, so that the picture's pace is off by a fortieth at most.
	delayStep = 0.05
)

// relayed is what a predictor has in a relay room.
type relayed struct {
	peer     peer.Peer
	rollback rollback
	delay    float64
}

// RelayStats say how a relay room is doing.
type RelayStats struct {
	// Verified is the latest tick that is final, and Delay the input delay in ticks.
	Verified int64   `json:"verified"`
	Delay    float64 `json:"delay"`
	// Rollbacks counts them, and Depth is the ticks that the latest one replayed.
	Rollbacks int `json:"rollbacks"`
	Depth     int `json:"depth"`
	// Restores counts the states that were taken from another player.
	Restores int `json:"restores"`
	// Hash is the client's own as of HashTick, or empty.
	HashTick int64  `json:"hashTick"`
	Hash     string `json:"hash"`
}

// Relayed reports whether the client runs the game: from a relay room's first frame until an ordinary snapshot.
func (p *Predictor) Relayed() bool { return p.relayed != nil }

// Outgoing returns the binary frames that must go to the server after a Read, in order.
func (p *Predictor) Outgoing() [][]byte {
	if p.relayed == nil {
		return nil
	}
	return p.relayed.peer.Outgoing()
}

// Corrupt damages the verified world of a relay room, to show the recovery.
func (p *Predictor) Corrupt() {
	if f := p.follower(); f != nil {
		peer.Corrupt(f.Game)
	}
}

// RollBack has the next Poses of a relay room roll back, as a late input would.
func (p *Predictor) RollBack() {
	if p.relayed != nil {
		p.relayed.rollback.isSound = false
	}
}

// follower returns nil unless the client has a relay room's game.
func (p *Predictor) follower() *relay.Follower {
	if p.relayed == nil {
		return nil
	}
	return p.relayed.peer.Follower()
}

// readRelayed is Read for a relay room's frame. A peer that fails asks for a new game by itself.
func (p *Predictor) readRelayed(frame []byte, now float64) ([]wire.Message, error) {
	if p.relayed == nil {
		p.relayed = new(relayed)
	}
	r := p.relayed
	if err := r.peer.Receive(frame); err != nil {
		return nil, err
	}
	f := p.follower()
	if f == nil {
		return nil, nil
	}
	if frame[0] == relay.MarkUpdate {
		if f.Latest.HadOrders || slices.ContainsFunc(f.Latest.Inputs, p.isSurprise) {
			p.RollBack()
		}
		p.adaptDelay(now)
	}

	messages, _ := r.peer.Next()
	err := p.Replica.Take(messages, nil)
	p.observe(messages, now)
	p.noteRelayedSteering()
	return messages, err
}

// noteRelayedSteering forgets each own aim that the verified world has had. A rule may turn the rider from it.
func (p *Predictor) noteRelayedSteering() {
	for _, in := range p.follower().Latest.Inputs {
		if own := p.seatOf(in.ID); own != nil && in.Kind == wire.KindSteer && own.inputs.aim.Steering == in.Steering {
			own.inputs.aim = wire.Request{}
		}
	}
}

// expect makes an own input what the server will pass on, and has the forecast take it in.
func (r *relayed) expect(request *wire.Request) {
	request.Steering.Aim = relay.RoundAim(request.Steering.Aim)
	if r.rollback.isSound && r.rollback.forecast.World.Tick >= request.Tick {
		r.rollback.isSound = false
	}
}

// isSurprise reports whether the server has an input that the forecast did not.
func (p *Predictor) isSurprise(in relay.Input) bool {
	own := p.seatOf(in.ID)
	return own == nil || !slices.ContainsFunc(own.inputs.pending, func(sent wire.Request) bool {
		return sent.Tick == in.Tick && sent.Kind == in.Kind && sent.Steering == in.Steering && sent.Action == in.Action
	})
}

// adaptDelay is for the moment at which an update arrives, when the lead is the round trip and the clock's margin.
func (p *Predictor) adaptDelay(now float64) {
	if !p.clock.known {
		return
	}
	r := p.relayed
	lead := p.clock.tick(now) - float64(p.follower().Game.Now())
	wanted := max(0, min(float64((lead-freeLead)*delayShare), mostDelay))
	r.delay += max(-delayStep, min(wanted-r.delay, delayStep))
}

// noteOrdinary ends relayed play at a snapshot from the server's own world, or at a new login.
func (p *Predictor) noteOrdinary(messages []wire.Message) {
	for _, message := range messages {
		switch message.(type) {
		case *wire.Settings, *wire.Login:
			p.relayed = nil
		}
	}
}

func (p *Predictor) relayStats() *RelayStats {
	r := p.relayed
	if r == nil {
		return nil
	}
	stats := &RelayStats{Verified: p.Tick, Delay: r.delay, Rollbacks: r.rollback.count, Depth: r.rollback.depth, Restores: r.peer.Restores()}
	if f := p.follower(); f != nil && f.HashTick != 0 {
		stats.HashTick = f.HashTick
		stats.Hash = f.Hash.String()
	}
	return stats
}
