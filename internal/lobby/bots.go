package lobby

import (
	"cmp"
	"slices"

	"tronio/internal/text"
	"tronio/internal/wire"
)

var botNames = [...]string{
	"Ampere", "Arc", "Bit", "Bolt", "Cache", "Cipher", "Comet", "Diode",
	"Echo", "Flux", "Gamma", "Glitch", "Helix", "Ion", "Jolt", "Kernel",
	"Laser", "Lumen", "Neon", "Nova", "Ohm", "Photon", "Pixel", "Prism",
	"Pulse", "Quark", "Relay", "Spark", "Surge", "Vector", "Volt", "Zener",
}

// botsAskedFor returns how many the room's settings call for. With teams, bots also even out the sides.
func (l *Lobby) botsAskedFor() int {
	if l.config.Kind == DropIn {
		return max(0, l.settings.Bots-max(0, l.room.PeopleRiding()-1))
	}
	wanted := l.settings.Bots
	if teams := l.teams(); teams > 0 {
		largest := slices.Max(l.teamSizes(false))
		each := max(largest, (l.People()+wanted+teams-1)/teams)
		wanted = each*teams - l.People()
	}
	return max(0, min(wanted, l.settings.MaxPlayers-l.People()))
}

// BalanceBots adds and removes bots. Never call it in mid-round, where a rider that vanished would decide it.
func (l *Lobby) BalanceBots() {
	inMatch := l.room.InMatch()
	if i := slices.IndexFunc(l.players, func(p *Player) bool { return p.retires }); i >= 0 && !inMatch {
		l.removePlayers("", l.players[i])
	}
	missing := l.holdBots(l.botsAskedFor()) - (len(l.players) - l.People())
	for ; missing < 0; missing++ {
		l.removePlayers("", l.spareBot())
	}
	if !inMatch {
		l.dealBots()
	}
	for ; missing > 0; missing-- {
		l.add(&Player{
			ID: l.config.NewID(), Name: l.botName(), Color: l.unusedColor(),
			Shape: wire.Shapes[l.random.IntN(len(wire.Shapes))], Team: l.smallestTeam(l.teamSizes(true)),
		})
	}
}

// spareBot returns the one that would be missed least, from the largest team that has one.
func (l *Lobby) spareBot() *Player {
	sizes := l.teamSizes(true)
	bots := slices.DeleteFunc(slices.Clone(l.players), func(p *Player) bool { return !p.IsBot() })
	return slices.MinFunc(bots, func(a, b *Player) int {
		return cmp.Or(cmp.Compare(sizes[b.Team], sizes[a.Team]), cmp.Compare(l.room.Worth(a), l.room.Worth(b)))
	})
}

// retireDoubles has the bots that have a person's name or colour make way for others.
func (l *Lobby) retireDoubles(person *Player) {
	if len(l.players) > mostCompared {
		return
	}
	name := text.Skeleton(person.Name)
	for _, p := range l.players {
		isDouble := p.Color == person.Color && len(l.players) < len(palette) || text.Skeleton(p.Name) == name
		p.retires = p.retires || p.IsBot() && isDouble
	}
}

// botName draws a name that nobody in the room has, while one is left.
func (l *Lobby) botName() (name string) {
	for _, i := range l.random.Perm(len(botNames)) {
		name = botNames[i]
		hasIt := func(p *Player) bool { return p.Name == name }
		if len(l.players) > mostCompared || l.names[text.Skeleton(name)] == 0 && !slices.ContainsFunc(l.players, hasIt) {
			break
		}
	}
	return name
}
