package ecs

import "math"

// Classic returns the settings of the classic mode.
func Classic() Settings {
	return Settings{
		PlayerSize:   10,
		PlayerSpeed:  5,
		WallUpdate:   3,
		ArenaSize:    1000,
		WallSize:     8,
		RespawnDelay: 30,
		SpawnMargin:  100,
		SpawnRunway:  300,
		SpawnSpacing: 150,
	}
}

const limitedTurn = 5 * math.Pi / 180

// Party returns the settings of the party mode for a number of players.
func Party(players int) Settings {
	s := Classic()
	// About 700·√players, in whole rings.
	s.ArenaSize = float32(math.Round(3.5*math.Sqrt(float64(players)))) * 200
	s.MaxTurn = limitedTurn
	s.RoundSettings = RoundSettings{
		RoundsToWin: 3, Countdown: 3 * TickRate, ResultPause: 3 * TickRate,
		RingStart: 20 * TickRate, RingWarning: 2 * TickRate, RingWidth: 100,
	}
	s.MoveSettings = MoveSettings{
		JumpTicks: 18, JumpCooldown: 4 * TickRate,
		DashTicks: 30, DashCooldown: 3 * TickRate, DashFactor: 1.75,
	}
	s.ItemSize = 16
	s.PickupSettings = PickupSettings{
		Hammer: true, Anchor: true, Gun: true, Bomb: true,
		PickupEvery: 3 * TickRate, PickupTicks: 12 * TickRate, HoldTicks: 8 * TickRate,
		SmashRadius: 24, SlideTicks: 30,
		FireCooldown: 30, ShotRange: 675, ShotTicks: 45, HoleRadius: 36,
		ThrowRange: 320, FuseTicks: 70, BlastRadius: 110,
	}
	return s
}

// Snake returns the settings of the snake mode.
func Snake() Settings {
	s := Classic()
	s.ArenaSize, s.WallUpdate, s.MaxTurn = 2000, 0, limitedTurn
	s.MoveSettings = MoveSettings{DashTicks: 30, DashCooldown: 30, DashFactor: 1.75}
	s.ItemSize = 8
	s.SnakeSettings = SnakeSettings{StartLength: 200, MaxLength: 5000, FruitGrowth: 20, FruitSpacing: 150, DashBurn: 1}
	return s
}
