package systems

import (
	"cmp"
	"iter"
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

// Item declares a kind of ecs.Item. The page, its minimap, replays, videos and the terminal draw it
// from this alone.
type Item struct {
	Name  string
	Look  Look
	Shape Shape
	// Size is the radius of those that have no ecs.Growth of their own. Without either, one is as
	// large as a rider.
	Size *ecs.Option
	// Reach, if set, is the radius within which one does harm when its time is up. Everybody sees
	// that circle, and bots keep out of it.
	Reach *ecs.Option
	// Lies lets riders touch it: see [Item.Touched]. One that lies cannot fly.
	Lies bool
	// Flashes has it blink, as a warning.
	Flashes bool
	Hint    Hint
	// Tiles returns the map of an item whose shape is Tiles.
	Tiles func(s *ecs.Settings) *TileMap
}

// thinLine is the Size of a Line that is as wide as the usual wall. No rule has it among its Options.
var thinLine = ecs.Number("thinLine", 4, 4, 4, "Half the width of a thin line")

// Add puts one in the arena. It stays until its rule removes it, whatever its Until.
func (kind *Item) Add(w *ecs.World, item ecs.Item) {
	if item.FromSize > 0 {
		const speck = 1.0 / 256 // A Size of 0 would mean that it has no Growth.
		item.Size = max(item.Size, speck)
	}
	if kind.Tiles != nil {
		// Clients count the falls from the item's tick, which they are told only of an item with an Until.
		for _, fall := range kind.Tiles(&w.Settings).Falls {
			item.Until = max(item.Until, w.Tick+fall)
		}
	}
	item.Kind = kind.Name
	item.Lies = kind.Lies
	w.AddItem(item)
}

// Launch sends one flying from a rider's head, to get somewhere on some tick.
func (kind *Item) Launch(w *ecs.World, r *ecs.Rider, to ecs.Point, arrival ecs.Deadline) {
	kind.Add(w, ecs.Item{At: to, Until: int64(arrival), Flight: ecs.Flight{From: r.Head(), Heading: r.Heading, Owner: r.Slot}})
}

// Touched yields those that lie within a rider's reach, given the kind's Size. One that two riders
// touch counts only for the nearer.
func (kind *Item) Touched(w *ecs.World, r *ecs.Rider) iter.Seq[ecs.Item] {
	radius := w.Settings.PlayerSize
	if kind.Size != nil {
		radius = kind.Size.Float(w)
	}
	return func(yield func(ecs.Item) bool) {
		for item := range touched(w, r, radius) {
			if item.Kind == kind.Name && !yield(item) {
				return
			}
		}
	}
}

// All returns those in the arena, as World.ItemsOf does.
func (kind *Item) All(w *ecs.World) []ecs.Item { return w.ItemsOf(kind.Name) }

// Shape is how an item is drawn. All but a Line glide along their flight, if they have one.
type Shape string

// The shapes.
const (
	// Token is a small disc with the item's icon, whose rim shows the time that it has left.
	Token Shape = "token"
	Disc  Shape = "disc"
	Ring  Shape = "ring"
	// Box is a square, whose side is twice the item's size.
	Box Shape = "box"
	// Line runs from the item's From to its At, and its size is half its width.
	Line Shape = "segment"
	// Caption is the item's label, as text as high as twice its size.
	Caption Shape = "label"
	// Tiles is a floor. A mode that has one has no other, and no border.
	Tiles Shape = "tiles"
)

// Hint tells bots what an item that lies is good for.
type Hint uint8

// The hints. An item with none is ignored.
const (
	// Food is everywhere, and worth a small detour.
	Food Hint = iota + 1
	// Prize is rare, and worth a race for a bot that holds no pickup.
	Prize
)

// Effect declares a moment to show and to sound. It changes nothing.
type Effect struct {
	Name  string `json:"name"`
	Color string `json:"color"`
	// Ms is how long it shows.
	Ms float64 `json:"ms"`
	// Radius is its size, unless Show gives one.
	Radius float64 `json:"radius"`
	Ring   bool    `json:"ring,omitempty"`
	// Sparks is how many fly out, and Weight their width if it is not the usual.
	Sparks int     `json:"sparks,omitempty"`
	Weight float64 `json:"weight,omitempty"`
	Sound  []Note  `json:"sound,omitempty"`
	// Text floats up from its place, such as "+100".
	Text string `json:"text,omitempty"`
	// Announce is news for everybody about the player who caused it, such as "Double kill".
	Announce string `json:"announce,omitempty"`
	// Private has only the player who caused it hear it and read its Text, for one that happens all the time.
	Private bool `json:"private,omitempty"`
	// Marker gives it a mark on a replay's scrub bar.
	Marker bool `json:"marker,omitempty"`
}

// Show adds the effect to the world's delta. The slot, whose rider caused it, may be ecs.Nobody.
// A radius other than 0 is that of something that it has cleared.
func (e *Effect) Show(w *ecs.World, slot ecs.Slot, at ecs.Point, radius float32) {
	w.Delta.Effects = append(w.Delta.Effects, ecs.Effect{Kind: e.Name, Tick: w.Tick, Slot: slot, At: at, Radius: radius})
}

// Note is one struck sound, whose pitch slides. An effect's notes play together.
type Note struct {
	Wave Wave `json:"wave"`
	// From and To are in hertz. A To of 0 holds the pitch.
	From float64 `json:"from"`
	To   float64 `json:"to,omitempty"`
	// Seconds is its length, and Delay its start, also in seconds.
	Seconds float64 `json:"seconds"`
	Delay   float64 `json:"delay,omitempty"`
	// Volume is from 0 to 1.
	Volume float64 `json:"volume"`
}

// Wave is a note's timbre.
type Wave string

// The waves. The pitch of Noise is that of a low-pass filter.
const (
	Sine     Wave = "sine"
	Triangle Wave = "triangle"
	Square   Wave = "square"
	Sawtooth Wave = "sawtooth"
	Noise    Wave = "noise"
)

// Move gives a rule a button, and a dial that shows when it can be used. The rule's Update finds
// the presses with [Pressing].
type Move struct {
	Button ecs.Action
	// Until and Ready name two of the rule's powers: when the move ends, and when it can be made again.
	Until, Ready string
	// Ticks and Cooldown are the times from its start to those.
	Ticks, Cooldown *ecs.Option
	// Repeats has clients press again for as long as the button is held.
	Repeats bool
	// Ghost makes it a move of ghosts, in place of living riders.
	Ghost bool
	// Strike makes it an attack.
	Strike *Strike
	// Effect is the one that the rule shows as the move starts, or as its Strike becomes active. AirEffect
	// takes its place in the air. A client that predicts the move shows its own player's at once.
	Effect, AirEffect *Effect
}

// Status marks the riders that have some power, with the rule's colour and icon.
type Status struct {
	// Power names one of the rule's.
	Power string
	// Label says what the rider is, if the rule's own label does not.
	Label string
	// Ticks is how long it lasts, if the power is a deadline.
	Ticks *ecs.Option
	// Sparks has the rider throw sparks, in place of wearing an aura and a token.
	Sparks bool
}
