package systems

import (
	"cmp"
	"math"

	"tronio/ecs"
)

const (
	// maxDraws is how many drawn rounds in a row end a match. Players who have all
	// walked away crash together every time, and would otherwise do so for good.
	maxDraws = 3

	// ringShare is the starting ring's radius, as a share of the arena's side.
	ringShare = 0.36
	// ringTwist turns each rider from the centre, so that nobody starts on a
	// collision course with the rider opposite: 20°.
	ringTwist = 3641
)

// Rounds plays a mode in matches: countdown, round, result, and again until somebody has won
// enough rounds. Another rule, such as [LastRiding], must judge them.
var Rounds = &Rule{Name: "rounds", Options: []*ecs.Option{RoundsToWin, Countdown, resultPause}}

var (
	// RoundsToWin is the option that a room calls "rounds".
	RoundsToWin = ecs.Whole("roundsToWin", 3, 1, math.MaxUint32, "Round wins that take a match")

	// Countdown is the time from the start of a round's first phase until riders move.
	Countdown = ecs.Ticks("countdown", 3*ecs.TickRate, ecs.TicksPerUpdate, ecs.Minute, "Pause before a round")

	resultPause = ecs.Ticks("resultPause", 3*ecs.TickRate, ecs.TicksPerUpdate, ecs.Minute, "Pause after a round")
)

// ResultPause returns the ticks from the end of a round to the next countdown.
func ResultPause(w *ecs.World) int64 { return resultPause.Int(w) }

// Leader returns a rider of the side with the most wins if there is just one, and otherwise ecs.Nobody.
func Leader(w *ecs.World) ecs.Slot { return Foremost(w, func(r *ecs.Rider) uint32 { return r.Wins }) }

// match is the system of Rounds. It moves play through its phases.
type match struct {
	rules       []*Rule
	startRadius float64 // This is 0 for the usual ring.
}

func (match) Name() string { return "match" }

func (s match) Update(w *ecs.World) {
	m := &w.Match
	switch {
	case !m.Playing():
		if w.Inputs.StartMatch {
			*m = ecs.Match{}
			for r := range w.Riders() {
				*r.Score = ecs.Score{}
			}
			s.startRound(w)
		}
	case w.Inputs.EndMatch:
		endMatch(w)
	case m.Phase == ecs.Round:
		s.judgeRound(w)
	case w.Tick < m.Until: // The countdown or the pause goes on.
	case m.Phase == ecs.Countdown:
		enterPhase(w, ecs.Round, 0)
	case m.Decided:
		endMatch(w)
	default:
		s.startRound(w)
	}
}

// enterPhase starts a phase that lasts for some ticks, or for a time that is not known if that is 0.
func enterPhase(w *ecs.World, phase ecs.Phase, ticks int64) {
	w.Match.Phase = phase
	w.Match.Since = w.Tick
	w.Match.Until = 0
	if ticks > 0 {
		w.Match.Until = w.Tick + ticks
	}
}

// startRound stands every rider on an even ring. The ring's rotation and each
// rider's neighbours are drawn afresh, so that no slot has a better place.
func (s match) startRound(w *ecs.World) {
	n := w.RiderCount()
	if !HasRivals(w) {
		endMatch(w)
		return
	}
	places := make([]int, n)
	for i := range places {
		j := int(w.Random() * float64(i+1))
		places[i], places[j] = places[j], i
	}
	size := w.Settings.ArenaSize
	rotation := ecs.HeadingOf(w.Random() * 2 * math.Pi)
	radius := cmp.Or(s.startRadius, float64(size)*ringShare)
	for r := range w.Riders() {
		outward := rotation + ecs.Heading(places[0]<<16/n)
		places = places[1:]
		w.Strip(r)
		w.Spawn(r.Slot, ecs.Point{X: size / 2, Y: size / 2}.Ahead(outward, radius), outward+1<<15+ringTwist)
		w.Delta.Spawns = append(w.Delta.Spawns, ecs.Spawn{Tick: w.Tick, Slot: r.Slot, At: r.Head(), Heading: r.Heading})
	}
	for _, item := range w.Items() {
		w.RemoveItem(item.ID)
	}
	w.Match.Round++
	w.Match.Winner = ecs.Nobody
	enterPhase(w, ecs.Countdown, Countdown.Int(w))

	for _, rule := range s.rules {
		if rule.RoundStarts != nil {
			rule.RoundStarts(w)
		}
	}
}

// judgeRound ends the round when some rule says that it is over. The first such rule names the winner.
func (s match) judgeRound(w *ecs.World) {
	for _, rule := range s.rules {
		if rule.Judge == nil {
			continue
		}
		if winner, over := rule.Judge(w); over {
			endRound(w, winner)
			return
		}
	}
}

func endRound(w *ecs.World, winner ecs.Slot) {
	m := &w.Match
	if w.HasRider(winner) {
		for r := range w.Riders() {
			if w.SameSide(winner, r.Slot) {
				r.Wins++
			}
		}
		m.Winner = winner
		m.Draws = 0
		m.Decided = int64(w.Rider(winner).Wins) >= RoundsToWin.Int(w)
	} else {
		m.Draws++
		m.Decided = m.Draws >= maxDraws
	}
	enterPhase(w, ecs.RoundOver, resultPause.Int(w))
}

func endMatch(w *ecs.World) {
	w.Match.Winner = Leader(w)
	enterPhase(w, ecs.MatchOver, 0)
}

// onlyInRound wraps each of some systems in an inRound.
func onlyInRound(order []System) []System {
	for i, system := range order {
		order[i] = inRound{system}
	}
	return order
}

// inRound runs a system only while riders ride, and so holds them still for the
// countdown and the result.
type inRound struct{ System }

func (s inRound) Update(w *ecs.World) {
	if w.Match.Phase == ecs.Round {
		s.System.Update(w)
	}
}
