package transport

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"tronio/internal/bans"
	"tronio/internal/wire"
)

func TestBanOnADeviceTakesEverySocketAndSeatUntilLifted(t *testing.T) {
	d := newDesk(t, Config{})
	troll := d.browser("troll", home)
	query := d.newRoom("")
	tabs := []*peer{troll.enter(query), troll.enter(""), troll.enter(query, `"spectate":true`), troll.knock("room=22222")}
	tabs[3].await("error")
	d.closeTab(troll.enter(d.newRoom("")))
	sibling := d.browser("sibling", home).enter(query)

	ban := d.act("POST /api/bans", `{"player":%q,"seconds":7200,"reason":"Insults"}`, tabs[0].id())
	if stored := d.options.records.List("ban."); len(stored) != 1 || strings.Contains(string(stored[0]), home) {
		t.Errorf("the store has %s", stored)
	}
	for _, tab := range tabs {
		tab.isSentAway(wire.Banned, "for another 120 minutes. Reason: Insults")
	}
	if people := d.people(); len(people) != 1 || !people[sibling.id()].Connected {
		t.Errorf("%+v are left", people)
	}

	elsewhere := d.browser("troll", away)
	for _, fields := range []string{`"name":"New"`, `"spectate":true`, `"token":"` + tabs[0].login.Token + `"`} {
		elsewhere.knock(query, fields).isSentAway(wire.Banned, "Insults")
	}
	until, _ := time.Parse(time.RFC3339, ban.Until)
	refusal, status := call[wire.Error](d.site, http.MethodPost, "/api/rooms", "", wire.DeviceHeader, "troll")
	if status != http.StatusForbidden || refusal.Code != wire.Banned || refusal.Until != until.UnixMilli() {
		t.Errorf("a new room got %d %+v", status, refusal)
	}

	d.act("DELETE /api/bans/"+ban.ID, "")
	troll.enter(query)
	if len(d.options.records.List("ban.")) != 0 || d.log.count("act=ban id="+ban.ID) != 1 || d.log.count("act=lift id="+ban.ID) != 1 {
		t.Errorf("the log is %s", &d.log.text)
	}
}

func TestBanOnAnAddressCoversItsHouseholdAndIsNotLogged(t *testing.T) {
	d := newDesk(t, Config{})
	withNoDevice := d.browser("", "2001:db8:1:2::9").enter("")
	if ban := d.act("POST /api/bans", `{"player":%q}`, withNoDevice.id()); ban.Address != "2001:db8:1:2::/64" || ban.Until != "" {
		t.Errorf("the ban is %+v", ban)
	}
	withNoDevice.isSentAway(wire.Banned, "from this server.")
	d.browser("new", "2001:db8:1:2::a").isRefused(wire.Banned, "quick=1")
	neighbour := d.browser("neighbour", "2001:db8:1:3::9").enter("")

	d.act("POST /api/bans", `{"player":%q,"by":"both"}`, neighbour.id())
	d.browser("neighbour", away).isRefused(wire.Banned, "")
	d.browser("new", "2001:db8:1:3::1").isRefused(wire.Banned, "")

	// Each of these replaces the one before.
	for _, typed := range []string{home, " " + home + "\n", home + ":5123", "::ffff:" + home, "[::ffff:" + home + "]:80", home + "/32"} {
		if ban := d.act("POST /api/bans", `{"address":%q}`, typed); ban.Address != home {
			t.Errorf("%q bans %q", typed, ban.Address)
		}
	}
	if _, status := call[message](d.site, http.MethodPost, "/api/rooms", "", forwardedFor, home); status != http.StatusForbidden {
		t.Errorf("a new room got %d", status)
	}
	var list struct{ Bans []bans.Entry }
	d.request("GET /api/bans", "", &list)
	if len(list.Bans) != 3 || d.log.count(home)+d.log.count("2001:db8") != 0 {
		t.Errorf("the bans are %+v, and the log is %s", list.Bans, &d.log.text)
	}
}

func TestBanThatMayHitOthersNeedsForce(t *testing.T) {
	d := newDesk(t, Config{})
	d.refuses("no_address", "POST /api/bans", `{"player":%q}`, d.join(`"name":"Loopback"`).id())
	d.refuses("no_address", "POST /api/bans", `{"address":"::1"}`)
	behindDocker := d.browser("", "172.17.0.1").enter("")
	d.refuses("shared_address", "POST /api/bans", `{"player":%q}`, behindDocker.id())
	d.refuses("shared_address", "POST /api/bans", `{"player":%q}`, d.browser("", "unknown").enter("").id())

	troll := d.browser("troll", home).enter("")
	d.browser("troll", home).enter("").addSeat("Second")
	d.act("POST /api/mutes", `{"player":%q,"by":"address"}`, troll.id())
	d.act("POST /api/mutes", `{"player":%q}`, behindDocker.id())
	classmate := d.browser("classmate", home).enter("")
	d.refuses("shared_address", "POST /api/bans", `{"player":%q,"by":"address"}`, troll.id())
	d.refuses("shared_address", "POST /api/bans", `{"address":%q}`, home)
	classmate.keepsUp(2)

	d.act("POST /api/bans", `{"address":%q,"force":true}`, home)
	classmate.isSentAway(wire.Banned, "")
}

// post asks a console with no socket, so that a test can run on the simulated clock.
func (s *site) post(path, body string) *httptest.ResponseRecorder {
	console, _ := s.Console(ConsoleConfig{Token: consoleToken})
	r := httptest.NewRequest(http.MethodPost, "http://localhost"+path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+consoleToken)
	w := httptest.NewRecorder()
	console.ServeHTTP(w, r)
	return w
}

func TestBanOnAProxyThatIsNotTrustedWarnsEvenWithOnePlayerOn(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		only := s.browser("", home).enter("")
		if got := s.post("/api/bans", fmt.Sprintf(`{"player":%q}`, only.id())).Body.String(); !strings.Contains(got, "192.0.2.1 seems to be a proxy") {
			t.Errorf("got %s", got)
		}
	})
}

func TestBanEndsOnTimeAndItsAddressIsDeleted(t *testing.T) {
	onPipes(t, trusting, func(t *testing.T, s *site) {
		s.post("/api/bans", `{"address":"`+home+`","seconds":61}`)
		time.Sleep(time.Minute)
		s.browser("", home).isRefused(wire.Banned, "")
		time.Sleep(time.Second)
		s.browser("", home).enter("")
		time.Sleep(refreshBansEvery)
		if stored := s.options.records.List("ban."); len(stored) != 0 {
			t.Errorf("the store has %s", stored)
		}
	})
}

func TestNodeEnforcesABanThatItFindsOnlyInTheStore(t *testing.T) {
	onPipes(t, trusting, func(t *testing.T, s *site) {
		troll := s.browser("troll", home).enter("")
		if _, err := bans.Open(s.options.records).Add(t.Context(), bans.Entry{Kind: bans.Ban, Target: bans.Target{Address: home}}); err != nil {
			t.Fatal(err)
		}
		troll.isSentAway(wire.Banned, "")
	})
}

func TestMutedPersonPlaysOnButCannotChatInAnyRoom(t *testing.T) {
	d := newDesk(t, Config{})
	query := d.newRoom("")
	troll := d.browser("troll", home).enter(query)
	other := d.browser("other", home).enter(query)
	mute := d.act("POST /api/mutes", `{"device":%q,"reason":"Spam"}`, strings.ToUpper(d.people()[troll.id()].Device))

	for _, p := range []*peer{troll, d.browser("troll", away).enter(d.newRoom(""))} {
		if got := p.send(`{"type":"chat","text":"Rude"}`).await("error"); got.Code != wire.Muted || !strings.Contains(got.Message, "Spam") {
			t.Errorf("got %s %q", got.Code, got.Message)
		}
		p.keepsUp(2)
	}
	if people := d.people(); !people[troll.id()].Muted || people[other.id()].Muted {
		t.Errorf("got %+v", people)
	}

	d.act("DELETE /api/bans/"+mute.ID, "")
	troll.send(`{"type":"chat","text":"Sorry"}`)
	if got := other.await("chat"); got.Text != "Sorry" {
		t.Errorf("the room heard %q", got.Text)
	}
}

func TestCrashRightAfterTheAnswersKeepsABanAndAClosedRoomClosed(t *testing.T) {
	withFolder(t, Config{}, func(t *testing.T, s *site) {
		closed := s.browser("bo", away).enter(s.newRoom(""))
		kept := s.browser("ada", away).enter(s.newRoom(""))
		time.Sleep(3 * time.Second) // Both rooms have a checkpoint with a seat by then.
		s.post("/api/bans", `{"address":"`+home+`"}`)
		if got := s.post("/api/rooms/"+closed.roomName()+"/close", ""); got.Code != http.StatusOK {
			t.Fatalf("closing got %s", got.Body)
		}

		next := s.afterCrash()
		next.post("/api/nodes/"+next.member.ID+"/drain", "")
		next.browser("troll", home).isRefused(wire.Banned, "")
		next.browser("bo", away).isRefused(wire.RoomNotFound, "room="+closed.roomName(), `"token":"`+closed.login.Token+`"`)
		began := time.Now()
		next.resume(kept, "room="+kept.roomName())
		if waited := time.Since(began); waited > time.Second {
			t.Errorf("a drain kept a player from a saved seat for %v", waited)
		}
	})
}
