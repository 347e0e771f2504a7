package browsertest

import (
	"net"
	"testing"

	"tronio/transport"
)

func TestRelaySwitchTakesAPageOffDatagramsAndBack(t *testing.T) {
	t.Parallel()
	if !isolated(t) {
		return
	}
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := serveWith(t, transport.Config{UDP: udp, Seed: new(uint64(1))}).createRoom(t, `{"mode":"classic"}`)
	p := open(t, r.link(), connection("datagram"), small)
	p.enterAs("Ada")
	p.wait(`seat.socket?.path?.down`)
	p.run("globalThis.first = seat.socket")
	playWith := func(relay bool) {
		p.run(`[{type: "stop"}, {type: "configure", settings: {relay: %t}}, {type: "start"}].forEach((m) => seat.send(m))`, relay)
		p.wait(`Boolean(state.room.relay) === %t && state.room.phase === "round" && state.own`, relay)
	}
	steer := func() {
		p.until("state.own.angle > 1", func() { p.revive(); p.press(arrowDown) })
		p.headsRight()
	}

	playWith(true)
	steer()
	p.check(`seat.socket.path === null`)
	playWith(false)
	p.wait(`seat.socket.path?.down`)
	steer()
	p.check(`seat.socket === first && !shown("#toast")`)
}
