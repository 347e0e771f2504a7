package bot

import "tronio/ecs"

const (
	// A route is made of legs: bends of legTurn at full rate, and straights of legTicks.
	legTurn  = 1 << 13 // This is 45°.
	legTicks = 9
	// legsPerRay is how many straight legs one ray tests. Most of a short ray's cost is in starting it.
	legsPerRay = 4
)

// pose is the end of one leg of a way. Steering for its heading from the end of
// the leg before gets there.
type pose struct {
	at      ecs.Point
	heading ecs.Heading
	tick    int64
	clear   float64 // No wall is nearer than this straight ahead, which spares the next legs a ray.
}

// search looks, depth first, for a way to stay alive until a goal.
type search struct {
	w       *ecs.World
	slot    ecs.Slot
	rate    uint16  // This is the most turn in a tick.
	rivals  []rival // The search keeps clear of these.
	hazards []hazard
	margin  int64 // The search keeps out of a hazard for so many ticks before the hazard is deadly.
	style   *style
	speed   float64
	goal    int64 // A way that lasts until this tick is good enough.

	way  []pose // This is the way being tried. It starts where the rider is.
	best []pose // This is the way that has lasted longest so far.
	legs int    // This counts the legs tried since the latest opening.
}

func (s *search) end() pose { return s.way[len(s.way)-1] }

// lasts returns the tick until which the best way stays alive.
func (s *search) lasts() int64 { return s.best[len(s.best)-1].tick }

// try searches on from an opening, whose poses need only headings and ticks, and
// reports whether it reached the goal.
func (s *search) try(opening []pose) bool {
	s.way = s.way[:1]
	s.legs = 0
	for _, leg := range opening {
		if leg.tick > s.end().tick && !s.extend(leg.heading, leg.tick-s.end().tick) {
			return false
		}
	}
	return s.explore()
}

// tryHeading is try with a turn to a heading as the opening.
func (s *search) tryHeading(heading ecs.Heading) bool {
	start := s.way[0]
	return s.try([]pose{{heading: heading, tick: start.tick + max(legTicks, s.ticksToTurn(start.heading.Gap(heading)))}})
}

// explore adds legs to the way, straight ones first, and reports whether it reached the goal.
func (s *search) explore() bool {
	from := s.end()
	length := len(s.way)
	for _, turn := range [...]ecs.Heading{0, legTurn, 1<<16 - legTurn} {
		if from.tick >= s.goal || s.legs >= s.style.maxLegs {
			break
		}
		s.legs++
		ticks := int64(legTicks)
		if turn != 0 {
			ticks = s.ticksToTurn(legTurn)
		}
		if s.extend(from.heading+turn, ticks) && s.explore() {
			return true
		}
		s.way = s.way[:length]
	}
	return from.tick >= s.goal
}

func (s *search) ticksToTurn(gap uint16) int64 {
	return (int64(gap) + int64(s.rate) - 1) / int64(s.rate)
}

// extend adds some ticks of steering toward aim to the way, as far as that is open,
// and reports whether all of it was.
func (s *search) extend(aim ecs.Heading, ticks int64) (open bool) {
	for open = true; open && ticks > 0; {
		// A bend bulges out from the chord that is tested, so it goes in short pieces.
		from := s.end()
		piece := min(ticks, legTicks)
		if from.heading != aim {
			piece = min(piece, s.ticksToTurn(legTurn/2))
		}
		var to pose
		to, open = s.ride(from, aim, piece)
		if open {
			s.way = append(s.way, to)
			ticks -= piece
		}
	}
	if s.end().tick > s.lasts() {
		s.best = append(s.best[:0], s.way...)
	}
	return open
}

// ride steers toward aim for some ticks, and reports whether the way is open.
func (s *search) ride(from pose, aim ecs.Heading, ticks int64) (pose, bool) {
	radius := float64(s.w.Settings.PlayerSize)
	to := from
	if from.heading == aim {
		to.at = to.at.Ahead(aim, float64(float64(ticks)*s.speed))
	} else {
		for range ticks {
			to.heading = to.heading.Toward(aim, s.rate)
			to.at = to.at.Ahead(to.heading, s.speed)
		}
	}
	to.tick += ticks

	if edge := s.w.Edge; edge.Warned > 0 && to.tick+legTicks >= edge.FallsAt && s.w.Inset(to.at) < edge.Warned+s.w.Settings.PlayerSize {
		return to, false
	}
	for i := range s.hazards {
		if s.hazards[i].meets(from, to, radius, s.margin) {
			return to, false
		}
	}
	if s.meetsRival(from, to) || s.meetsItself(to) {
		return to, false
	}

	ridden := from.at.Distance(to.at)
	length := ridden + 1
	if from.heading != aim {
		first := from.heading.Toward(aim, s.rate)
		chord := first + ecs.Heading(int16(to.heading-first)/2)
		to.clear = 0
		return to, s.w.Clearance(s.slot, from.at, chord, length) >= length
	}
	if from.clear < length {
		from.clear = s.w.Clearance(s.slot, from.at, aim, float64(legsPerRay*length))
	}
	to.clear = from.clear - ridden
	return to, from.clear >= length
}

// meetsRival reports whether a leg comes close to the wall that a rival will have laid.
func (s *search) meetsRival(from, to pose) bool {
	ahead := to.tick - s.w.Tick
	if ahead > 2*s.style.rivalHorizon {
		return false
	}
	for i := range s.rivals {
		r := &s.rivals[i]
		wall := ecs.Segment{A: r.head, B: r.head.Ahead(r.heading, float64(min(ahead+legTicks, s.style.rivalHorizon))*r.pace*s.speed)}
		if wall.Within(ecs.Segment{A: from.at, B: to.at}, gapRadii*float64(s.w.Settings.PlayerSize)) {
			return true
		}
	}
	return false
}

// meetsItself reports whether a pose is close to the way so far, which will be a wall. The way's
// points are a leg apart at most, hence the wide berth.
func (s *search) meetsItself(to pose) bool {
	radius := float64(s.w.Settings.PlayerSize)
	berth := float64(s.style.berth * radius)
	// The neck is in ticks. A slow rider is still near where it was a leg ago.
	neck := max(legTicks, int64(4.5*radius/s.speed))
	var farUntil int64 // The way cannot have come close before this tick.
	for i := range s.way {
		earlier := &s.way[i]
		if to.tick-earlier.tick <= neck {
			break
		}
		if earlier.tick < farUntil {
			continue
		}
		spare := to.at.Distance(earlier.at) - berth
		if spare < 0 {
			return true
		}
		farUntil = earlier.tick + int64(spare/s.speed)
	}
	return false
}
