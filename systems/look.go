package systems

import (
	"cmp"
	"strings"

	"tronio/ecs"
)

// Look is how something is shown and explained.
type Look struct {
	// Label is its name for players. The default is its own name with a capital.
	Label string `json:"label"`
	// Color is "#rrggbb". The default is white.
	Color string `json:"color"`
	// Icon is SVG path data, which is stroked in a square of 24.
	Icon string `json:"icon,omitempty"`
	// Help is a sentence or two for How to play, with no numbers, since options change those.
	Help string `json:"help,omitempty"`
}

func (l Look) named(name string) Look {
	l.Label = cmp.Or(l.Label, capitalised(name))
	l.Color = cmp.Or(l.Color, "#ffffff")
	return l
}

func capitalised(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// Status marks the riders that have some power, with the rule's colour and icon.
type Status struct {
	// Power names one of the rule's powers.
	Power string
	// Label says what the rider is, if the rule's own label does not.
	Label string
	// Ticks is how long it lasts, if the power is a deadline.
	Ticks *ecs.Option
	// Sparks has the rider throw sparks, in place of wearing an aura and a token.
	Sparks bool
}
