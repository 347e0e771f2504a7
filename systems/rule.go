package systems

import "tronio/ecs"

// Rule is one thing that a mode adds to riding and crashing. Only Name is needed. A rule must not
// change once a mode has it, and its functions must keep all their state in the world.
type Rule struct {
	// Name is a word in lower camel case. It names the rule's system in profiles, its switch
	// and its pickup.
	Name string
	// Look is how the lobby and How to play show the rule. A rule with no Help is not explained.
	Look Look
	// Switch says whether a host can turn the rule off.
	Switch Switch
	// Needs are rules that its mode must have too, and that have no switch.
	Needs []*Rule

	// Options are the rule's numbers. Rules may share one.
	Options []*ecs.Option
	// Check, if set, returns an error for options that are each in range but do not go together.
	Check func(s *ecs.Settings) error
	// Components are those that the rule gives to riders.
	Components []ecs.AnyComponent
	// Items and Effects are the kinds that the rule adds to the arena.
	Items   []*Item
	Effects []*Effect
	// Pickup makes the rule a pickup that drops on the floor. The mode must have [Pickups] too.
	Pickup *Pickup
	// Drops decides where the mode's pickups appear, in place of the outer floor.
	Drops *Drops
	// Move gives the rule a button and a dial.
	Move *Move
	// Status shows on the riders that the rule is acting on.
	Status *Status

	// Update runs at Stage on every tick. In a mode with rounds, it runs only while riders ride.
	Stage  Stage
	Update func(w *ecs.World)
	// Movement and Collision take the places of those two systems. A rule with a Movement puts the
	// mode's riders on foot, and moves them with World.Place.
	Movement, Collision func(w *ecs.World)
	// Speed returns what to multiply a living rider's speed by on this tick.
	Speed func(w *ecs.World, r *ecs.Rider) float32
	// RoundStarts runs once the riders are in their places for a round.
	RoundStarts func(w *ecs.World)
	// Judge says after each tick of a round whether it is over. The winner may be ecs.Nobody.
	Judge func(w *ecs.World) (winner ecs.Slot, over bool)
	// Target is the option that has the points which take a round, if the rule judges by those.
	Target *ecs.Option

	// Predicted has clients run Update, Movement and Speed ahead of the server, so that what they do to the
	// own rider shows at once. They have the riders' replicated components, and no item but
	// Tiles. Only a built-in rule is in the page, so this means nothing for any other.
	Predicted bool
	// FeelsWalls gives a predicted rule the walls around the own rider too.
	FeelsWalls bool
	// Resume, for a predicted rule, rebuilds on a client what is not replicated.
	Resume func(w *ecs.World, r *ecs.Rider)

	// ShortensTrails is set if the rule calls World.MoveTail, and CutsWalls if it calls CutHole or
	// RemoveWalls. Messages can describe a trail that has had one or the other, so no mode has both.
	ShortensTrails, CutsWalls bool
	// GrowsTo is set if the rule calls World.Resize, and returns the largest side that it may give.
	GrowsTo func(s *ecs.Settings) float32

	// Advise tells a bot how to use the rule. It is asked after each of the bot's decisions. If the
	// rule's Move is for a Ghost, it is also asked for a ghost, with no Situation.
	Advise func(w *ecs.World, me *ecs.Rider, s Situation) Advice
	// Attracts returns how much a bot should want to ride a stretch. Staying alive is worth 1.
	Attracts func(w *ecs.World, me *ecs.Rider, stretch Stretch) float64
	// Pilot, if set, makes what plays for bots and for absent people, in place of the light-cycle bot. The
	// level is below BotLevels. All of a pilot's choices must follow from the seed and the world.
	Pilot func(level int, seed uint64) Pilot

	// assemble takes the place of Update in a rule that serves the others in its simulation.
	assemble func(rules []*Rule) func(w *ecs.World)
	// describe adds to a catalog what only this built-in rule knows.
	describe func(c *Catalog, s *ecs.Settings)
}

// Switch says whether a rule can be turned off, by an option of the rule's name.
type Switch uint8

// The values of Rule.Switch.
const (
	Always Switch = iota
	OnByDefault
	OffByDefault
	// OnWhenServed is on by default in a room, and off in a preset such as ecs.Classic, whose
	// results never change.
	OnWhenServed
)

// Stage is a place among the six systems. Rules at one stage run in their mode's order.
type Stage uint8

// The stages, in order.
const (
	// AfterInput is for buttons, and for what decides riders' speeds.
	AfterInput Stage = iota
	// BeforeMovement comes once each rider has its speed for the tick.
	BeforeMovement
	// AfterIndex comes once riders have moved and their steps are in the grid.
	AfterIndex
	// BeforeCollision is the last chance to save a rider.
	BeforeCollision
	// AfterCollision comes once this tick's crashes are in the delta.
	AfterCollision
	// AfterScore comes once time and kills have been paid for.
	AfterScore
)

// switchOption returns nil for a rule that is always on.
func (r *Rule) switchOption() *ecs.Option {
	if r.Switch == Always {
		return nil
	}
	option := &ecs.Option{Name: r.Name, Label: r.look().Label, Type: ecs.SwitchOption, Max: 1}
	if r.Switch == OnByDefault || r.Switch == OnWhenServed {
		option.Default = 1
	}
	return option
}

// look fills in what the rule has left out.
func (r *Rule) look() Look { return r.Look.named(r.Name) }

// items returns the rule's kinds of item, with that of its pickup.
func (r *Rule) items() []*Item {
	if r.Pickup == nil {
		return r.Items
	}
	token := &Item{Name: r.Name, Look: r.look(), Shape: Token, Size: itemSize, Lies: true, Hint: Prize}
	return append([]*Item{token}, r.Items...)
}
