package transport

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"tronio/internal/operator"
	"tronio/internal/scores"
	"tronio/internal/wire"
)

func TestOverviewHasEveryRoomAndPersonButNoSecret(t *testing.T) {
	d := newDesk(t, Config{Bots: 2})
	code := d.create(`{"public":true}`)
	ada := d.browser("secret-of-ada", home).enter("room="+code, `"name":"Ada"`)
	second := ada.addSeat("Abe")
	bo := d.browser("secret-of-bo", "2001:db8:1:2::9").enter("room="+code, `"name":"Bo"`, `"spectate":true`)
	cy := d.join(`"name":"Cy"`)

	view := d.overview()
	if len(view.Nodes) != 1 || !view.Nodes[0].Self || view.Nodes[0].Sockets != 3 || len(view.Rooms) != 2 {
		t.Fatalf("got %+v", view)
	}
	hosted, arena := view.Rooms[0], view.Rooms[1]
	if hosted.ID != code || hosted.Kind != "hosted" || !hosted.Public || arena.ID != cy.roomName() || arena.Kind != "dropIn" || arena.Bots != 2 {
		t.Errorf("got %+v", view.Rooms)
	}
	people := d.people()
	for _, want := range []operator.Person{
		{ID: ada.id(), Name: "Ada", Host: true, Device: people[ada.id()].Device, Address: home},
		{ID: second.Player.ID, Name: "Abe", Seat: 1, Device: people[ada.id()].Device, Address: home},
		{ID: bo.id(), Name: "Bo", Spectator: true, Device: people[bo.id()].Device, Address: "2001:db8:1:2::/64"},
		{ID: cy.id(), Name: "Cy"},
	} {
		want.Connected = true
		want.Color = people[want.ID].Color
		if people[want.ID] != want {
			t.Errorf("got %+v, want %+v", people[want.ID], want)
		}
	}
	if people[ada.id()].Device == people[bo.id()].Device {
		t.Error("two devices have one alias")
	}
	text, _ := json.Marshal(view)
	for _, secret := range []string{"secret-of", digest("secret-of-ada"), ada.login.Token} {
		if strings.Contains(string(text), secret) {
			t.Errorf("the overview has %q", secret)
		}
	}

	d.closeTab(ada)
	d.closeTab(bo)
	people = d.people()
	if kept := people[ada.id()]; kept.Connected || kept.Address != home || people[bo.id()].ID != "" {
		t.Errorf("after two sockets closed: %+v", people)
	}
}

func TestOperatorWatchesALockedRoomUnseenAndChangesNothing(t *testing.T) {
	d := newDesk(t, Config{Password: "sesame"})
	code := d.create(`{"mode":"classic","locked":true}`, wire.PasswordHeader, "sesame")
	host := d.browser("host", home).enter("room="+code, `"password":"sesame"`)
	watcher := d.watch(strings.ToLower(code))
	watcher.await("gameSettings")
	if got := watcher.await("room"); len(got.Members) != 1 || len(got.Spectators) != 0 || len(d.people()) != 1 {
		t.Errorf("the room is %+v", got)
	}
	if got := watcher.await("gamePlayerSpawn"); got.Player.ID != host.id() {
		t.Errorf("%s has spawned", got.Player.Name)
	}
	for _, kind := range []string{"login", "stop", "seat", "logout"} {
		if got := watcher.send(`{"type":%q}`, kind).await("error"); got.Code != wire.BadMessage {
			t.Errorf("%s got %s", kind, got.Code)
		}
	}
	watcher.send(`{"type":"ping"}`).await("pong")

	host.send(`{"type":"chat","text":"Hello"}`)
	watcher.await("chat")
	watcher.keepsUp(3)
	d.closeTab(watcher)
	host.keepsUp(3)
}

func TestOperatorFollowsARiderOfALargeArenaUntilItEnds(t *testing.T) {
	d := newDesk(t, Config{Mode: "snake", ArenaSize: 20000})
	rider := d.join(`"name":"Ada"`)
	watcher := d.watch(rider.roomName())
	watcher.await("gameSettings")
	if got := watcher.send(`{"type":"watch","id":%q}`, rider.id()).await("gamePlayerSpawn"); got.Player.ID != rider.id() {
		t.Errorf("%s has come into view", got.Player.Name)
	}
	rider.send(`{"type":"logout"}`)
	watcher.isSentAway(wire.RoomClosed, "ended")
}

func TestKickFreesTheSeatsOfAScreenAndKeepsNobodyOut(t *testing.T) {
	d := newDesk(t, Config{})
	for _, query := range []string{"", d.newRoom("")} {
		troll := d.browser("troll", home)
		p := troll.enter(query, `"name":"a\" act=x"`)
		second := p.addSeat("Second")
		other := d.browser("other", home).enter(query)
		d.act("POST /api/rooms/"+p.roomName()+"/kick", `{"player":%q,"reason":"Be\nnice"}`, p.id())
		p.isSentAway(wire.Kicked, "Reason: Be nice")
		if people := d.people(); people[p.id()].ID != "" || people[second.Player.ID].ID != "" {
			t.Errorf("%+v are left", people)
		}
		other.keepsUp(2)

		back := troll.enter(query, `"spectate":true`)
		d.act("POST /api/rooms/"+p.roomName()+"/kick", `{"player":%q}`, back.id())
		back.isSentAway(wire.Kicked, "operator")
	}
	if d.log.count("act=kick") != 4 || d.log.count(`name="a\" act=x" reason="Be nice"`) != 2 || d.log.count(consoleToken) != 0 {
		t.Errorf("the log is %s", &d.log.text)
	}
}

func TestAnnouncementReachesOneRoomOrAll(t *testing.T) {
	d := newDesk(t, Config{})
	code := d.create("")
	inRoom := d.enter(code, `"name":"Ada"`)
	inArena := d.join(`"spectate":true`)
	d.act("POST /api/announcements", `{"text":"Only you","room":%q}`, code)
	d.act("POST /api/announcements", "\ufeff"+`{"text":" <b>Restart</b>\r\nat 8 "}`)
	for _, c := range []struct {
		to   *peer
		want string
	}{{inRoom, "Only you"}, {inRoom, "<b>Restart</b> at 8"}, {inArena, "<b>Restart</b> at 8"}} {
		if got := c.to.await("notice"); got.Code != wire.NoticeAnnouncement || got.Text != c.want {
			t.Errorf("got %s %q, want %q", got.Code, got.Text, c.want)
		}
	}
	if d.log.count("act=announce") != 2 {
		t.Errorf("the log is %s", &d.log.text)
	}
}

func TestClosedRoomSendsEverybodyAwayAndStaysClosed(t *testing.T) {
	d := newDesk(t, Config{})
	code := d.create("")
	peers := []*peer{d.enter(code, `"name":"Ada"`), d.enter(code, `"spectate":true`), d.watch(code)}
	peers[2].await("gameSettings")
	d.act("POST /api/rooms/"+code+"/close", `{"reason":"Spam"}`)
	for _, p := range peers {
		p.isSentAway(wire.RoomClosed, "Reason: Spam")
	}
	d.browser("", home).isRefused(wire.RoomNotFound, "room="+code, `"token":"`+peers[0].login.Token+`"`)
	if d.roomCount() != 0 || d.log.count("act=close room="+code) != 1 {
		t.Errorf("there are %d rooms, and the log is %s", d.roomCount(), &d.log.text)
	}
}

func TestDrainedServerKeepsItsPlayersAndTakesNoOthersUntilUndone(t *testing.T) {
	d := newDesk(t, Config{})
	query := d.newRoom("")
	ada := d.browser("ada", home)
	seat := ada.enter(query)
	route := " /api/nodes/" + d.overview().Nodes[0].ID + "/drain"
	d.act("POST"+route, "")

	for _, query := range []string{query, "", "quick=1"} {
		d.browser("bo", away).isRefused(wire.Busy, query)
	}
	_, created := call[message](d.site, http.MethodPost, "/api/rooms", "")
	if created != http.StatusServiceUnavailable || d.status("/readyz") != http.StatusServiceUnavailable || !d.overview().Nodes[0].Draining {
		t.Errorf("the server still seems open: a new room got %d", created)
	}
	seat.keepsUp(2)
	ada.returnsTo(seat, query, `"token":"`+seat.login.Token+`"`)

	d.act("DELETE"+route, "")
	d.browser("bo", away).enter(query)
	if d.status("/readyz") != http.StatusOK || d.log.count("act=drain") != 1 || d.log.count("act=undrain") != 1 {
		t.Errorf("the log is %s", &d.log.text)
	}
}

func TestOperatorRemovesAHighScore(t *testing.T) {
	d := newDesk(t, Config{})
	d.options.scores.Add(scores.Life{Mode: "classic", Name: "Rude", Score: 9})
	d.options.scores.Add(scores.Life{Mode: "classic", Name: "Ada", Score: 5})
	var tables []scores.Tables
	d.request("GET /api/scores", "", &tables)
	d.act("DELETE /api/scores/"+tables[0].AllTime[0].ID, "")
	if got := d.bestToday(); strings.Contains(got, "Rude") || !strings.Contains(got, "Ada 5") || d.log.count("name=Rude score=9") != 1 {
		t.Errorf("the game has %q, and the log is %s", got, &d.log.text)
	}
}
