package transport

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestHooksHearARoomsWholeLifeInOrder(t *testing.T) {
	var heard []string
	note := func(parts ...any) { heard = append(heard, strings.TrimSpace(fmt.Sprintln(parts...))) }
	hooks := Hooks{
		RoomCreated:       func(r *Room) { note("created", r.Code() == r.Name()) },
		RoomDisposed:      func(r *Room) { note("disposed", len(r.Players()), r.Send("x", 1), r.EndMatch()) },
		PlayerJoined:      func(r *Room, p Player) { note("joined", p.Name, len(r.Players())) },
		PlayerReconnected: func(_ *Room, p Player) { note("reconnected", p.Name) },
		PlayerLeft:        func(_ *Room, p Player, why LeaveReason) { note("left", p.Name, why) },
		PlayerFinished: func(r *Room, p Player, f Finish) {
			note("finished", p.Name, f.Round, f.Won, f.KillerID == p.ID, f.Score > 0)
			if f.Won {
				r.EndMatch()
			}
		},
		MatchEnded: func(r *Room, results Results) {
			note("ended", results.Rounds, results.Players[0].Name, results.Players[0].Wins, results.WinnerID == results.Players[0].ID)
			r.Send("prize", map[string]int{"gold": 3})
		},
	}
	onPipes(t, Config{Hooks: hooks}, func(t *testing.T, s *site) {
		code := s.create(`{"arenaSize":4000}`)
		// Hooks run after their events, and one socket can overtake another. So each step ends before the next begins.
		enter := func(fields string) *peer {
			synctest.Wait()
			defer synctest.Wait()
			return s.enter(code, fields)
		}
		ada := enter(`"name":"ada"`)
		bob := enter(`"name":"bob"`)
		enter(`"spectate":true`)
		ada.send(`{"type":"start"}`).awaitPhase("round")
		for angle := range 20 { // round and round, into her own trail
			ada.send(`{"type":"update","player":{"angle":%d}}`, angle)
			time.Sleep(190 * time.Millisecond)
		}
		if event := bob.await("event"); event.Name != "prize" || string(event.Data) != `{"gold":3}` {
			t.Errorf("event: %+v", event)
		}
		enter(`"token":"` + bob.login.Token + `"`).send(`{"type":"logout"}`)
		cy := enter(`"name":"cy","device":"cy's"`)
		ada.send(`{"type":"kick","id":%q}`, cy.id())
		enter(`"name":"dee"`).ws.CloseNow()
		time.Sleep(46 * time.Second)
	})
	want := []string{
		"created true", "joined ada 1", "joined bob 2", "finished ada 1 false true true", "finished bob 1 true false true",
		"ended 1 bob 1 true", "reconnected bob", "left bob logout", "joined cy 2", "left cy kicked", "joined dee 2", "left dee timeout",
		"left ada closed", "disposed 0 the room has closed the room has closed",
	}
	if !slices.Equal(heard, want) {
		t.Errorf("heard:\n%s", strings.Join(heard, "\n"))
	}
}

func TestStuckOrPanickingHooksNeverTouchTheGame(t *testing.T) {
	var release chan struct{}
	disposed := false
	hooks := Hooks{
		RoomCreated:  func(*Room) { <-release },
		PlayerJoined: func(*Room, Player) { panic("a fault in a hook") },
		RoomDisposed: func(*Room) { disposed = true },
	}
	onPipes(t, Config{Hooks: hooks}, func(t *testing.T, s *site) {
		release = make(chan struct{})
		bystander, busy := s.join(`"name":"a"`), s.connect()
		for range hookBacklog/2 + 100 {
			busy.send(`{"type":"login"}`).send(`{"type":"logout"}`)
			time.Sleep(2 * time.Millisecond)
		}
		bystander.keepsUp(150)
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		if err := s.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("shutting down with a hook stuck: %v", err)
		}
		close(release)
	})
	if !disposed {
		t.Error("RoomDisposed was dropped")
	}
}

func TestHooksDecideLateJoinsAndReconnects(t *testing.T) {
	verdict := func(ctx context.Context, name string) error {
		switch name {
		case "no":
			return errors.New("members\x1b only")
		case "slow":
			<-ctx.Done()
			time.Sleep(time.Second)
		case "broken":
			panic("a fault in a hook")
		}
		return nil
	}
	hooks := Hooks{
		AllowLateJoin:  func(ctx context.Context, r *Room, n Newcomer) error { r.Players(); return verdict(ctx, n.Name) },
		AllowReconnect: func(ctx context.Context, _ *Room, p Player) error { return verdict(ctx, p.Name) },
	}
	onPipes(t, Config{Hooks: hooks}, func(t *testing.T, s *site) {
		code := s.create(`{"bots":1}`)
		early := s.enter(code, `"name":"no"`) // the lobby is not late
		early.send(`{"type":"start"}`).awaitPhase("countdown")
		for fields, want := range map[string]string{
			`"name":" no "`: "members only", `"name":"slow"`: "Try again", `"name":"broken"`: "Try again",
			`"token":"` + early.login.Token + `"`: "members only",
		} {
			if m := s.knock(code, fields).await("error"); m.Code != "refused" || !strings.Contains(m.Message, want) {
				t.Errorf("%s: %+v", fields, m)
			}
		}
		late := s.enter(code, `"name":"yes"`)
		s.enter(code, `"token":"`+late.login.Token+`"`)
		early.keepsUp(120)
		time.Sleep(time.Second)
	})
}

func TestPollingAnEmptyRoomDoesNotKeepItOpen(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		r := s.rooms.find(s.create("")).handle
		for began := time.Now(); time.Since(began) < 121*time.Second; time.Sleep(restInterval / 2) {
			r.Players()
		}
		if s.roomCount() != 0 {
			t.Error("the room is still open")
		}
	})
}

func TestEventMustBeSmallJSON(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		r := s.rooms.find(s.create("")).handle
		if r.Send("big", strings.Repeat("x", 4096)) == nil || r.Send("odd", func() {}) == nil || r.Send("fine", nil) != nil {
			t.Error("the wrong events were accepted")
		}
	})
}
