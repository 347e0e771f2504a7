package transport

import (
	"fmt"

	"tronio/internal/room"
	"tronio/systems"
)

// recipe stands for the part of the Config that shapes a drop-in arena. It is empty for any other room,
// whose settings are its host's.
func (o *options) recipe(config room.Config) string {
	if config.Kind != room.DropIn {
		return ""
	}
	mode := o.modes.Find(config.Settings.Mode)
	s := o.arena(mode)
	return fmt.Sprint(s.ArenaSize, s.MaxPlayers, s.Bots, s.Options[systems.Growth.Name], o.Options)
}

// readSaved returns a saved room as this server would run it. A drop-in arena that was saved under another
// Config gets a new world, or else the old settings would last for as long as anybody played.
func (o *options) readSaved(saved []byte) (room.Config, []byte, error) {
	config, err := room.Peek(o.modes, saved)
	if err != nil || config.Recipe == "" || config.Recipe == o.recipe(config) {
		return config, saved, err
	}
	saved = room.Refit(o.modes, saved, o.arena(o.modes.Find(config.Settings.Mode)))
	config, err = room.Peek(o.modes, saved)
	return config, saved, err
}
