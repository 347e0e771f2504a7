// Package v1 turns the settings and the saved worlds of format version 1 into those of version 2.
// It is frozen with that format: it imports nothing of the game, and must never change its results.
package v1

import (
	"encoding/json"
	"maps"
)

// UpgradeSettings returns the JSON of version 1's settings as later versions write it. Version 1
// told the mode, and whether a move was on, from its numbers.
func UpgradeSettings(text []byte) ([]byte, error) {
	settings := map[string]any{}
	if err := json.Unmarshal(text, &settings); err != nil {
		return nil, err
	}
	upgraded := map[string]any{"mode": "classic"}
	maps.Copy(upgraded, settings)
	positive := func(name string) bool {
		number, _ := settings[name].(float64)
		return number > 0
	}

	// Version 1 left out what was zero, and later versions take that for the default.
	zeroUnlessGiven := func(names ...string) {
		for _, name := range names {
			if upgraded[name] == nil {
				upgraded[name] = 0
			}
		}
	}
	switch {
	case positive("roundsToWin"):
		upgraded["mode"] = "party"
		upgraded["jump"] = positive("jumpTicks")
		upgraded["dash"] = positive("dashTicks")
		zeroUnlessGiven("itemSize", "throwRange")
	case positive("startLength"):
		upgraded["mode"] = "snake"
		upgraded["boost"] = positive("dashTicks")
		zeroUnlessGiven("itemSize", "dashBurn")
	}
	return json.Marshal(upgraded)
}
