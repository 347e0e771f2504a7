package ecs

import "math"

// Classic returns the settings of the classic mode.
func Classic() Settings {
	s := Settings{Mode: "classic", Defaults: true}
	for _, option := range CoreOptions {
		s.Set(option, option.Default)
	}
	return s
}

// limitedTurn is 5° a tick.
const limitedTurn = 5 * math.Pi / 180

// Party returns the settings of the party mode for a number of players. The mode's rules give
// their own options when a simulation starts.
func Party(players int) Settings {
	s := Classic()
	s.Mode = "party"
	// The side is about 700·√players, in whole rings.
	s.ArenaSize = float32(math.Round(3.5*math.Sqrt(float64(players)))) * 200
	s.MaxTurn = limitedTurn
	return s
}

// Snake returns the settings of the snake mode. Its rules too give their options when a simulation starts.
func Snake() Settings {
	s := Classic()
	s.Mode = "snake"
	s.ArenaSize = 2000
	s.WallUpdate = 0
	s.MaxTurn = limitedTurn
	return s
}
