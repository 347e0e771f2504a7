package systems

import (
	"math"

	"tronio/ecs"
)

const (
	// maxDraws is how many drawn rounds in a row end a match. Players who have all
	// walked away crash together every time, and would otherwise do so for good.
	maxDraws = 3

	// The starting ring's radius, as a share of the arena's side.
	ringShare = 0.36
	// ringTwist turns each rider from the centre, so that nobody starts on a
	// collision course with the rider opposite: 20°.
	ringTwist = 3641
)

// match moves play through its phases: countdown, round, result, and again until
// somebody has won enough rounds.
type match struct{}

func (match) Name() string { return "match" }

func (match) Update(w *ecs.World) {
	m := &w.Match
	switch {
	case !m.Playing():
		if w.Inputs.StartMatch {
			*m = ecs.Match{}
			for r := range w.Riders() {
				*r.Score = ecs.Score{}
			}
			startRound(w)
		}
	case w.Inputs.EndMatch:
		endMatch(w)
	case m.Phase == ecs.Round:
		judgeRound(w)
	case w.Tick < m.Until:
	case m.Phase == ecs.Countdown:
		enter(w, ecs.Round, 0)
	case m.Decided:
		endMatch(w)
	default:
		startRound(w)
	}
}

func enter(w *ecs.World, phase ecs.Phase, ticks uint32) {
	w.Match.Phase, w.Match.Since, w.Match.Until = phase, w.Tick, 0
	if ticks > 0 {
		w.Match.Until = w.Tick + int64(ticks)
	}
}

// startRound stands every rider on an even ring. The ring's rotation and each
// rider's neighbours are drawn afresh, so that no slot has a better place.
func startRound(w *ecs.World) {
	n := w.RiderCount()
	if n < 2 {
		endMatch(w)
		return
	}
	places := make([]int, n)
	for i := range places {
		j := int(w.Random() * float64(i+1))
		places[i], places[j] = places[j], i
	}
	size, rotation := w.Settings.ArenaSize, ecs.HeadingOf(w.Random()*2*math.Pi)
	for r := range w.Riders() {
		outward := rotation + ecs.Heading(places[0]<<16/n)
		places = places[1:]
		w.Spawn(r.Slot, ecs.Point{X: size / 2, Y: size / 2}.Ahead(outward, float64(size)*ringShare), outward+1<<15+ringTwist)
		w.Delta.Spawns = append(w.Delta.Spawns, ecs.Spawn{Tick: w.Tick, Slot: r.Slot, At: r.Head(), Heading: r.Heading})
	}
	for _, item := range w.TimedItems() {
		w.RemoveItem(item.ID)
	}
	w.Edge = ecs.Edge{}
	w.Match.Round++
	w.Match.Winner = ecs.Nobody
	enter(w, ecs.Countdown, w.Settings.Countdown)
}

// judgeRound ends the round when at most one rider is left.
func judgeRound(w *ecs.World) {
	var survivor *ecs.Rider
	for r := range w.Living() {
		if survivor != nil {
			return
		}
		survivor = r
	}
	m := &w.Match
	if survivor == nil {
		m.Draws++
		m.Decided = m.Draws >= maxDraws
	} else {
		survivor.Wins++
		m.Winner, m.Draws, m.Decided = survivor.Slot, 0, survivor.Wins >= w.Settings.RoundsToWin
	}
	enter(w, ecs.RoundOver, w.Settings.ResultPause)
}

func endMatch(w *ecs.World) {
	w.Match.Winner = w.Leader()
	enter(w, ecs.MatchOver, 0)
}

// inRound runs a system only while riders ride, and so holds them still for the
// countdown and the result.
type inRound struct{ System }

func (s inRound) Update(w *ecs.World) {
	if w.Match.Phase == ecs.Round {
		s.System.Update(w)
	}
}
