package relay

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/game"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

const first, second feed.ConnID = 1, 2

// table is a hub with one person in a party match, and that person's follower.
type table struct {
	*Hub
	opening  Opening
	follower *Follower
	// updates are the frames since the opening, and replies what the follower has answered to them.
	updates, replies [][]byte
	isAsked          bool
}

func newTable(t testing.TB) *table {
	tb := &table{}
	modes := builtin.Modes()
	settings, err := setup.Apply(modes, setup.Default(modes), &wire.RoomChange{Mode: new("party")})
	if err != nil {
		t.Fatal(err)
	}
	screens := func(yield func(Screen) bool) { yield(Screen{Conn: first, ID: "ada", HasSeat: true}) }
	tb.Hub = NewHub(game.Config{Modes: modes, Observer: unheard{}}, settings, feed.New(nil, true), screens)
	tb.feed.OfferRoom(&wire.Room{Type: wire.TypeRoom})
	tb.admit(first)
	players := []game.Player{{ID: "ada"}, {ID: "bot", Bot: true}}
	tb.Enter(players[0])
	tb.Enter(players[1])
	tb.Begin(settings, players)
	tb.run(t, 10)
	return tb
}

type unheard struct{}

func (unheard) Finished(string, game.Finish)   {}
func (unheard) Benched(string)                 {}
func (unheard) Decided(*wire.Result, []string) {}
func (unheard) Ended()                         {}

func (tb *table) admit(conn feed.ConnID) {
	tb.feed.Add(feed.Viewer{Conn: conn}, 0)
	tb.feed.Greet(conn)
}

// run plays some updates. The follower answers checks, but sends no state.
func (tb *table) run(t testing.TB, updates int) {
	for range updates {
		tb.Step()
		tb.Step()
		tb.Broadcast()
		tb.Serve()
		for _, send := range tb.feed.Flush() {
			for _, message := range send.Messages {
				if slices.Contains(send.To, first) {
					tb.read(t, bytes.Clone(message.(*wire.Binary).Bytes))
				}
			}
		}
	}
}

func (tb *table) read(t testing.TB, frame []byte) {
	var err error
	switch frame[0] {
	case MarkLastPart:
		if tb.opening, err = ReadOpening(frame[1:]); err == nil {
			tb.follower, err = Follow(&tb.opening)
		}
	case MarkAsk:
		tb.isAsked = true
	case MarkUpdate:
		err = tb.follower.Apply(frame)
		tb.updates = append(tb.updates, frame)
		tb.replies = append(tb.replies, tb.follower.Latest.Replies...)
		tb.post(tb.follower.Latest.Replies)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (tb *table) post(frames [][]byte) (problem *wire.Error) {
	for _, frame := range frames {
		if got := tb.Receive(first, string(frame[1:])); got != nil {
			problem = got
		}
	}
	return problem
}

func TestStateIsTakenOnlyFromTheDonorAndOnlyUpToTheLimit(t *testing.T) {
	tb := newTable(t)
	tb.admit(second)
	tb.run(t, 4)
	if !tb.isAsked {
		t.Fatal("nobody was asked for the state")
	}
	tick := tb.transfer.check.tick
	tb.Receive(second, string(parcels(stateParcel, tick, []byte("not asked for"))[0][1:]))
	if len(tb.transfer.State) > 0 {
		t.Error("a state was taken from somebody who was not asked")
	}

	tb.post(parcels(stateParcel, tick, make([]byte, 2*MaxState)))
	if held := len(tb.transfer.State); held > MaxState+parcelBytes || tb.transfer.hasState {
		t.Errorf("the hub holds %d bytes of a state", held)
	}
	tb.opening.State = make([]byte, MaxState+1)
	if _, err := Follow(&tb.opening); !errors.Is(err, ErrBadFrame) {
		t.Errorf("a follower that gets too large a state says %v", err)
	}
}

func TestReportPastTheLimitIsRefusedInWords(t *testing.T) {
	tb := newTable(t)
	if problem := tb.post(parcels(claimParcel, tb.Now(), make([]byte, maxClaim+1))); problem == nil || problem.Code != wire.BadMessage {
		t.Errorf("the answer is %+v", problem)
	}
}

func FuzzParcelsFromAClient(f *testing.F) {
	seed := newTable(f)
	for seed.Status().Playing() && !seed.Status().Decided {
		seed.run(f, 1)
		if seed.Status().Phase == wire.PhaseRoundOver {
			seed.Conclude()
		}
	}
	for _, reply := range seed.replies {
		_, body, _ := wire.CutUint(reply[2:])
		f.Add(reply[1], body)
	}

	f.Fuzz(func(t *testing.T, kind byte, body []byte) {
		tb := newTable(t)
		for tb.jury.hasNews = true; len(tb.jury.checks) == 0; tb.Broadcast() {
			tb.Step()
			tb.Step()
		}
		tb.post(parcels(kind, tb.jury.latestAt, body))
		tb.Receive(first, string(body))
		tb.Serve()

		// Whatever the ledger has taken, a game must start from it.
		tb.feed.Flush()
		tb.startEverybody(false)
		tb.run(t, 60)
		if tb.follower.Game.Now() != tb.Now() {
			t.Errorf("the follower is on tick %d, and the hub on %d", tb.follower.Game.Now(), tb.Now())
		}
	})
}

func FuzzFramesFromAServer(f *testing.F) {
	seed := newTable(f)
	seed.Enter(game.Player{ID: "bo"})
	seed.SetAbsent("bo", true)
	seed.Input("ada", wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: 7, MaxTurn: 9}})
	seed.Input("ada", wire.Request{Kind: wire.KindAction, Action: ecs.Jump})
	seed.Leave("bo")
	seed.Conclude()
	seed.run(f, 1)
	for _, update := range seed.updates {
		f.Add(seed.opening.Start, update)
	}

	f.Fuzz(func(t *testing.T, start, update []byte) {
		follower, err := Follow(&Opening{Start: start, Updates: wire.AppendSized(nil, update)})
		for i := 0; err == nil && i < 5; i++ {
			err = follower.Apply([]byte{MarkUpdate, checkEntry})
			if err != nil || len(follower.Latest.Replies) == 0 {
				t.Fatalf("a game that has started gives %v, and %d replies", err, len(follower.Latest.Replies))
			}
		}
	})
}
