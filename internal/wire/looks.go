package wire

import "slices"

// Shape is how a player's cycle is drawn. Every shape crashes as the same disc.
type Shape string

// Shapes lists the shapes by their numbers in the binary codec. The usual one has no name.
var Shapes = []Shape{"", "dart", "tank", "wing"}

// number returns 0 for a shape that is not listed.
func (s Shape) number() byte { return byte(max(0, slices.Index(Shapes, s))) }

// shapeNumbered gives the usual shape for one from a later release.
func shapeNumbered(number byte) Shape {
	if int(number) >= len(Shapes) {
		return ""
	}
	return Shapes[number]
}
