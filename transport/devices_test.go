package transport

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"tronio/internal/wire"
)

// These are the addresses of two households.
const home, away = "198.51.100.7", "198.51.100.8"

// browser is a device at an address.
type browser struct {
	site            *site
	device, address string
}

func (s *site) browser(device, address string) browser { return browser{s, device, address} }

// knock opens a tab and sends its login, with some more fields such as `"spectate":true`.
func (b browser) knock(query string, fields ...string) *peer {
	fields = append(fields, fmt.Sprintf(`"type":"login","device":%q`, b.device))
	return b.site.open("/socket?"+query, forwardedFor, b.address).listen().send("{%s}", strings.Join(fields, ","))
}

func (b browser) enter(query string, fields ...string) *peer {
	b.site.t.Helper()
	p := b.knock(query, fields...)
	p.login = answerTo(p)
	if p.login.Type != "login" {
		b.site.t.Fatalf("%s got %q: %s", b.device, p.login.Code, p.login.Message)
	}
	return p
}

func (b browser) isRefused(code, query string, fields ...string) {
	b.site.t.Helper()
	if got := answerTo(b.knock(query, fields...)); got.Code != code {
		b.site.t.Errorf("%s with %v got %s %q, want %s", b.device, fields, got.Type, got.Code, code)
	}
}

// returnsTo checks that a new tab with no token gets the seat of an old one.
func (b browser) returnsTo(old *peer, query string, fields ...string) *peer {
	b.site.t.Helper()
	p := b.enter(query, fields...)
	if p.id() != old.id() {
		b.site.t.Errorf("%s got another seat", b.device)
	}
	return p
}

func (p *peer) id() string { return p.login.Player.ID }

// closeTab closes a socket, and waits until the server has let go of it.
func (s *site) closeTab(p *peer) {
	open := s.conns.count()
	p.ws.Close(websocket.StatusGoingAway, "")
	for s.conns.count() >= open {
		time.Sleep(5 * time.Millisecond)
	}
}

func (p *peer) wasReplaced() {
	p.t.Helper()
	if got := p.await("error"); got.Code != wire.Replaced || p.closeCode() != 1000 {
		p.t.Errorf("the old socket got %q", got.Code)
	}
}

func (s *site) newRoom(settings string) (query string) { return "room=" + s.create(settings) }

func TestDeviceAndAddressReachNoSaveOrLog(t *testing.T) {
	log := new(lockedLog)
	config := Config{Logger: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))}
	onBoth(t, config, func(t *testing.T, s *site) {
		const secret = "the-secret-of-a-browser"
		for _, query := range []string{s.newRoom(""), ""} {
			p := s.browser(secret, home).enter(query)
			saved := s.savedRoom(p.roomName())
			if strings.Contains(saved, secret) || strings.Contains(saved, home) || !strings.Contains(saved, digest(secret)) {
				t.Errorf("the saved room is %s", saved)
			}
			// What a save does hold is of no use as a device.
			s.closeTab(p)
			if s.browser(digest(secret), home).enter(query).id() == p.id() {
				t.Error("a digest resumed a seat")
			}
		}
		if log.count(secret) > 0 || log.count("socket closed") == 0 {
			t.Errorf("it logged %s", &log.text)
		}
	})
}

func TestClosedTabFindsItsSeatAndAnOpenOneIsAnotherPlayer(t *testing.T) {
	onBoth(t, Config{}, func(t *testing.T, s *site) {
		for _, query := range []string{s.newRoom(""), "quick=1", "mode=classic", "mode=snake"} {
			ada := s.browser("ada", home)
			first := ada.enter(query)
			second := ada.enter(query)
			if first.id() == second.id() {
				t.Errorf("%s: two tabs are one player", query)
			}
			s.closeTab(first)
			if s.browser("bob", home).enter(query).id() == first.id() {
				t.Errorf("%s: another device got the seat", query)
			}
			// The seat stays kept, and must not draw the device away from where it asks to go next.
			s.closeTab(ada.returnsTo(first, query))
			second.keepsUp(2)
		}
	})
}

func TestOwnSeatOrSocketNeverKeepsADeviceOut(t *testing.T) {
	refuseAll := func(context.Context, *Room, Newcomer) error { return errors.New("the match has started") }
	for name, limit := range map[string]struct {
		config   Config
		settings string
		// reach brings the limit about, once the host and a guest are in.
		reach func(s *site, host *peer)
		code  string
	}{
		"full room":            {settings: `{"maxPlayers":2}`, code: wire.RoomFull},
		"full server":          {config: Config{MaxConnections: 2}, code: wire.ServerFull},
		"limits of an address": {config: Config{MaxConnectionsPerAddress: 2}, code: wire.ServerFull},
		"locked room": {code: wire.RoomLocked, reach: func(_ *site, host *peer) {
			host.send(`{"type":"configure","settings":{"locked":true}}`).send(`{"type":"ping"}`).await("pong")
		}},
		"late": {config: Config{Hooks: Hooks{AllowLateJoin: refuseAll}}, code: wire.Refused, reach: func(_ *site, host *peer) {
			host.send(`{"type":"start"}`).awaitPhase("countdown")
		}},
		"wrong codes": {code: wire.RateLimited, reach: func(s *site, _ *peer) {
			for s.get(home, "/api/rooms/22222") == http.StatusNotFound {
				continue
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			onBoth(t, limit.config, func(_ *testing.T, s *site) {
				query := s.newRoom(limit.settings)
				host := s.browser("host", home).enter(query)
				ada := s.browser("ada", home)
				first := ada.enter(query)
				if limit.reach != nil {
					limit.reach(s, host)
				}
				s.browser("stranger", home).isRefused(limit.code, query, `"displaces":true`)

				second := ada.returnsTo(first, query)
				first.wasReplaced()
				third := s.browser("", home).returnsTo(first, query, fmt.Sprintf(`"token":%q`, first.login.Token))
				second.wasReplaced()
				third.ws.CloseNow()
				ada.returnsTo(first, query).keepsUp(2)
				host.keepsUp(2)
			})
		})
	}
}

func TestBusyServerLetsADeviceBackToItsSeat(t *testing.T) {
	onPipes(t, trusting, func(_ *testing.T, s *site) {
		ada := s.browser("ada", home)
		query := s.newRoom("")
		tabs := map[string]*peer{query: ada.enter(query), "": ada.enter(""), "quick=1": ada.enter("quick=1")}
		s.overloadFor(3 * time.Second)
		for query, first := range tabs {
			s.browser("stranger", home).isRefused(wire.Busy, query)
			ada.returnsTo(first, query)
			first.wasReplaced()
		}
	})
}

func TestOwnSeatAndSocketInAnotherRoomMakeWay(t *testing.T) {
	onBoth(t, Config{MaxConnectionsPerAddress: 1}, func(t *testing.T, s *site) {
		ada := s.browser("ada", home)
		first := ada.enter(s.newRoom(""))
		second := ada.enter(s.newRoom(""))
		first.wasReplaced()
		s.browser("stranger", home).isRefused(wire.ServerFull, "")

		second.ws.CloseNow()
		ada.enter("").keepsUp(2)
		for _, old := range []*peer{first, second} {
			if players := s.rooms.find(old.roomName()).handle.Players(); len(players) > 0 {
				t.Errorf("a room still has %+v", players)
			}
		}
	})
}

func TestSocketsOverALimitAreFewAndBrief(t *testing.T) {
	config := trusting
	config.MaxConnectionsPerAddress = 1
	onPipes(t, config, func(t *testing.T, s *site) {
		ada := s.browser("ada", home)
		tab := ada.enter("")
		var silent []*peer
		for range 3 * maxSparesPerAddress {
			silent = append(silent, s.connect(forwardedFor, home))
		}
		if open := s.conns.count(); open != 1+maxSparesPerAddress {
			t.Errorf("%d sockets are open", open)
		}
		began := time.Now()
		for _, p := range silent {
			if got := answerTo(p); got.Code != wire.ServerFull || p.closeCode() != 1013 || time.Since(began) > spareWait {
				t.Errorf("after %v: %+v", time.Since(began), got)
			}
		}

		// Each return takes the place of the socket before it, so the spares do not run out.
		for range 2 * maxSparesPerAddress {
			time.Sleep(time.Second / 2)
			tab = ada.returnsTo(tab, "")
		}
		time.Sleep(3 * time.Second)
		s.closeTab(tab)
		s.browser("stranger", home).enter("", `"spectate":true`)
		s.browser("another", home).isRefused(wire.ServerFull, "", `"spectate":true`)
	})
}

func TestPendingLoginTakesNothingFromALaterOne(t *testing.T) {
	for name, closes := range map[string]bool{"its socket closes": true, "its line is dead": false} {
		t.Run(name, func(t *testing.T) {
			var asked, answer chan struct{}
			var calls atomic.Int32
			slowAtFirst := func(context.Context, *Room, Player) error {
				if calls.Add(1) == 1 {
					close(asked)
					<-answer
				}
				return nil
			}
			onBoth(t, Config{Hooks: Hooks{AllowReconnect: slowAtFirst}}, func(t *testing.T, s *site) {
				calls.Store(0)
				asked = make(chan struct{})
				answer = make(chan struct{})
				ada := s.browser("ada", home)
				query := s.newRoom("")
				first := ada.enter(query)
				token := fmt.Sprintf(`"token":%q`, first.login.Token)
				s.closeTab(first)

				pending := ada.knock(query, token)
				<-asked
				if closes {
					pending.ws.CloseNow()
				}
				time.Sleep(time.Millisecond)
				latest := ada.returnsTo(first, query, token)
				close(answer)
				if !closes && answerTo(pending).Code != wire.Replaced {
					t.Error("the earlier login was not refused")
				}
				latest.keepsUp(10)
			})
		})
	}
}

func TestSocketThatClosesDuringAllowLateJoinGetsNoSeat(t *testing.T) {
	slow := func(context.Context, *Room, Newcomer) error { time.Sleep(2 * time.Second); return nil }
	onPipes(t, Config{Hooks: Hooks{AllowLateJoin: slow}}, func(t *testing.T, s *site) {
		code := s.create(`{"bots":1}`)
		s.enter(code, `"name":"host"`).send(`{"type":"start"}`).awaitPhase("countdown")
		gone := s.knock(code, `"name":"gone"`)
		patient := s.knock(code, `"name":"patient"`).send(`{"type":"chat","text":"sent before the answer"}`)
		time.Sleep(time.Second)
		gone.ws.Close(websocket.StatusGoingAway, "")
		patient.await("chat")
		time.Sleep(time.Second / 2)
		if players := fmt.Sprint(s.rooms.find(code).handle.Players()); strings.Contains(players, "gone") {
			t.Errorf("the room has %s", players)
		}
	})
}

func TestDeviceThatAllowReconnectRefusesComesInAsANewcomer(t *testing.T) {
	refuse := func(context.Context, *Room, Player) error { return errors.New("no second chances") }
	onBoth(t, Config{Hooks: Hooks{AllowReconnect: refuse}}, func(t *testing.T, s *site) {
		ada := s.browser("ada", home)
		query := s.newRoom("")
		first := ada.enter(query)
		s.closeTab(first)
		if ada.enter(query).id() == first.id() {
			t.Error("the hook was passed over")
		}
	})
}

func TestKickedPersonCanNeitherPlayNorWatch(t *testing.T) {
	onBoth(t, Config{}, func(t *testing.T, s *site) {
		query := s.newRoom("")
		host := s.browser("host", home).enter(query)
		kick := func(b browser, address bool) {
			p := b.enter(query)
			host.send(`{"type":"kick","id":%q,"address":%v}`, p.id(), address)
			if got := p.await("error"); got.Code != wire.Kicked {
				t.Errorf("%+v", got)
			}
			b.isRefused(wire.Kicked, query)
			b.isRefused(wire.Kicked, query, `"spectate":true`)
		}

		kick(s.browser("eve", away), false)
		s.browser("eve", home).isRefused(wire.Kicked, query)
		kick(s.browser("", away), false)
		kick(s.browser("a fresh profile", away), true)
		// Neither a login nor a header says where a client is, but for what its proxy has added.
		s.browser("another profile", home+", "+away).isRefused(wire.Kicked, query, `"Address":false`)
		s.browser("a friend", home).enter(query)
	})
}

func TestPersonVotedOutGetsAnotherQuickMatch(t *testing.T) {
	onBoth(t, Config{}, func(t *testing.T, s *site) {
		eve := s.browser("eve", home)
		first := eve.enter("quick=1")
		voters := []*peer{s.browser("ada", home).enter("quick=1"), s.browser("bob", home).enter("quick=1")}
		for _, voter := range voters {
			voter.send(`{"type":"vote","id":%q}`, first.id())
		}
		first.closeCode()
		eve.isRefused(wire.Kicked, "room="+first.roomName())
		if eve.enter("quick=1").roomName() == first.roomName() {
			t.Error("she is back in the same room")
		}
	})
}

func TestHostWhoDropsLendsTheRoleAndGetsItBack(t *testing.T) {
	for name, fields := range map[string]string{"player": `"name":"host"`, "TV": `"spectate":true,"tv":true`} {
		t.Run(name, func(t *testing.T) {
			onPipes(t, trusting, func(t *testing.T, s *site) {
				query := s.newRoom("")
				screen := s.browser("host", home)
				host := screen.enter(query, fields)
				guest := s.browser("guest", home).enter(query)
				host.ws.CloseNow()
				dropped := time.Now()

				lent := guest.awaitRoom(func(m message) bool { return m.HostID == guest.id() })
				if waited := time.Since(dropped); lent.OwnerID != host.id() || waited.Round(time.Second) != 10*time.Second {
					t.Errorf("after %v the owner is %q", waited, lent.OwnerID)
				}
				screen.returnsTo(host, query, fields)
				guest.awaitRoom(func(m message) bool { return m.HostID == host.id() && m.OwnerID == "" })
			})
		})
	}
}
