package systems

import "tronio/ecs"

// Zones is rounds that are won on points, which riders earn inside a moving disc.
var Zones = &Mode{
	Name:       "zones",
	Help:       "The first to the target takes the round. After a crash you are soon back, with your points, and trails fade.",
	ScoreLabel: "Points",
	Arena:      ecs.Party,
	Rules:      []*Rule{Rounds, Zone, Comeback, Fade, Jump, Dash},
	Defaults:   map[string]float64{"wallUpdate": 0, "respawnDelay": 3 * ecs.TickRate},
}

// Zone is a disc that drifts across the arena and shrinks. It pays the riders inside it, and gives
// a round to the first of them to reach a target.
var Zone = &Rule{
	Name:        "zone",
	Look:        zoneLook,
	Options:     []*ecs.Option{zoneTarget, zonePay, zoneAlone, zoneStart, zoneEnd, zoneShrinkTicks, zoneSpeed, zoneLimit},
	Components:  []ecs.AnyComponent{earnings, inZone},
	Items:       []*Item{zone},
	Effects:     []*Effect{entered},
	Status:      &Status{Power: "inZone", Label: "Scoring"},
	RoundStarts: placeZone,
	Stage:       AfterScore,
	Update: func(w *ecs.World) {
		moveZone(w)
		payZone(w)
	},
	Judge:    judgeZone,
	Target:   zoneTarget,
	Attracts: zoneAttracts,
	Advise:   adviseZone,
}

var (
	zoneTarget      = ecs.Whole("zoneTarget", 100, 1, 100_000, "Points that take a round")
	zonePay         = ecs.Number("zonePay", 4, 0.1, 1000, "Points for a second in the zone")
	zoneAlone       = ecs.Number("zoneAlone", 3, 1, 100, "Times as many for a rider alone there")
	zoneStart       = ecs.Number("zoneStart", 0.2, 0.01, 0.45, "The zone's first radius, as a share of the arena's side")
	zoneEnd         = ecs.Number("zoneEnd", 0.11, 0.01, 0.45, "Its last radius")
	zoneShrinkTicks = ecs.Ticks("zoneShrinkTicks", 45*ecs.TickRate, 1, 10*ecs.Minute, "How long it takes to shrink")
	zoneSpeed       = ecs.Number("zoneSpeed", 1, 0.1, 30, "Distance that it drifts in a tick")
	zoneLimit       = ecs.Ticks("zoneLimit", 3*ecs.Minute, ecs.TickRate, 60*ecs.Minute, "When the rider who leads takes the round anyway")

	earnings = ecs.NewLastingComponent[earned]("earned")
	inZone   = ecs.NewComponent[presence]("inZone")

	zoneLook = Look{
		Color: "#5dffc8",
		Icon:  "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
		Help:  "Ride inside it to score, faster if no rival is there. It drifts and shrinks.",
	}
	zone = &Item{Name: "zone", Look: zoneLook, Shape: Disc}

	entered = &Effect{Name: "enter", Ms: 350, Radius: 34, Ring: true, Private: true, Sound: []Note{
		{Wave: Triangle, From: 523.3, Seconds: 0.2, Volume: 0.16},
		{Wave: Triangle, From: 784, Seconds: 0.3, Volume: 0.16, Delay: 0.08},
	}}
)

// earned is a rider's points in this round, which outlast a crash as its own Points do not. Sum is in
// points times ecs.TickRate, so that a whole pay for each second adds up with no rounding.
type earned struct{ Sum float64 }

// presence is on a rider that is inside the zone.
type presence struct {
	Inside bool `power:"inZone"`
}

// placeZone shows the zone in the middle for the countdown.
func placeZone(w *ecs.World) {
	for _, old := range zone.All(w) {
		w.RemoveItem(old.ID)
	}
	middle := w.Settings.ArenaSize / 2
	radius := zoneRadius(w, 0)
	zone.Add(w, ecs.Item{
		At:     ecs.Point{X: middle, Y: middle},
		Until:  max(w.Match.Until, w.Tick+1),
		Growth: ecs.Growth{FromSize: radius, Size: radius},
	})
}

// zoneRadius returns the zone's radius some ticks into a round.
func zoneRadius(w *ecs.World, ticks int64) float32 {
	progress := min(1, float32(ticks)/zoneShrinkTicks.Float(w))
	share := zoneStart.Float(w) + float32(progress*(zoneEnd.Float(w)-zoneStart.Float(w)))
	return w.Settings.Snap(float64(share * w.Settings.ArenaSize))
}

// moveZone starts the zone's next leg when one has ended. Each leg is an item, so clients need
// no more news until it ends.
func moveZone(w *ecs.World) {
	for _, leg := range zone.All(w) {
		if w.Tick < leg.Until {
			continue
		}
		to := w.RandomPoint(float64(max(leg.Size, zoneRadius(w, zoneShrinkTicks.Int(w)))))
		until := w.Tick + max(ecs.TickRate, int64(leg.At.Distance(to)/float64(zoneSpeed.Float(w))))
		w.RemoveItem(leg.ID)
		zone.Add(w, ecs.Item{
			At:     to,
			Until:  until,
			Flight: ecs.Flight{From: leg.At, Owner: ecs.Nobody},
			Growth: ecs.Growth{FromSize: leg.Size, Size: zoneRadius(w, until-w.Match.Since)},
		})
	}
}

// beyondZone returns how far outside the zone a point is now. It is negative inside.
func beyondZone(w *ecs.World, at ecs.Point) float64 {
	for _, leg := range zone.All(w) {
		return at.Distance(leg.PlaceOn(w.Tick)) - leg.SizeOn(w.Tick)
	}
	return 0
}

// markInside notes which riders are in the zone. It reports whether two of them are rivals.
func markInside(w *ecs.World) (contested bool) {
	first := ecs.Nobody
	for r := range w.Living() {
		if beyondZone(w, r.Head()) >= 0 {
			inZone.Remove(w, r)
			continue
		}
		if first == ecs.Nobody {
			first = r.Slot
		}
		contested = contested || !w.SameSide(first, r.Slot)
		if inZone.Of(w, r) == nil {
			inZone.Set(w, r, presence{Inside: true})
			entered.Show(w, r.Slot, r.Head(), 0)
		}
	}
	return contested
}

// sideIsInside reports whether a rider or one of its mates is alive in the zone.
func sideIsInside(w *ecs.World, slot ecs.Slot) bool {
	if w.TeamOf(slot) == ecs.NoTeam {
		return w.Rider(slot).Alive && inZone.Of(w, w.Rider(slot)) != nil
	}
	for r := range w.Living() {
		if w.SameSide(slot, r.Slot) && inZone.Of(w, r) != nil {
			return true
		}
	}
	return false
}

// payZone pays sides. Every rider of a team has the team's points, whoever of them is inside.
func payZone(w *ecs.World) {
	pay := zonePay.Float(w)
	if isContested := markInside(w); !isContested {
		pay *= zoneAlone.Float(w)
	}
	for r := range w.Riders() {
		var sum float64
		if e := earnings.Of(w, r); e != nil {
			sum = e.Sum
		}
		if sideIsInside(w, r.Slot) {
			sum += float64(pay)
			earnings.Set(w, r, earned{sum})
		}
		r.Points = uint32(sum / ecs.TickRate)
		r.Best = max(r.Best, r.Points)
	}
}

// judgeZone plays on while two sides are level at the target.
func judgeZone(w *ecs.World) (winner ecs.Slot, over bool) {
	winner = Foremost(w, func(r *ecs.Rider) uint32 { return r.Points })
	reached := winner != ecs.Nobody && int64(w.Rider(winner).Points) >= zoneTarget.Int(w)
	return winner, reached || !HasRivals(w) || w.Tick-w.Match.Since >= zoneLimit.Int(w)
}

// zoneAttracts has a bot head for the zone, and then stay in it for as long as it can see.
func zoneAttracts(w *ecs.World, me *ecs.Rider, stretch Stretch) float64 {
	const weight, looks, ticksApart = 1.6, 3, 10
	stride := float64(ticksApart * float64(me.Speed))
	value := 0.0
	for i := range looks {
		beyond := beyondZone(w, stretch.At(min(float64(float64(i+1)*stride), stretch.Length)))
		if beyond < 0 {
			value++
		} else {
			gained := max(0, beyondZone(w, me.Head())) - beyond
			value += float64(0.7 * max(-1, min(1, gained/float64(float64(i+1)*stride))))
		}
	}
	return weight * value / looks
}

// adviseZone has a bot dash for a zone that is far off and dead ahead, in a mode that has [Dash].
func adviseZone(w *ecs.World, me *ecs.Rider, s Situation) Advice {
	if w.Settings.Options[Dash.Name].Number == 0 || s.Trapped() || !canDash(w, me) {
		return Advice{}
	}
	burst := dashLength(w, me)
	before := beyondZone(w, me.Head())
	gained := before - beyondZone(w, me.Head().Ahead(me.Heading, burst))
	if before < burst || gained < 0.8*burst || !s.OpenAhead(2*burst) {
		return Advice{}
	}
	return Advice{Press: ecs.Dash, Straight: dashTicks.Int(w)}
}
