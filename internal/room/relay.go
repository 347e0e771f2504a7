package room

import (
	"tronio/ecs"
	"tronio/internal/game"
	"tronio/internal/lobby"
	"tronio/internal/relay"
	"tronio/internal/wire"
)

// Relays lets a room be a relay room. A program that never makes one, such as the page, leaves out the code for it.
type Relays struct {
	build  string
	newHub func(r *Room, config game.Config, settings wire.RoomSettings) hub
}

// RelaysFor returns those for clients whose simulation has some build.
func RelaysFor(build string) *Relays {
	return &Relays{build, func(r *Room, config game.Config, settings wire.RoomSettings) hub {
		return relay.NewHub(config, settings, r.feed, r.screens)
	}}
}

// hub is what a room needs of a relay.Hub.
type hub interface {
	game.Game
	Announce(event *wire.Event)
	Broadcast()
	Serve()
	Heard(conn ConnID)
	Resync(conn ConnID)
	Receive(conn ConnID, parcel string) *wire.Error
	Forget(conn ConnID)
	Hashes() *wire.Hashes
}

// Relayed reports whether the clients run the room's game.
func (r *Room) Relayed() bool { return r.hub != nil }

// wantsRelay reports whether the settings call for that. The game follows them between updates.
func (r *Room) wantsRelay() bool { return r.lobby.Settings().Relay && r.config.Relays != nil }

// newGame gives the room one with no players, of the kind that its settings call for.
func (r *Room) newGame(tick int64) {
	c := &r.config
	config := game.Config{
		Modes: c.Modes, Seed: c.Seed + uint64(tick), Tick: tick, Instrument: c.Instrument, Journal: c.Journal, BotTimer: c.BotTimer, Observer: forGame{r},
	}
	r.referee = nil
	r.hub = nil
	if r.wantsRelay() {
		r.hub = c.Relays.newHub(r, config, *r.lobby.Settings())
		r.game = r.hub
	} else {
		r.referee = game.New(config, *r.lobby.Settings())
		r.game = r.referee
	}
}

// arena returns nil in a relay room.
func (r *Room) arena() *game.Arena {
	if r.referee == nil {
		return nil
	}
	return r.referee.Arena()
}

// switchGame hands play to the clients, or takes it back. Nothing is being played then.
func (r *Room) switchGame() {
	r.newGame(r.now())
	for _, p := range r.lobby.Players() {
		r.game.Enter(entrantOf(p))
		if !p.IsBot() {
			r.game.SetAbsent(p.ID, r.byGuest[p.Guest] == nil || r.byGuest[p.Guest].quiet)
		}
	}
	r.restart(false)
	r.feed.SetArena(r.arena())
}

// stepRelayed is a relay room's tick.
func (r *Room) stepRelayed() {
	r.hub.Step()
	if r.now()%ecs.TicksPerUpdate != 0 {
		return
	}
	r.refreshMessage()
	r.hub.Broadcast()
	r.greet(nil)
	r.hub.Serve()
	for _, guest := range r.lobby.Guests() {
		if l := r.byGuest[guest]; l != nil && l.isBlind == r.feed.Live(l.conn) {
			l.isBlind = !l.isBlind
			r.setAbsent(guest, l.quiet)
		}
	}
}

// screens yields the logins, longest seated first.
func (r *Room) screens(yield func(relay.Screen) bool) {
	for _, guest := range r.lobby.Guests() {
		l := r.byGuest[guest]
		if l != nil && !yield(relay.Screen{Conn: l.conn, ID: guest.Lead().ID, Name: guest.Lead().Name, HasSeat: !guest.Spectator}) {
			return
		}
	}
}

// receiveRelayed is receiveFromViewer for a relay room, in which every screen has the whole arena.
func (r *Room) receiveRelayed(conn ConnID, request *wire.Request) *wire.Error {
	switch request.Kind {
	case wire.KindParcel:
		return r.hub.Receive(conn, request.Parcel)
	case wire.KindHashes:
		r.feed.Reply(conn, r.hub.Hashes())
	case wire.KindWire:
		r.feed.Receive(conn, request) // The codec counts once the room is an ordinary one again.
		r.hub.Resync(conn)
	case wire.KindResync:
		r.hub.Resync(conn)
	}
	return nil
}

// SimulationRefusal says why a login's client cannot be in the room, or is nil if it can. Ask it before Resume.
func (r *Room) SimulationRefusal(login wire.Request) *wire.Error {
	switch {
	case !r.wantsRelay() || login.Simulation == r.config.Relays.build:
		return nil
	case login.Simulation == "":
		return wire.Errorf(wire.NeedsSimulation, "In this relay room the players' devices run the game, and this client cannot. Ask the host to turn relay off.")
	}
	return wire.Errorf(wire.OtherBuild, "This relay room needs the same version of the game as the server has. Reload to get it.")
}

// RelayRefusal implements lobby.Room.
func (r forLobby) RelayRefusal() *wire.Error {
	if r.config.Relays == nil {
		return wire.Errorf(wire.BadSetting, "relay must be off here, since this room has no server.")
	}
	for _, guest := range r.lobby.Guests() {
		if l := r.byGuest[guest]; l != nil && l.simulation != r.config.Relays.build {
			return cannotRelay(guest, l.simulation)
		}
	}
	return nil
}

func cannotRelay(guest *lobby.Guest, simulation string) *wire.Error {
	if simulation == "" {
		return wire.Errorf(wire.NotNow, "Relay needs every device to run the game, and that of %s cannot, or is still loading it.", guest.Lead().Name)
	}
	return wire.Errorf(wire.NotNow, "Relay needs one version of the game on every device. Ask %s to reload, or to update tronio.", guest.Lead().Name)
}
