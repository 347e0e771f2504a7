package lobby

import (
	"maps"

	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

// configure applies the host's change to the settings, or says why it cannot.
func (l *Lobby) configure(change *wire.RoomChange) *wire.Error {
	settings, err := setup.Apply(l.config.Modes, l.settings, change)
	if err != nil {
		return wire.Errorf(wire.BadSetting, "%v.", err)
	}

	most := setup.MostSeats(l.config.Modes.Find(settings.Mode))
	switch {
	case most < l.People():
		return wire.Errorf(wire.BadSetting, "The mode %s has room for %d, and %d people have seats. Ask some to watch, or choose another mode.", settings.Mode, most, l.People())
	case settings.MaxPlayers < l.People():
		return wire.Errorf(wire.BadSetting, "maxPlayers cannot be %d while %d people have seats. Kick someone first.", settings.MaxPlayers, l.People())
	case changesPlay(l.settings, settings) && l.room.Playing():
		return notNow("Go back to the lobby to change that.")
	case settings.Relay && !l.settings.Relay:
		if refusal := l.room.RelayRefusal(); refusal != nil {
			return refusal
		}
	}
	teams := l.teams()
	l.settings = settings
	if l.teams() != teams {
		l.dealAll(l.players)
	}
	return nil
}

// changesPlay reports whether two settings differ in more than who may come in.
func changesPlay(before, after wire.RoomSettings) bool {
	before.Public = after.Public
	before.Locked = after.Locked
	before.MaxPlayers = max(before.MaxPlayers, after.MaxPlayers)
	return before.RoomBasics != after.RoomBasics || !maps.Equal(before.Options, after.Options)
}
