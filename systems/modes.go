package systems

import "tronio/ecs"

// Classic is drop in, ride, crash, respawn.
var Classic = &Mode{
	Name:  "classic",
	Help:  "You score for as long as you ride, and get a kill when a rival hits your trail. After a crash, ride again.",
	Rules: []*Rule{GetReady, KillPay, Growth},
}

// Party is rounds in a shrinking arena, which the last rider alive wins.
var Party = &Mode{
	Name:  "party",
	Help:  "The last one riding wins the round.",
	Arena: ecs.Party,
	Rules: []*Rule{
		Rounds, LastRiding, Rings, Jump, Dash, Pickups,
		Hammer, Anchor, Gun, Bomb,
		Frost,
		Portal,
		Purge,
		Gaps,
		Grind,
		Ghosts,
	},
}

// Snake is drop in, eat, grow.
var Snake = &Mode{
	Name:       "snake",
	Help:       "Your length is your score.",
	ScoreLabel: "Length",
	Arena:      func(int) ecs.Settings { return ecs.Snake() },
	Rules:      []*Rule{GetReady, Tails, Fruit, Boost},
	Defaults:   map[string]float64{"dashCooldown": 30, "itemSize": 8},
	Large:      true,
}

// Cycles returns the light-cycle modes. Package builtin lists them with the rest.
func Cycles() Modes { return Modes{Party, Classic, Snake, Zones} }
