package lobby

// BotShare is one room's part in a cap on the bots of a whole server.
type BotShare interface {
	// Most returns how many bots the room could have just now.
	Most() int
	// Hold makes the room's part as near to a number as the cap allows, and returns it.
	Hold(bots int) int
}

// Uncapped is the BotShare on a server with no cap.
type Uncapped struct{}

// Most implements BotShare.
func (Uncapped) Most() int { return 1 << 30 }

// Hold implements BotShare.
func (Uncapped) Hold(bots int) int { return bots }

// botShare returns the cap on the room's bots. Those of a relay room cost the server nothing, so it holds none of the server's.
func (l *Lobby) botShare() BotShare {
	if !l.settings.Relay {
		return l.config.Bots
	}
	return Uncapped{}
}

// holdBots returns how many of some bots the room may have, and claims those.
func (l *Lobby) holdBots(bots int) int {
	if l.settings.Relay {
		l.config.Bots.Hold(0)
	}
	return l.botShare().Hold(bots)
}

// botsWanted returns how many the room should have, within the server's cap.
func (l *Lobby) botsWanted() int { return min(l.botsAskedFor(), l.botShare().Most()) }

// FitBots removes the bots of a restored room for which the server's cap has no place.
func (l *Lobby) FitBots() {
	bots := len(l.players) - l.People()
	for range bots - l.holdBots(bots) {
		l.removePlayers("", l.spareBot())
	}
}
