package v1

import "tronio/internal/wire"

// powers is a rider's moves and pickup. Each tick is in the future, or zero.
type powers struct {
	jumpUntil, jumpReady int64
	dashUntil, dashReady int64
	holds                string
	holdsUntil           int64
	fireReady            int64
	slideUntil           int64
}

// ticks lists them in the order of their bits in the format.
func (p *powers) ticks() [7]*int64 {
	return [...]*int64{&p.jumpUntil, &p.jumpReady, &p.dashUntil, &p.dashReady, &p.fireReady, &p.slideUntil, &p.holdsUntil}
}

func (r *reader) powers(now int64) (p powers) {
	present := r.byte()
	for i, tick := range p.ticks() {
		if present>>i&1 != 0 {
			*tick = r.tick(now)
		}
	}
	if p.holdsUntil != 0 {
		p.holds = itemKinds[r.below(len(itemKinds))]
	}
	return p
}

// at returns the powers that are still ahead on a tick.
func (p powers) at(now int64) powers {
	if p == (powers{}) {
		return p
	}
	for _, tick := range p.ticks() {
		if *tick <= now {
			*tick = 0
		}
	}
	if p.holdsUntil == 0 {
		p.holds = ""
		p.fireReady = 0
	}
	return p
}

// traits returns the powers as today's messages have them, sorted by name, in the storage of a list.
func (p *powers) traits(rules *rules, storage wire.Powers) wire.Traits {
	traits := wire.Traits{Powers: storage[:0]}
	if *p == (powers{}) {
		return traits
	}
	for _, power := range [...]wire.Power{
		{Name: "dashReady", Number: float64(p.dashReady)},
		{Name: "dashUntil", Number: float64(p.dashUntil)},
		{Name: "fireReady", Number: float64(p.fireReady)},
		{Name: "holds", Item: p.holds},
		{Name: "holdsUntil", Number: float64(p.holdsUntil)},
		{Name: "jumpReady", Number: float64(p.jumpReady)},
		{Name: "jumpUntil", Number: float64(p.jumpUntil)},
		{Name: "slideUntil", Number: float64(p.slideUntil)},
	} {
		if power.Number != 0 || power.Item != "" {
			traits.Powers = append(traits.Powers, power)
		}
	}
	if speed := rules.speed(p.dashUntil != 0); speed != rules.PlayerSpeed {
		traits.Speed = speed
	}
	return traits
}
