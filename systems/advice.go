package systems

import "tronio/ecs"

// Situation is what a bot has made of its surroundings, for Rule.Advise.
type Situation interface {
	// Trapped reports whether the bot has found no way to stay alive.
	Trapped() bool
	// Prize returns the place of the item that the bot is after, if any.
	Prize() (at ecs.Point, ok bool)
	// Rivals returns the nearest riders of other sides, nearest first.
	Rivals() []*ecs.Rider
	// OpenAhead reports whether riding straight for a distance meets no wall, none that a rival
	// will have laid by then, and nothing that an item warns of.
	OpenAhead(distance float64) bool
	// Evades reports whether the bot sees a way to stay alive if a circle is deadly on some tick.
	// If so it takes that way. A bot that does not look so far ahead sees no danger.
	Evades(at ecs.Point, radius float64, tick int64) bool
	// CutsOff reports whether riding straight for a distance crosses just ahead of the nearest rival.
	CutsOff(distance float64) bool
}

// Stretch is a straight ride that a bot is considering. It is free of walls.
type Stretch struct {
	From    ecs.Point
	Heading ecs.Heading
	Length  float64
}

// At returns the point at some distance along the stretch.
func (s Stretch) At(distance float64) ecs.Point { return s.From.Ahead(s.Heading, distance) }

// Advice is what a rule tells a bot to do. The zero value is nothing.
type Advice struct {
	// Press is a button to press now.
	Press ecs.Action
	// Straight is the ticks for which to go straight on. A bot takes only one such piece of advice
	// at a time: that of the rule which comes last in its mode.
	Straight int64
}

// clearAhead returns how far, up to a limit, a rider could ride straight on from a point.
func clearAhead(w *ecs.World, r *ecs.Rider, from ecs.Point, limit float64) float64 {
	return w.Clearance(r.Slot, from, r.Heading, limit)
}

// ticksAhead returns where a rider will be after some ticks, if it goes straight on.
func ticksAhead(r *ecs.Rider, ticks float64) ecs.Point {
	return r.Head().Ahead(r.Heading, float64(ticks*float64(r.Speed)))
}
