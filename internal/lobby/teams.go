package lobby

import (
	"slices"

	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

func (l *Lobby) teams() int { return setup.Teams(l.config.Modes, &l.settings) }

// teamSizes returns how many players each team has, by its number, with or without the bots.
func (l *Lobby) teamSizes(withBots bool) []int {
	sizes := make([]int, wire.MaxTeams+1)
	if l.teams() == 0 {
		return sizes
	}
	for _, p := range l.players {
		if p.Team != 0 && (withBots || !p.IsBot()) {
			sizes[p.Team]++
		}
	}
	return sizes
}

// smallestTeam returns the first of those with the fewest, or 0 without teams.
func (l *Lobby) smallestTeam(sizes []int) int {
	if l.teams() == 0 {
		return 0
	}
	inUse := sizes[1 : l.teams()+1]
	return 1 + slices.Index(inUse, slices.Min(inUse))
}

func (l *Lobby) teamForNewcomer() int { return l.smallestTeam(l.teamSizes(false)) }

// deal puts each of some players, in turn, in the team that is then the smallest.
func (l *Lobby) deal(players []*Player, sizes []int, takes func(*Player) bool) {
	for _, p := range players {
		if takes(p) {
			p.Team = l.smallestTeam(sizes)
			sizes[p.Team]++
		}
	}
}

func (l *Lobby) dealBots() {
	if l.teams() > 0 {
		l.deal(l.players, l.teamSizes(false), (*Player).IsBot)
	}
}

// dealAll makes the teams afresh, from some order of the players.
func (l *Lobby) dealAll(order []*Player) {
	sizes := make([]int, wire.MaxTeams+1)
	l.deal(order, sizes, func(p *Player) bool { return !p.IsBot() })
	l.deal(order, sizes, (*Player).IsBot)
}

// changeTeams moves one of the guest's own players. The host may move any person, or shuffle them.
func (l *Lobby) changeTeams(g *Guest, request *wire.Request) *wire.Error {
	switch {
	case l.teams() == 0:
		return notNow("This room has no teams. The host can turn them on.")
	case l.room.Playing():
		return notNow("Change teams between matches.")
	case request.Shuffles && g != l.host.acting:
		return notHost()
	case request.Shuffles:
		order := slices.Clone(l.players)
		l.random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		l.dealAll(order)
		return nil
	case request.Target == "":
		return l.withPlayer(g, request, l.move)
	}

	switch p := l.find(request.Target); {
	case p == nil:
		return hasLeft()
	case p.Guest != g && g != l.host.acting:
		return notHost()
	case p.IsBot():
		return notNow("Bots go where they even out the sides. Move people instead.")
	case p.Guest.Spectator:
		return notNow("A spectator has no team.")
	default:
		return l.move(p, request)
	}
}

func (l *Lobby) move(p *Player, request *wire.Request) *wire.Error {
	if request.Team < 1 || request.Team > l.teams() {
		return notNow("This room has only %d teams.", l.teams())
	}
	p.Team = request.Team
	return nil
}
