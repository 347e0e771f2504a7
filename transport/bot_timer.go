package transport

import (
	"net/netip"
	"time"

	"tronio/internal/room"
)

// botTimer is a runner, as the game.BotTimer of its room.
type botTimer struct {
	runner   *runner
	started  time.Time
	allowed  time.Duration
	cutShort bool // The bots ran out of time in the latest tick.
}

func (t *botTimer) Start() {
	r := t.runner
	r.watch.Enter(r.thinking)
	t.started = time.Now()
	t.allowed = r.meter.BotTime(t.started, r.botPayer())
}

func (t *botTimer) HasTime() bool {
	t.cutShort = t.cutShort || time.Since(t.started) >= t.allowed
	return !t.cutShort
}

func (t *botTimer) Stop() { t.runner.watch.Enter(t.runner.running) }

// botPayer returns the address that the room's bots count against: that of whoever has been in
// it longest, who is as a rule its host. A drop-in arena's bots are the operator's.
func (r *runner) botPayer() netip.Prefix {
	if c := r.conns[r.room.LongestConnected()]; c != nil && r.kind != room.DropIn {
		return c.address
	}
	return netip.Prefix{}
}
