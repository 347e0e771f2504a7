package overload

import (
	"net/netip"
	"time"
)

const (
	// Bots get up to half of all cores, and less where that would take rooms past comfortable.
	// They keep a little even then.
	mostBotShare  = 0.5
	leastBotShare = 0.05
	comfortable   = 0.7

	// addressBotCores is the CPU for the bots in the rooms of one address. It carries one room
	// of 31 experts, or dozens of ordinary ones.
	addressBotCores = 0.25

	// Time that bots leave unused is kept for this long, since they think in bursts.
	savings = 4 * tickPeriod
	// leastThinking is what a room's bots may have even if the rest of its tick is too long.
	leastThinking = time.Millisecond
)

// pool is a token bucket of CPU time, which the bots of some rooms share.
type pool struct {
	cores    float64 // The pool fills at this rate.
	balance  time.Duration
	filledAt time.Time

	// The rooms that have drawn on it: in the last whole window, and so far in this one.
	rooms, roomsSoFar int
}

func (p *pool) fill(now time.Time) {
	if now.After(p.filledAt) {
		p.balance = min(p.balance+scale(min(now.Sub(p.filledAt), savings), p.cores), scale(savings, p.cores))
		p.filledAt = now
	}
}

func (p *pool) spend(spent time.Duration) {
	p.balance = max(p.balance-spent, -scale(savings, p.cores))
}

// fairShare returns the time in each tick that a room is sure of, whatever the others take.
func (p *pool) fairShare() time.Duration {
	return scale(tickPeriod, p.cores/float64(max(1, p.rooms, p.roomsSoFar)))
}

func scale(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }

// shareOutBotTime sets the pools for the next window, given the share of all cores that other
// work has taken. The caller holds g.mu.
func (g *Governor) shareOutBotTime(otherWork float64, late bool) {
	// Backing off fast and returning slowly finds the limit without swinging across it.
	share := g.botShare + 0.01
	if late {
		share = g.botShare / 2
	}
	g.botShare = max(leastBotShare, min(share, mostBotShare, comfortable-otherWork))
	g.allBots.cores = g.botShare * g.cores

	g.allBots.startWindow()
	for address, p := range g.byAddress {
		p.startWindow()
		if p.rooms == 0 {
			delete(g.byAddress, address)
		}
	}
}

func (p *pool) startWindow() {
	p.rooms = p.roomsSoFar
	p.roomsSoFar = 0
}

// poolsOf returns those that an address's bots draw on. The caller holds g.mu.
func (g *Governor) poolsOf(address netip.Prefix) [2]*pool {
	if !address.IsValid() {
		return [2]*pool{&g.allBots}
	}
	if g.byAddress[address] == nil {
		g.byAddress[address] = &pool{cores: addressBotCores}
	}
	return [2]*pool{&g.allBots, g.byAddress[address]}
}

// BotTime returns how long the room's bots may think in the tick that is starting. They count
// against an address, unless that is invalid. Report the outcome with Tick.BotWork.
//
// A room that keeps within its fair share always has that. One that wants more competes for
// what the pools have left. So rooms with costly bots hinder only each other.
func (m *Meter) BotTime(now time.Time, payer netip.Prefix) time.Duration {
	g := m.governor
	g.mu.Lock()
	defer g.mu.Unlock()
	m.pools = g.poolsOf(payer)

	share := tickPeriod
	spare := tickPeriod
	for _, p := range m.pools {
		if p == nil {
			continue
		}
		if m.countedIn != g.samples {
			p.roomsSoFar++
		}
		p.fill(now)
		share = min(share, p.fairShare())
		spare = min(spare, p.balance)
	}
	m.countedIn = g.samples

	// One decision can cost many shares, so a debt is remembered for a second's worth.
	sharesIn := func(d time.Duration) time.Duration { return share * time.Duration(int(d/tickPeriod)) }
	m.credit = max(-sharesIn(time.Second), min(m.credit+share, sharesIn(savings)))
	fitsInTick := max(leastThinking, scale(tickPeriod, comfortable)-m.otherWork)
	return min(fitsInTick, max(m.credit, spare))
}
