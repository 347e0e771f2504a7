package browsertest

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/systems"
	"tronio/transport"
)

//go:embed testdata/stage.js
var stage string

// screen is one stop of the tour.
type screen struct {
	name string
	// Front selects what the player can use. The rest lies behind it on purpose.
	Front string `json:"front"`
	// Rider says that the middle of the window must stay clear.
	Rider bool `json:"rider"`
	// Chat says that the newest chat line must be in view.
	Chat bool `json:"chat"`
	// Reveal and Conceal select parts that come and go with what the stage cannot play, such as a recording.
	Reveal  string `json:"reveal"`
	Conceal string `json:"conceal"`
}

// overArena is all that can be drawn over a game without stopping it.
const overArena = "#hud, #mute, #death, .result"

// tour shows every screen of the page in one tab, each as full as it can get. A new screen
// needs a stop here, and is then checked for its layout and its accessibility.
type tour struct {
	*tab
	// code names a real room, so that the server has an invitation for it.
	code  string
	check func(screen)
}

// crowdedMode has 20 rules, each with a switch, a number and a long name.
func crowdedMode() *systems.Mode {
	mode := &systems.Mode{Name: "crowded", Label: "Crowded house", Help: "Every rule at once."}
	for i := range 20 {
		name := fmt.Sprintf("whirlwind%d", i)
		mode.Rules = append(mode.Rules, &systems.Rule{
			Name:    name,
			Look:    systems.Look{Color: "#8fd0ff", Help: "Blows every rider a little way off its course."},
			Switch:  systems.OnByDefault,
			Options: []*ecs.Option{ecs.Number(name+"Force", 888.25, 0.125, 888_888, "How hard the wind blows at the middle of the arena")},
		})
	}
	return mode
}

// takeTour calls check at each screen, which stands still until check returns.
func takeTour(t *testing.T, check func(*tab, screen), setup ...action) {
	t.Helper()
	s := serveWith(t, transport.Config{Modes: []*systems.Mode{crowdedMode()}})
	var listed room
	for _, name := range []string{strings.Repeat("W", 16), "W" + strings.Repeat("\u0302", 60), "Ada"} {
		listed = s.createRoom(t, `{"public":true,"mode":"classic","maxPlayers":32}`)
		listed.seat(name)
	}
	p := open(t, s.url, append(setup, beforeLoad(stage), neverOnFoot)...)
	p.expected = "404" // The expired invitation asks for a room that does not exist.
	visit := tour{p, listed.code, func(at screen) { check(p, at) }}

	visit.menu()
	visit.replays()
	visit.practice()
	visit.endlessArenas()
	visit.room()
	visit.onFoot()
	visit.evening()
	visit.notices()
}

// stop waits for a condition that shows the screen to be complete, and checks the screen.
func (v tour) stop(at screen, complete string) {
	v.t.Helper()
	v.wait("%s", complete)
	v.check(at)
}

// use presses a button, after the second in which a new screen may ignore presses.
func (v tour) use(selector string) {
	v.t.Helper()
	v.wait("shown(%q)", selector)
	v.run("await stage.pass(1000), $(%q).click()", selector)
}

// play has the stage do some things in turn.
func (v tour) play(steps ...string) {
	v.t.Helper()
	for _, step := range steps {
		v.run("await stage.%s", step)
	}
}

func (v tour) phase(name, fields string) string {
	return fmt.Sprintf("room(%q, %q, {%s})", v.code, name, fields)
}

// announcement shows one over the present screen, and closes it.
func (v tour) announcement(name string) {
	v.play("announce()")
	v.stop(screen{name: name, Front: "#announcement", Rider: true}, `says("#announcement", "restarts")`)
	v.run(`$("#announcement-close").click()`)
}

func (v tour) menu() {
	v.stop(screen{name: "menu", Front: "#menu, #mute"}, `$("#room-list").children.length === 3 && sim.status === "ready" && shown("#score-to-beat")`)
	v.use("#menu-scores")
	v.stop(screen{name: "high scores", Front: "#high-scores"}, `shown("#high-scores li")`)
	v.use("#high-scores .primary")
	v.use("#menu-help")
	v.stop(screen{name: "how to play", Front: "#help"}, `shown("#help")`)
	v.use("#help [data-command=keys]")
	v.stop(screen{name: "keys", Front: "#keys"}, `shown("#keys")`)
	v.use("#key-table")
	v.stop(screen{name: "keys on foot", Front: "#keys"}, `shown("#key-behind")`)
	v.use("#keys .primary")
	v.use("#help .primary")
	v.use("#menu [data-command=camera]")
	v.stop(screen{name: "camera", Front: "#camera"}, `shown("#camera-chase")`)
	v.use("#camera .primary")
}

func (v tour) replays() {
	v.watch(replayFixture(v.t, "party"))
	v.stop(screen{name: "viewer", Front: "#viewer, #mute", Reveal: "#viewer-notice, #flight-hint"}, `shown("#round-chips button")`)
	v.use("#open-video")
	v.stop(screen{name: "video", Front: "#video", Reveal: "#video-progress"}, `says("#video-status", "with sound")`)
	v.use("#video-close")
	v.use("#close-viewer")

	v.use("#recordings .rename")
	v.run(`$("#recordings input").value = stage.names[1] + "W".repeat(8)`)
	v.stop(screen{name: "renaming a replay", Front: "#library"}, `shown("#recordings input")`)
	v.use("#recordings form button")
	v.stop(screen{name: "library", Front: "#library"}, `says("#recordings .title", "WWW")`)
	v.use("#recordings .delete")
	v.stop(screen{name: "deleting a replay", Front: "#question"}, `shown("#question")`)
	v.use("#question-cancel")
	v.use("#close-library")
}

func (v tour) practice() {
	v.use("#practice")
	v.until(`shown("#start")`, func() { v.play("pass()") })
	v.stop(screen{name: "practice", Front: "#room"}, `shown("#members .badge")`)
	v.use("#leave-room")
}

func (v tour) endlessArenas() {
	v.use("#play-snake")
	v.play(`arena("snake")`, "leaders()", "crashes()")
	v.stop(screen{name: "large snake arena", Front: overArena, Rider: true}, `shown("#hint") && shown("#leaderboard .total")`)
	v.press(f3)
	v.stop(screen{name: "figures", Front: "#stats", Reveal: "#checks"}, `shown("#figures dd")`)
	v.press(f3)
	v.use("#leave")

	v.use("#watch")
	v.play(`arena("classic", {spectating: true})`, "crashes()")
	v.stop(screen{name: "spectator", Front: overArena, Rider: true}, `shown("#watched .player") && shown("#scores")`)
	v.use("#leave")
}

func (v tour) room() {
	v.run(`history.replaceState(null, "", "?room=GONE2")`)
	v.stop(screen{name: "expired invitation", Front: "#menu, #mute"}, `says("#invited", "HAS GONE")`)
	v.run(`history.replaceState(null, "", "?room=%s")`, v.code)
	v.stop(screen{name: "invitation", Front: "#menu, #mute"}, `shown("#invited-facts .host")`)
	v.use("#play")
	v.play(`arena("party")`, v.phase("lobby", ""), "chat()")
	v.stop(screen{name: "host's lobby", Front: "#room", Chat: true}, `shown("#qr path") && shown("#start")`)
	v.play(v.phase("lobby", "teams: 4"))
	v.use("#members li:nth-last-child(2) button")
	v.stop(screen{name: "muting or kicking", Front: "#question"}, `shown("#question .player")`)
	v.use("#question-cancel")
	v.run(`$("#chat-text").value = "W".repeat(200), $("#chat-text").focus(), dispatchEvent(new Event("gamepadconnected"))`)
	v.play("pass(1000)")
	v.push(padA)
	v.stop(screen{name: "keypad", Front: "#keypad"}, `shown("#keypad")`)
	v.use("#keypad .primary")
	v.play(v.phase("lobby", `mode: "crowded", whirlwind0Force: 888888, whirlwind1: false`))
	v.use("#fine-tuning")
	v.stop(screen{name: "lobby with 20 rules", Front: "#room", Chat: true}, `shown("#setting-whirlwind19Force") && shown("#settings .reset")`)
	v.use("#fine-tuning")
	v.play(v.phase("lobby", "host: false"))
	v.stop(screen{name: "guest's lobby", Front: "#room", Chat: true}, `!shown("#start")`)

	v.play(v.phase("countdown", ""), "chat()")
	v.stop(screen{name: "countdown", Front: overArena, Rider: true, Chat: true}, `shown("#banner .player") && shown("#hint")`)
	v.play(v.phase("round", ""), "pass(1000)", "crashes()")
	v.stop(screen{name: "round", Front: overArena, Rider: true, Chat: true, Conceal: "#hint"}, `shown("#powers") && $("#kill-feed li")`)
	v.announcement("announcement")
	v.play("crashes(true)", "pass(1400)", "chat()")
	v.stop(screen{name: "out of a round", Front: overArena, Rider: true, Chat: true}, `shown("#banner .crash") && shown("#watching")`)
	v.use("#open-room")
	v.stop(screen{name: "room panel", Front: "#room", Chat: true}, `shown("#stop")`)
	v.use("#close-room")

	v.play(v.phase("roundOver", ""), "chat()")
	v.stop(screen{name: "round's result", Front: overArena, Chat: true}, `shown("#round-result")`)
	v.play(v.phase("matchOver", ""), "chat()")
	v.stop(screen{name: "match's result", Front: overArena, Chat: true, Reveal: "#watch-replay"}, `shown("#match-result")`)
	v.use("#to-lobby")
	v.stop(screen{name: "lobby after a match", Front: "#room", Chat: true}, `shown("#close-room") && shown("#start")`)
	v.use("#close-room")

	v.play(`arena("zones")`, v.phase("round", `mode: "zones"`), "pass(1000)", "crashes(true)", "chat()")
	v.stop(screen{name: "waiting to come back", Front: overArena, Rider: true, Chat: true}, `shown("#comeback") && shown("#banner .crash") && shown("#goal")`)

	v.play(`arena("classic")`, v.phase("round", `mode: "classic"`), "chat()")
	v.stop(screen{name: "classic room", Front: overArena, Rider: true, Chat: true}, `shown("#scores") && shown("#hint")`)
	v.play("crashes(true)")
	v.stop(screen{name: "death", Front: overArena, Rider: true, Chat: true}, `shown("#kill-cam")`)
	v.stop(screen{name: "death with no kill cam", Front: overArena, Rider: true, Chat: true, Conceal: "#kill-cam"}, `shown("#death")`)
	v.play("place()")
	v.stop(screen{name: "death with a high score", Front: overArena, Rider: true, Chat: true}, `says("#death-place", "10th")`)
}

// onFoot shows a game whose HUD has a meter.
func (v tour) onFoot() {
	const game = `mode: "knockout", seats: 8`
	v.play(`arena("knockout")`, v.phase("countdown", game))
	v.stop(screen{name: "aiming the camera", Front: "#aim-question"}, `shown("#aim-question")`)
	v.use("#aim-keys")
	v.stop(screen{name: "knockout's countdown", Front: overArena, Rider: true}, `shown("#hint .for-walking.without-touch") && shown("#power-heavy")`)
	v.play(v.phase("lobby", game), "chat()")
	v.stop(screen{name: "knockout's lobby", Front: "#room", Chat: true}, `says("#setting-mode", "Knockout") && shown("#setting-maxPlayers .more.spent")`)
	v.tab.check(`!shown("#room [data-command=steering]") && shown("#options .when-on-foot")`)
	v.play(v.phase("round", game), "pass(1000)", "crashes()", "chat()")
	v.stop(screen{name: "knockout's round", Front: overArena, Rider: true, Chat: true, Conceal: "#hint"}, `says("#meter", "888%") && $("#kill-feed").textContent.includes("knocked out")`)
	v.play("crashes(true)", "pass(1400)", "chat()")
	v.stop(screen{name: "knocked out", Front: overArena, Rider: true, Chat: true}, `says("#banner", "knocked out by") && shown("#watching")`)
}

// evening shows teams, points and standings: to a player, on a controller and on a TV.
func (v tour) evening() {
	const teams = `teams: 4, scoring: "points"`
	v.play(`arena("party")`, v.phase("lobby", teams+", ownerId: stage.players[0].id, relay: true"), "chat()")
	v.stop(screen{name: "relay room's lobby with teams", Front: "#room", Chat: true}, `shown("#shuffle") && shown("#stand-in") && shown("#relay-trade")`)
	v.play(v.phase("round", "relay: true"))
	v.press(f3)
	v.until(`shown("#hashes .mismatch")`, func() { v.play("hashes(seat.socket)") })
	v.stop(screen{name: "relay room's figures", Front: "#stats"}, `says("#figures", "Verified tick")`)
	v.press(f3)
	v.play(v.phase("round", teams), "pass(1000)", "crashes()", "streak()", "chat()")
	v.stop(screen{name: "round of teams", Front: overArena, Rider: true, Chat: true, Conceal: "#hint"}, `shown("#leaderboard .side") && $("#kill-feed .feat")`)
	v.play("haunt()", "pass(3000)", "chat()")
	v.stop(screen{name: "ghost", Front: overArena, Rider: true, Chat: true}, `says("#hint", "ghost")`)
	v.play(v.phase("roundOver", teams), "chat()")
	v.stop(screen{name: "round's result with teams", Front: overArena, Chat: true}, `shown("#round-sides .side")`)
	v.play(v.phase("matchOver", teams+`, mode: "snake"`), "chat()")
	v.stop(screen{name: "match's result with teams", Front: overArena, Chat: true}, `says("#match-next", "Next: Snake")`)

	const guest = teams + ", host: false"
	v.play(v.phase("lobby", guest))
	v.run(`$("#room [data-command=controller]").click()`)
	v.stop(screen{name: "controller's lobby", Front: "#room"}, `shown("#own-standing")`)
	v.play(v.phase("matchOver", guest))
	v.stop(screen{name: "controller's result", Front: "#match-result"}, `shown("#match-own-standing")`)
	v.run(`await stage.pass(1000), $("#room [data-command=controller]").click()`)

	const hosting = `host: "spectator"`
	v.run(`Object.assign(seat.ticket, {spectate: true, tv: true})`)
	v.play(`arena("party", {spectating: true})`, v.phase("lobby", hosting), "chat()")
	v.stop(screen{name: "TV's lobby", Front: "#room", Chat: true}, `shown("#start") && !shown("#chat-form")`)
	v.play(v.phase("round", teams), "pass(1000)", "crashes()", "chat()")
	v.stop(screen{name: "TV's round", Front: overArena, Rider: true, Chat: true}, `says("#match", "FIRST TO")`)
	v.announcement("announcement on a TV")
	v.play(v.phase("matchOver", hosting), "chat()")
	v.stop(screen{name: "TV's result", Front: overArena, Chat: true}, `$("#match-qr path") && shown("#rematch")`)

	v.run(`Object.assign(seat.ticket, {spectate: false, tv: false})`)
}

func (v tour) notices() {
	v.play(`arena("classic")`, v.phase("round", `mode: "classic"`), "crashes(true)")

	// A toast goes by the browser's own timer, which the stage does not hold, so these stops come last.
	v.play(`tell({type: "event", name: "news", data: "The server did not understand this page. Reload if the game misbehaves."})`)
	withToast := screen{name: "toast at a death", Front: overArena + ", #toast", Rider: true, Reveal: "#toast"}
	v.stop(withToast, `$("#toast").textContent`)
	v.play(`arena("party")`, v.phase("countdown", ""))
	withToast.name = "toast in a countdown"
	v.stop(withToast, `shown("#banner .player")`)
	v.play(v.phase("round", "maxPlayers: 31"), "pass(1000)")
	v.play(`tell({type: "notice", code: "full", text: stage.names[0] + " could not join, because the room is full."})`)
	withToast.name = "offer of a seat"
	v.stop(withToast, `$("#toast button")`)
	v.play(v.phase("matchOver", ""), "chat()")
	withToast.name = "toast at a result"
	withToast.Rider = false
	v.stop(withToast, `shown("#match-result")`)

	v.play("hangUp()")
	v.stop(screen{name: "lost connection", Front: "#notice"}, `says("#notice", "Connection lost")`)
	v.use("#retry")
	v.play("pass()", `tell({type: "error", code: "busy", message: ""})`)
	v.stop(screen{name: "busy server", Front: "#notice"}, `says("#notice", "capacity")`)

	v.use("#retry")
	v.play("pass()", `tell({type: "error", code: "banned", message: "The reason: " + "W".repeat(200), until: 2e12})`)
	v.stop(screen{name: "ban", Front: "#notice"}, `says("#notice", "You are banned")`)
	v.use("#retry")
	v.play("pass()", `tell({type: "error", code: "needs_simulation", message: ""})`)
	v.stop(screen{name: "no simulation", Front: "#notice"}, `says("#notice", "did not load")`)
	v.run(`seat.retry()`)
	v.play("pass()", `tell({type: "error", code: "password_needed", message: ""})`)
	v.stop(screen{name: "password", Front: "#password"}, `shown("#password")`)
	v.run(`seat.retry()`)
	v.play(`arena("classic")`, `tell({type: "moved"})`, "pass()", "hangUp()")
	v.stop(screen{name: "restart", Front: "#notice"}, `says("#notice", "restarting")`)
}
