package systems

import (
	"strconv"

	"tronio/ecs"
)

// KillPay gives a living rider points for each kill, and announces streaks of kills in one life.
var KillPay = &Rule{
	Name: "killPay",
	Look: Look{
		Label: "Kills pay",
		Color: "#ffd75e",
		Icon:  "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M12 8v8M8 12h8",
		Help:  "A rival who hits your trail while you ride earns you points.",
	},
	Switch:     OnWhenServed,
	Options:    []*ecs.Option{killPoints},
	Components: []ecs.AnyComponent{streaks},
	Effects:    []*Effect{bounty, doubleKill, tripleKill, rampage, unstoppable},
	Stage:      AfterScore,
	Update:     payForKills,
	describe: func(c *Catalog, s *ecs.Settings) {
		c.Effect(bounty.Name).Text = "+" + strconv.Itoa(int(s.Get(killPoints)))
	},
}

var (
	killPoints = ecs.Whole("killPoints", 100, 1, 10_000, "Points for a kill")

	streaks = ecs.NewComponent[streak]("streak")

	bounty = &Effect{Name: "bounty", Ms: 1200, Sound: []Note{
		{Wave: Square, From: 987.8, Seconds: 0.08, Volume: 0.07},
		{Wave: Square, From: 1318.5, Seconds: 0.3, Volume: 0.07, Delay: 0.08},
	}}

	doubleKill  = streakEffect("doubleKill", "Double kill", 392)
	tripleKill  = streakEffect("tripleKill", "Triple kill", 493.9)
	rampage     = streakEffect("rampage", "Rampage", 587.3)
	unstoppable = streakEffect("unstoppable", "Unstoppable", 784)
)

// streak counts a rider's kills in this life.
type streak struct{ Kills uint32 }

// streakEffect returns an announcement, with a chord that rises from a pitch.
func streakEffect(name, words string, pitch float64) *Effect {
	return &Effect{Name: name, Announce: words, Ms: 700, Radius: 70, Ring: true, Marker: true, Sound: []Note{
		{Wave: Triangle, From: pitch, Seconds: 0.3, Volume: 0.14, Delay: 0.2},
		{Wave: Triangle, From: pitch * 1.5, Seconds: 0.3, Volume: 0.14, Delay: 0.3},
		{Wave: Triangle, From: pitch * 2, Seconds: 0.5, Volume: 0.14, Delay: 0.4},
	}}
}

// announcementOf returns the effect for a streak that has just reached some kills, or nil.
func announcementOf(kills uint32) *Effect {
	switch {
	case kills == 2:
		return doubleKill
	case kills == 3:
		return tripleKill
	case kills == 5:
		return rampage
	case kills%10 == 0:
		return unstoppable
	}
	return nil
}

func payForKills(w *ecs.World) {
	for death := range Crashed(w) {
		if w.HasRider(death.Owner) && w.Rider(death.Owner).Alive && !w.SameSide(death.Owner, death.Slot) {
			extendStreak(w, w.Rider(death.Owner), death.Contact)
		}
	}
	// The score system has just set each rider's points by its age alone.
	for r, s := range streaks.Living(w) {
		r.Points = pointsForAge(w, r) + s.Kills*uint32(killPoints.Int(w))
		r.Best = max(r.Best, r.Points)
	}
}

func extendStreak(w *ecs.World, killer *ecs.Rider, at ecs.Point) {
	kills := uint32(1)
	if before := streaks.Of(w, killer); before != nil {
		kills += before.Kills
	}
	streaks.Set(w, killer, streak{kills})

	bounty.Show(w, killer.Slot, at, 0)
	if announcement := announcementOf(kills); announcement != nil {
		announcement.Show(w, killer.Slot, killer.Head(), 0)
	}
}
