package lobby

// BotShare is one room's part in a cap on the bots of a whole server.
type BotShare interface {
	// Most returns how many bots the room could have just now.
	Most() int
	// Hold makes the room's part as near to a number as the cap allows, and returns it.
	Hold(bots int) int
}

// uncapped is the BotShare on a server with no cap.
type uncapped struct{}

func (uncapped) Most() int { return 1 << 30 }

func (uncapped) Hold(bots int) int { return bots }

// botsWanted returns how many the room should have, within the server's cap.
func (l *Lobby) botsWanted() int { return min(l.botsAskedFor(), l.config.Bots.Most()) }

// FitBots removes the bots of a restored room for which the server's cap has no place.
func (l *Lobby) FitBots() {
	bots := len(l.players) - l.People()
	for range bots - l.config.Bots.Hold(bots) {
		l.removePlayers("", l.spareBot())
	}
}
