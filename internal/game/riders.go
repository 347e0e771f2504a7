package game

import "tronio/ecs"

// idleTicks is how long a dead player may do nothing before its trail goes.
const idleTicks = 60 * ecs.TickRate

// syncRiders gives the world a rider for exactly the players who should have one.
func (g *Referee) syncRiders() {
	g.removeRiders(func(e *entrant) bool { return !e.WantsRider })

	a := &g.arena
	free := 0 // No slot below it is free.
	for _, e := range a.entrants {
		if !e.WantsRider || e.slot != ecs.Nobody {
			continue
		}
		for free < len(a.riders) && a.riders[free] != nil {
			free++
		}
		g.addRider(e, ecs.Slot(free))
	}
}

func (g *Referee) addRider(e *entrant, slot ecs.Slot) {
	a := &g.arena
	if int(slot) == len(a.riders) {
		a.riders = append(a.riders, nil)
	}
	a.riders[slot] = e
	e.slot = slot
	e.Rode = true
	if e.Team != 0 {
		e.Score.Wins = g.match.TeamWins[e.Team]
	}

	if err := a.World.AddRider(slot); err != nil {
		panic(err) // The arena's riders and the world disagree.
	}
	*a.World.Rider(slot).Score = e.Score
	a.World.SetTeam(slot, ecs.Team(e.Team))
	g.journal.Added(slot, e.Score)

	if e.Holds && g.endless {
		in := g.inputs.at(a.World.Tick + 1)
		in.Holds = append(in.Holds, slot)
	}
	e.Holds = false
}

// removeRiders takes the riders of some players, in one pass however many they are.
func (g *Referee) removeRiders(goes func(*entrant) bool) {
	a := &g.arena
	removed := false
	for slot, e := range a.riders {
		if e == nil || !goes(e) {
			continue
		}
		e.Score = a.score(e)
		a.World.RemoveRider(e.slot)
		g.journal.Removed(e.slot)
		a.riders[slot] = nil
		e.slot = ecs.Nobody
		e.bot = nil
		removed = true
	}
	if removed {
		g.inputs.cancel(func(slot ecs.Slot) bool { return !a.World.HasRider(slot) })
	}
}

// benchIdlePlayers takes the riders of those who have stopped playing, since in
// endless play their trails would stand for good. They keep their seats.
func (g *Referee) benchIdlePlayers() {
	if !g.endless {
		return
	}
	w := g.arena.World
	for _, e := range g.arena.entrants {
		if e.Bot || e.slot == ecs.Nobody || w.Tick-e.lastActive < idleTicks {
			continue
		}
		if rider := w.Rider(e.slot); !rider.Alive && !rider.WantsRespawn {
			e.WantsRider = false
			e.Benched = true
			g.config.Observer.Benched(e.ID)
		}
	}
}
