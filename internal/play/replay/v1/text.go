package v1

import (
	"cmp"
	"encoding/json"
	"errors"

	stored "tronio/internal/v1"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

// maxGames is the most different settings in a file. Each takes a while to upgrade, and a real
// recording has one for each size of its arena.
const maxGames = 1000

var errSettings = errors.New("the settings are those of no game")

// game is the settings of one gameSettings message, as they were and as they are today.
type game struct {
	then rules
	now  wire.Rules
}

// Parse returns the message in a text record, or nil if its type is unknown. Settings get the
// catalog of their built-in mode, and start the frames afresh.
func (d *Decoder) Parse(text []byte) (wire.Message, error) {
	g := d.games[string(text)]
	if g == nil {
		message, err := wire.Parse(text, json.Unmarshal)
		if _, isSettings := message.(*wire.Settings); !isSettings {
			return message, err
		}
		if len(d.games) == maxGames {
			return nil, errSettings
		}
		g, err = gameOf(text)
		if err != nil {
			return nil, err
		}
		d.games[string(text)] = g
	}

	d.Forget()
	d.rules = g.then
	d.ready = true
	return &wire.Settings{Type: wire.TypeSettings, Rules: g.now}, nil
}

func gameOf(text []byte) (*game, error) {
	var message struct {
		Settings json.RawMessage `json:"gameSettings"`
	}
	if err := json.Unmarshal(text, &message); err != nil {
		return nil, err
	}
	upgraded, err := stored.UpgradeSettings(message.Settings)
	if err != nil {
		return nil, err
	}
	g := new(game)
	if err := cmp.Or(json.Unmarshal(message.Settings, &g.then), json.Unmarshal(upgraded, &g.now)); err != nil {
		return nil, err
	}

	mode := builtin.Modes().Find(g.now.Mode)
	if mode == nil || !g.then.areSane() {
		return nil, errSettings
	}
	settings, err := mode.Resolve(g.now.Settings)
	if err != nil {
		return nil, err
	}
	g.now.Settings = settings
	g.now.Catalog = *mode.Catalog(&settings)
	return g, nil
}

// areSane reports whether every step is sure to be finite.
func (r *rules) areSane() bool {
	return r.PlayerSpeed > 0 && r.PlayerSpeed <= 1000 && r.DashFactor >= 0 && r.DashFactor <= 1000
}
