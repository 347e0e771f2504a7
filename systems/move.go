package systems

import "tronio/ecs"

// Move gives a rule a button, and a dial that shows when it can be used. The rule's Update finds
// the presses with [Pressing].
type Move struct {
	Button ecs.Action
	// Until and Ready name two of the rule's powers: when the move ends, and when it can be made again.
	Until, Ready string
	// Ticks is the time from the move's start to its end, and Cooldown the time until it can be made again.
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

// Strike makes a Move an attack, which clients show in its three phases. They take the place of the
// move's Ticks and Cooldown.
type Strike struct {
	WindUp, Active, Recovery *ecs.Option
	// Reach is from the middle of the attacker to the middle of a rival that it just hits.
	Reach float64
	// PlungeReach is set if, in the air, it becomes a slam that hits so far all around. See PlungeFromPower.
	PlungeReach float64
}
