package browsertest

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/lxzan/gws"
)

// The pages are as players get them, with their real files.
func TestEveningOfTwoTeamMatchesEndsOnTheRightStandings(t *testing.T) {
	s := serve(t, 0)
	tv := open(t, s.url+prefix+"/", bigScreen)
	tv.click("#host-tv")
	tv.wait(`shown("#start") && document.body.dataset.screen === "tv"`)
	r := room{t, s, eval[string](tv, "state.room.code")}
	link := s.url + prefix + "/?room=" + r.code
	scorer := r.keepScore()

	controller := open(t, link, phone)
	controller.tap("#name")
	controller.enterAs("Ada")
	controller.tap("#room [data-command=controller]")
	laptop := open(t, link)
	laptop.enterAs("Bo")
	laptop.wait(`shown("#couch-join")`)
	second := laptop.addPlayer(secondKeys)

	tv.click("#setting-teams .more")
	tv.wait(`says("#setting-teams .value", "2") && says("#setting-bots .value", "1")`)
	tv.click("#setting-bots .more")
	// These only make the matches short.
	tv.run(`seat.send({type: "configure", settings: {rounds: 1, botLevel: "easy", arenaSize: 900}})`)
	tv.wait("state.room.members.length === 6 && state.room.rounds === 1")
	controller.tap(`#own-card .teams [data-value="2"]`)
	tv.wait(`state.room.members.find((m) => m.name === "Ada").team === 2`)

	// The first match is the host's to start, and the host reloads in it.
	tv.click("#start")
	laptop.wait(`state.room.phase !== "lobby" && camera.shot === "whole"`)
	controller.wait(`says("#controller", "Ada")`)
	controller.until("probe.angles().length > 0", func() {
		controller.touch("touchStart", &input.TouchPoint{X: 90, Y: 350})
		controller.touch("touchMove", &input.TouchPoint{X: 130, Y: 390})
		controller.touch("touchEnd")
	})
	laptop.holdUntil(secondKeys.right, `probe.sent.some((m) => m.type === "update" && m.seat === 1)`)
	host := eval[string](tv, "state.ownId")
	tv.reload()
	tv.wait("state.room?.hostId === %q && state.ownId === %[1]q", host)
	awaitResult(tv, 1)

	// The second starts because everybody is ready.
	// Each presses once, since a second press would take it back.
	awaitResult(controller, 1)
	controller.tap("#rematch")
	laptop.wait(`state.room.members.find((m) => m.name === "Ada").ready`)
	awaitResult(laptop, 1)
	laptop.click("#rematch")
	laptop.wait("state.room.phase === 'round' && state.riders.has(%q)", second)
	awaitResult(tv, 2)

	want := scorer.standings()
	const rows = `Object.fromEntries([...document.querySelectorAll("#match-standings tr:has(td)")].map((row) => [
		row.querySelector(".name").textContent, [".points", ".wins", ".matches"].map((cell) => row.querySelector(cell).textContent).join(" "),
	]))`
	awaitResult(laptop, 2)
	for name, p := range map[string]*tab{"TV": tv, "laptop": laptop} {
		if got := eval[map[string]string](p, rows); !maps.Equal(got, want) {
			t.Errorf("the %s shows\n%v, and the crashes add up to\n%v", name, got, want)
		}
	}
	points, _, _ := strings.Cut(want["Ada"], " ")
	controller.wait(`says("#match-own-standing", %q)`, points+" point")
	tv.screenshot("evening-tv")
	laptop.screenshot("evening-laptop")
	controller.screenshot("evening-controller")
}

// awaitResult waits for the result of the room's nth match. Bots can take longer than one wait allows.
func awaitResult(p *tab, nth int) {
	p.t.Helper()
	over := fmt.Sprintf(`shown("#match-result") && state.room.standings[0]?.matches === %d`, nth)
	for !p.holds("%s", over) {
		tick := eval[int64](p, "state.tick ?? 0") // A page that has just loaded has no tick yet.
		p.wait("%s || state.tick > %d", over, tick+300)
	}
}

// scorekeeper is a spectator who works out the standings from the crashes alone, in matches of one round.
type scorekeeper struct {
	gws.BuiltinEventHandler

	sync.Mutex
	phase   string
	members []scored
	crashes map[string]crash // These are the present round's, by player ID.
	totals  map[string]*total
}

type scored struct {
	ID, Name string
	Team     int
}

type crash struct {
	tick     int64
	killerID string
}

type total struct{ points, wins, matches int }

func (r room) keepScore() *scorekeeper {
	r.t.Helper()
	k := &scorekeeper{crashes: map[string]crash{}, totals: map[string]*total{}}
	address := strings.Replace(r.server.url, "http", "ws", 1) + "/socket?room=" + r.code
	socket, _, err := gws.NewClient(k, &gws.ClientOption{Addr: address})
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { socket.NetConn().Close() })
	go socket.ReadLoop()
	socket.WriteString(`{"type":"login","name":"Scorer","spectate":true}`)
	return k
}

func (k *scorekeeper) OnPing(socket *gws.Conn, payload []byte) { socket.WritePong(payload) }

func (k *scorekeeper) OnMessage(_ *gws.Conn, frame *gws.Message) {
	defer frame.Close()
	var m struct {
		Type, Phase, KillerID string
		Tick                  int64
		Player                scored
		Members               []scored
	}
	json.Unmarshal(frame.Bytes(), &m)

	k.Lock()
	defer k.Unlock()
	switch {
	case m.Type == "gamePlayerDead":
		k.crashes[m.Player.ID] = crash{m.Tick, m.KillerID}
	case m.Type == "room" && m.Phase != k.phase:
		if k.phase == "roundOver" { // The last crash is told after the round's end.
			k.closeRound(m.Phase == "matchOver")
		}
		k.phase = m.Phase
		k.members = m.Members
	}
}

func (k *scorekeeper) closeRound(isLast bool) {
	winners := 0
	for _, p := range k.members {
		if _, crashed := k.crashes[p.ID]; !crashed {
			winners = p.Team
		}
	}
	for _, p := range k.members {
		if k.totals[p.Name] == nil {
			k.totals[p.Name] = new(total)
		}
		sum := k.totals[p.Name]
		sum.points += k.pointsOf(p)
		if p.Team == winners {
			sum.wins++
		}
		if isLast {
			sum.matches++
		}
	}
	clear(k.crashes)
}

func (k *scorekeeper) pointsOf(p scored) (points int) {
	own, hasCrashed := k.crashes[p.ID]
	for _, rival := range k.members {
		theirs, crashed := k.crashes[rival.ID]
		if !crashed || rival.Team == p.Team {
			continue
		}
		if !hasCrashed || own.tick > theirs.tick {
			points++
		}
		if theirs.killerID == p.ID {
			points++
		}
	}
	return points
}

// standings returns each player's points, wins and matches, by name.
func (k *scorekeeper) standings() map[string]string {
	k.Lock()
	defer k.Unlock()
	lines := map[string]string{}
	for name, sum := range k.totals {
		lines[name] = fmt.Sprint(sum.points, sum.wins, sum.matches)
	}
	return lines
}
