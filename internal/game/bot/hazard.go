package bot

import (
	"math"
	"slices"

	"tronio/ecs"
)

// hazardMargin is how many ticks early a bot would rather be out of a hazard, since it may yet be
// slowed or cut off on the way.
const hazardMargin = 40

// hazard is floor that an item warns of. All within a radius of its spine is deadly from one tick to another.
type hazard struct {
	spine       ecs.Segment
	radius      float64
	from, until int64
}

func blastAt(at ecs.Point, radius float64, tick int64) hazard {
	return hazard{spine: ecs.Segment{A: at, B: at}, radius: radius, from: tick, until: tick + legTicks}
}

func (g *Guide) appendHazards(hazards []hazard, w *ecs.World, me ecs.Slot) []hazard {
	for _, kind := range g.hazards {
		for _, item := range kind.All(w) {
			if !w.Mates(item.Owner, me) {
				hazards = append(hazards, blastAt(item.At, float64(kind.Reach.Float(w)), item.Until))
			}
		}
	}
	for _, kind := range g.warnings {
		for _, item := range kind.All(w) {
			// A warning with no deadline waits until nobody is in its way.
			if item.Until != 0 && !w.Mates(item.Owner, me) {
				hazards = append(hazards, hazard{spine: ecs.Segment{A: item.From, B: item.At}, from: item.Until, until: math.MaxInt64})
			}
		}
	}
	return hazards
}

// skirtsWallToCome reports whether the bot could reach a wall that an item warns of before its next decision.
func (b *Bot) skirtsWallToCome(me *ecs.Rider) bool {
	near := float64(float64(b.skill.reaction+legTicks) * b.speed)
	return slices.ContainsFunc(b.search.hazards, func(h hazard) bool {
		return h.until == math.MaxInt64 && h.spine.DistanceTo(me.Head()) < near
	})
}

// touches reports whether a rider of some radius on a way would be in the hazard.
func (h *hazard) touches(way ecs.Segment, radius float64) bool {
	// The second radius allows for turns that slip, and for bends that bulge.
	return h.spine.Within(way, h.radius+radius+radius)
}

// meets reports whether a leg touches the hazard while that is deadly, or up to margin ticks before.
func (h *hazard) meets(from, to pose, radius float64, margin int64) bool {
	return from.tick < h.until && h.from-margin <= to.tick && h.touches(ecs.Segment{A: from.at, B: to.at}, radius)
}
