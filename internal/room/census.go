package room

// Census counts what is in a room.
type Census struct {
	// People have a seat, whether or not they are connected.
	People, Bots, Spectators, Walls int
	// Seats and Places are those still free, to play and to watch from.
	Seats, Places int
	// Resyncs counts the snapshots ever served other than for a login.
	Resyncs int
}

// Census returns the present counts.
func (r *Room) Census() Census {
	c := Census{People: r.people(), Spectators: r.spectators, Walls: r.world.WallCount(), Resyncs: r.resyncs}
	c.Bots = len(r.players) - c.People
	c.Seats = r.settings.MaxPlayers - c.People
	c.Places = MaxSpectators - c.Spectators
	return c
}

func (r *Room) people() int { return r.count(func(p *player) bool { return p.role == person }) }

func (r *Room) count(match func(*player) bool) (n int) {
	for _, p := range r.players {
		if match(p) {
			n++
		}
	}
	return n
}
