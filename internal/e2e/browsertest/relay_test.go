package browsertest

import (
	"math"
	"net/http"
	"path"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/systems"
	"tronio/systems/builtin"
	"tronio/transport"
)

const (
	// endlessRelay is a relay room that is in play as soon as somebody is in it.
	endlessRelay = `{"relay":true,"mode":"classic","bots":2}`
	relayStats   = "seat.socket.predictor.stats().relay"
)

// hashesAgree waits until two screens have reported a tick that is yet to come, and fails
// unless both have one hash, which this one has reached without anybody's help.
func (p *tab) hashesAgree() {
	p.t.Helper()
	p.wait("seat.socket?.relayed && state.tick !== null")
	p.run("globalThis.before = %s", relayStats)
	p.wait(`(seat.socket.watchHashes(), globalThis.hashes = seat.socket.hashes)?.tick > before.verified &&
		hashes.players.filter(({hash}) => hash).length === 2`)
	p.check(`hashes.players.every(({hash}) => !hash || hash === hashes.agreed) && %s.restores === before.restores`, relayStats)
	p.check(`state.checks.every((c) => c.client === c.server)`)
}

func TestJourneyInARelayRoomPlaysEveryBuiltInMode(t *testing.T) {
	t.Parallel()
	r := serve(t, 0).createRoom(t, `{"relay":true,"bots":2}`)
	p := open(t, r.link(), small)
	p.enterAs("Ada")
	p.wait(`shown("#start")`)
	r.native("Bob")
	p.wait(`says("#members", "Bob")`)

	for _, mode := range builtin.Modes() {
		p.run(`seat.send({type: "configure", settings: {mode: %q}}), seat.send({type: "start"})`, mode.Name)
		p.wait(`state.catalog.name === %q && state.riders.size === 4 && state.own`, mode.Name)
		// Only a verified tick changes a rider's angle in the state.
		p.until(`state.room.phase !== "countdown" && Math.abs(state.own.angle - 1) < 0.001`, func() {
			p.revive()
			p.run(`seat.send({type: "update", player: {angle: 1, maxTurn: 0.3, throttle: 0.3}})`)
		})
		p.hashesAgree()
		p.run(`seat.send({type: "stop"})`)
		p.wait(`state.room.phase === "lobby"`)
	}
}

func TestHostFlipsTheRelaySwitchBothWaysInEitherCodec(t *testing.T) {
	t.Parallel()
	s := serveWith(t, transport.Config{Modes: []*systems.Mode{crowdedMode()}, Seed: new(uint64(1))})
	r := s.createRoom(t, `{"mode":"crowded","public":true}`)
	host := r.enter("Ada")
	host.run(`seat.send({type: "stop"})`)
	guest := open(t, r.link(), connection("binary"))
	guest.enterAs("Bob")
	both := []*tab{host, guest}
	for _, p := range both {
		p.wait(`seat.socket?.predictor && says("#members", "Bob") && shown("#fine-tuning")`)
		p.check(`!shown("#setting-relay")`) // The WebAssembly file lacks this mode.
		p.run("globalThis.first = seat.socket")
	}
	host.run(`seat.send({type: "configure", settings: {mode: "classic"}})`)

	old := r.seat("Old")
	host.click("#setting-relay")
	host.wait(`says("#toast", "Old") && $("#setting-relay").ariaPressed === "false"`)
	old.send(`{"type":"logout"}`)
	host.wait(`!says("#members", "Old")`)
	guest.check(`!shown("#setting-relay")`)

	host.click("#setting-relay")
	for _, p := range both {
		p.wait(`seat.socket.relayed && says("#relay-trade", "trusts the players") && $("#setting-relay").ariaPressed === "true"`)
		p.check(`$("#setting-public").disabled && $("#setting-public").ariaPressed === "false"`)
	}
	guest.check(`$("#setting-relay").disabled && (await (await fetch("api/rooms")).json()).length === 0`)
	host.click("#start")
	guest.wait(`shown("#hud") && state.own`)
	guest.headsRight()
	host.hashesAgree()

	host.run(`seat.send({type: "stop"})`)
	host.click("#setting-relay")
	guest.wait(`!seat.socket.relayed && shown("#members") && !shown("#setting-relay") && $("#setting-public").ariaPressed === "true"`)
	host.click("#start")
	for _, p := range both {
		p.wait(`shown("#hud") && state.own`)
		p.checksAgreeAfter(eval[int](p, "state.tick"), p.revive)
		p.check(`seat.socket === first && !%s`, relayStats)
	}
	host.steersTo(0, func() { host.press(arrowRight) })
	host.check(`!seat.socket.binary && probe.sent.every((m) => m.type !== "wire")`)
	guest.headsRight()
	guest.check(`seat.socket.binary`)
}

// canSleep lets a test take a tab's repeating timers away, as browsers do to one that has long been hidden.
var canSleep = beforeLoad(`globalThis.setInterval = new Proxy(setInterval, {
	apply: (repeat, _, [call, milliseconds]) => repeat(() => probe.framesHeld || call(), milliseconds),
})`)

func TestLateJoinerGetsTheGameFromASleepingTabAndBothResume(t *testing.T) {
	s := serve(t, 0)
	r := s.createRoom(t, endlessRelay)
	ada := open(t, r.link(), canSleep, unheld, small)
	ada.enterAs("Ada")
	ada.wait(`shown("#death") && shown("#kill-cam")`)
	ada.run(`globalThis.cam = %s.killCam`, replays)
	ada.wait(`((shot, live) => shot && shot.x === live.x && shot.y === live.y)(cam.clip?.playback.state.crashes.at(-1), state.own.crash)`)
	id, best := eval[string](ada, "state.ownId"), eval[int](ada, "state.own.best")
	ada.hide()
	ada.run("probe.framesHeld = true")

	// Only Ada's state has her ride. While her tab holds it back, Bob is told what he waits for.
	bob := open(t, r.link())
	bob.wait(`sim.status === "ready"`)
	ada.run(`(globalThis.held = [], probe.socket.send = (frame) => held.push(frame))`)
	bob.enterAs("Bob")
	bob.wait(`says("#notice", "on its way from another player")`)
	ada.run(`(delete probe.socket.send, held.forEach((frame) => probe.socket.send(frame)))`)
	bob.wait(`shown("#hud") && !shown("#notice") && state.own`)
	bob.check(`state.riders.get(%q).best === %d && %[2]d > 0`, id, best)
	bob.hashesAgree()

	ada.run("probe.framesHeld = false")
	ada.show()
	bob.press(f3)
	bob.wait(`["Verified tick", "Input delay", "Rollbacks"].every((label) => says("#figures", label)) && says("#hashes", "Ada " + seat.socket.hashes?.agreed)`)
	bob.check(`!shown("#checks") && !$("#stats .mismatch")`)
	bobsID := eval[string](bob, "state.ownId")
	bob.click("#disconnect")
	bob.click("#reconnect")
	bob.wait(`shown("#hud") && state.ownId === %q && state.riders.get(%q)?.best === %d`, bobsID, id, best)
	bob.headsRight()

	// With everybody gone, nobody has the state, and the game starts again.
	bob.run("globalThis.first = seat.socket")
	s.cut()
	bob.wait(`seat.socket !== first && shown("#hud") && state.ownId === %q`, bobsID)
	bob.hashesAgree()
}

func TestDevGridCorruptsAWorldWhichRecoversQuietly(t *testing.T) {
	t.Parallel()
	s := serveWith(t, transport.Config{Dev: true, Seed: new(uint64(1))})
	p := open(t, s.behindProxy(t)+"dev?relay", chromedp.EmulateViewport(640, 480))
	p.wait(`[3, 4, 5].every((row) => $("#timeline tr:nth-child(" + row + ") .match")) && says("#panes", "Verified tick")`)
	p.check(`!$("#timeline .mismatch") && $("#relay").checked`)

	// An event that is applied twice would be heard twice, and a life that seems new would move the camera.
	p.run(`(globalThis.victim = panes[0].inside.state, globalThis.events = [], globalThis.apply = victim.apply, victim.apply = (m) => {
		if (m.tick && !m.sync && m.type !== "room") events.push([m.type, m.tick, m.player?.id].join());
		apply.call(victim, m);
	}, globalThis.life = victim.own.appearedAt, globalThis.restores = () => panes.map((pane) => pane.inside.%s.restores),
	globalThis.before = restores())`, relayStats)
	p.click(".pane .corrupt")
	p.wait(`$("#timeline tr:nth-child(3) .mismatch") && $("#timeline tr:nth-child(3) .match:last-child")`)
	p.check(`restores().map((count, i) => count - before[i]).join() === "1,0,0" && !$("#timeline tr:not(:nth-child(3)) .mismatch")`)
	p.check(`events.length > 0 && new Set(events).size === events.length && victim.own.appearedAt === life`)
}

func TestRelayMatchIsReplayedToItsResultAndExported(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	needFFmpeg(t)
	r := s.createRoom(t, `{"relay":true,"rounds":1,"anchor":false,"portal":false}`)
	p := open(t, r.link(), connection("auto"))
	p.enterAs("Ada")
	p.wait(`shown("#start")`)
	r.native("Bob")
	p.wait(`says("#members", "Bob")`)
	p.click("#start")
	// Ada turns toward the border, so that the match is short and no draw.
	p.wait(`state.room.phase === "countdown" && state.own?.alive`)
	p.run(`seat.send({type: "update", player: {angle: Math.atan2(state.own.y - state.settings.arenaSize / 2, state.own.x - state.settings.arenaSize / 2), maxTurn: 0.3}})`)
	p.wait(`says("#match-title", "wins the match") && state.room.standings[0].name === "Bob"`)

	p.click("#watch-replay")
	p.wait(`says("#viewer-title", "Party match · Ada") && !shown("#viewer-notice")`)
	p.run(`void Object.assign(globalThis, %s)`, showing)
	p.run("clock.seek(playback.info.lastTick)")
	p.wait(`playback.state.room?.result`)
	p.check(`JSON.stringify(playback.state.room.result) === JSON.stringify(state.room.result)`)
	p.check(`[...state.riders].every(([id, {x, y, alive, trail}]) => ((replayed) =>
		replayed.alive === alive && replayed.trail.count === trail.count && (replayed.ghost || Math.hypot(replayed.x - x, replayed.y - y) < 0.01))(playback.state.riders.get(id)))`)
	p.check(`playback.info.complete && playback.info.winner === "Bob"`)

	p.click("#open-video")
	p.wait(`says("#video-status", "with sound")`)
	seconds := eval[float64](p, "(playback.info.lastTick - playback.info.firstTick) / 60")
	if picture, _ := probeVideo(t, p.export()); math.Abs(picture.Seconds-seconds) > 0.1 {
		t.Errorf("a replay of %.2f s gave %+v", seconds, picture)
	}
}

func TestRelayRoomWaitsForTheWasmFileAndSaysWhenItCannotBePlayed(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	r := s.createRoom(t, `{"relay":true}`)
	arrived := make(chan struct{})
	arrive := sync.OnceFunc(func() { close(arrived) })
	defer arrive()
	address := s.through(t, func(_ http.ResponseWriter, request *http.Request) bool {
		if path.Ext(request.URL.Path) == ".wasm" {
			<-arrived
		}
		return false
	})
	reload := func(p *tab) { p.loadAnew(func() { p.click("#retry") }) }

	s.noSim.Store(true)
	p := open(t, address+"/?room="+r.code)
	p.expected = "403"
	p.enterAs("Ada")
	p.wait(`says("#notice", "as soon as it has downloaded")`)
	arrive()
	p.wait(`says("#notice", "did not load") && says("#retry", "RELOAD")`)
	s.noSim.Store(false)
	reload(p)
	p.enterAs("Ada")
	p.wait(`shown("#start") && seat.socket.relayed`)
	id := eval[string](p, "state.ownId")

	p.run(`(Object.defineProperty(sim, "build", {value: "another"}), seat.retry())`)
	p.wait(`says("#notice", "out of date")`)
	reload(p)
	p.wait(`shown("#start") && state.ownId === %q`, id)

	p.run("(console.error = () => {}, sim.use((go) => go.exports.reserve(2 ** 32 - 1)))") // It cannot have that much.
	p.wait(`says("#notice", "has stopped") && !shown("#room")`)
}
