package transport

import "tronio/internal/wire"

// relayLowWater is the fewest unread bytes that wake the server for a socket in a relay room. Waking is most
// of what such a room costs, and its inputs count only when an update is sent. This is the size of the shortest
// ping that times a round trip, with its WebSocket header. An update's two inputs take 28 bytes.
const relayLowWater = len(`{"type":"ping","time":0}`) + 6

// setLowWater is for a connection that has come into the room, or whose room has changed its kind.
func (r *runner) setLowWater(c *conn) {
	if r.relayed.Load() {
		c.socket.SetLowWater(relayLowWater)
	} else {
		c.socket.SetLowWater(1)
	}
}

// fetchInputs reads what waits under relayLowWater.
func (r *runner) fetchInputs() {
	if !r.relayed.Load() {
		return
	}
	for _, c := range r.conns {
		c.socket.Fetch()
	}
}

// followRelaySwitch ends what only an authoritative room has, once the host has made it a relay room.
// It must come before the room's messages go out, since the relay's frames cannot go as datagrams.
func (r *runner) followRelaySwitch() {
	relayed := r.room.Relayed()
	if relayed == r.relayed.Load() {
		return
	}
	r.relayed.Store(relayed)
	for _, c := range r.conns {
		r.setLowWater(c)
	}
	if !relayed {
		return
	}

	r.journal.finish()
	for _, path := range r.datagramPaths {
		path.endForRelay()
	}
	for _, c := range r.conns {
		if c.isWatcher {
			c.dismiss(cannotWatchRelay())
			r.dropNow(c)
		}
	}
}

// endForRelay closes a path, and tells its client to send by the WebSocket. It runs on the room's goroutine.
func (path *datagramPath) endForRelay() {
	path.shut()
	path.leaveRoom()
	path.conn.reply(noDatagramsInRelay())
}

func noDatagramsInRelay() *wire.Error {
	return wire.Errorf(wire.NoDatagrams, "A relay room has no datagrams, so play goes on over the WebSocket.")
}

// cannotWatchRelay is for the console. Its page runs no simulation, which would have to take a state from a player.
func cannotWatchRelay() *wire.Error {
	return wire.Errorf(wire.NeedsSimulation,
		"This is a relay room. Its players run the game, so the server has no picture of it. To watch, open the room in the game.")
}
