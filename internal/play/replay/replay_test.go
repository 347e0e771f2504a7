package replay

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// Every built-in mode is here with every rule on, so a new one needs no line of its own.
func TestPlaybackAndSeekingEqualTheLiveGame(t *testing.T) {
	type arena struct {
		kind       room.Kind
		mode       *systems.Mode
		size, bots int
	}
	var arenas []arena
	for _, mode := range builtin.Modes() {
		mode = mode.WithEveryRule().With(map[string]float64{"pickupEvery": 30})
		if mode.InRounds() {
			arenas = append(arenas, arena{room.Hosted, mode, 0, 5})
		} else {
			arenas = append(arenas, arena{room.DropIn, mode, 3000, 5})
		}
		if mode.Large {
			arenas = append(arenas, arena{room.DropIn, mode, 6000, 60})
		}
	}
	for _, a := range arenas {
		for binary := range 2 {
			t.Run(fmt.Sprint(a.mode.Name, a.size, "/", binary), func(t *testing.T) {
				t.Parallel()
				s := newSession(t, a.kind, a.mode, a.size, a.bots, binary)
				s.playRoughly(50)
				s.checkFiles()
			})
		}
	}
}

// playRoughly plays for some seconds, presses every button, and loses its connection now and then.
func (s *session) playRoughly(seconds int) {
	s.do(wire.KindStart)
	for second := range seconds {
		s.run(ecs.TickRate)
		s.room.Receive(s.conn, wire.Request{Kind: wire.KindAction, Action: ecs.Action(1 + second%(len(ecs.ActionNames)-1))})
		switch second % 10 {
		case 3:
			s.room.Stall(s.conn)
			s.run(20)
			s.conn += 100
			s.room.Resume(s.conn, wire.Request{Token: s.token, Binary: s.random.IntN(2)})
		case 6:
			s.do(wire.KindResync)
		default:
			s.do(wire.KindRespawn)
		}
	}
	s.finish()
}

// checkFiles compares all that the session has recorded with what its client saw.
func (s *session) checkFiles() {
	t := s.t
	updates, snapshots := 0, 0
	kinds := map[string]bool{}
	for _, serial := range slices.Sorted(maps.Keys(s.files)) {
		p := open(t, s.files[serial])
		updates += len(p.updates)
		snapshots += len(p.snapshots) - 1
		watch(t, p, p.JumpTo(0), -1, func(r *replica.Replica) {
			s.checkState(r)
			for _, item := range r.Items {
				kinds[item.Kind] = true
			}
		})
		for message := range play(p) {
			if update, ok := message.(*wire.Update); ok && !slices.Equal(update.Effects, s.effects[update.Tick]) {
				t.Fatalf("%+v were %+v", update.Effects, s.effects[update.Tick])
			}
		}
		s.checkSeeks(p)

		if !p.Info.Complete || p.Info.Summary != s.ended[serial] {
			t.Errorf("%+v, and the recorder said %+v", p.Info, s.ended[serial])
		}
		if got := rulesAt(p, p.Info.LastTick).Catalog; !reflect.DeepEqual(got, s.live.Rules.Catalog) {
			t.Errorf("the catalog is %+v", got)
		}
		if records := recordsOf(s.files[serial]); bytes.Contains(records, []byte(s.token)) || bytes.Contains(records, []byte("K7QXM")) {
			t.Error("the file has the token or the room's code")
		}
	}

	if updates < 1000 || snapshots == 0 {
		t.Errorf("%d updates and %d snapshots prove little", updates, snapshots)
	}
	for _, rule := range s.live.Rules.Catalog.Rules {
		if rule.Pickup != nil && !kinds[rule.Name] {
			t.Errorf("no %s was ever dropped", rule.Name)
		}
	}
}

func (s *session) checkState(r *replica.Replica) {
	if stateOf(r) != s.states[r.Tick] {
		s.t.Fatalf("%+v was %+v", stateOf(r), s.states[r.Tick])
	}
}

func (s *session) checkSeeks(p *Player) {
	for range 25 {
		target := p.Info.FirstTick + s.random.Int64N(p.Info.LastTick-p.Info.FirstTick+10)
		var landed int64
		watch(s.t, p, p.JumpTo(target), 3, func(r *replica.Replica) {
			s.checkState(r)
			landed = cmp.Or(landed, r.Tick)
		})
		next := landed + ecs.TicksPerUpdate
		if landed > target || s.states[next] != (state{}) && next <= min(target, p.Info.LastTick) {
			s.t.Fatalf("a seek to %d landed on %d", target, landed)
		}
	}
}

// longMatch returns three minutes of a match of eight: people who never stop steering, and bots.
func longMatch(t testing.TB, people, binary int) []byte {
	s := newSession(t, room.Hosted, systems.Party, 0, 8-people, binary)
	for s.people = 0; s.people < people-1; s.people++ {
		s.room.Join(room.ConnID(s.people+2), wire.Request{Binary: 1 - binary})
	}
	s.room.Receive(s.conn, wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Rounds: new(9)}})
	s.do(wire.KindStart)
	s.run(180 * ecs.TickRate)
	s.finish()
	if seconds := s.ended[1].Seconds; seconds < 179 {
		t.Fatalf("the match took %g s", seconds)
	}
	return s.files[1]
}

func TestThreeMinutesOfEightPlayersTakeUnder300KB(t *testing.T) {
	for people, binary := range map[int]int{1: 1, 8: 0} {
		t.Run(fmt.Sprint(people), func(t *testing.T) {
			t.Parallel()
			if size := len(longMatch(t, people, binary)); size > 300_000 {
				t.Errorf("%d bytes", size)
			}
		})
	}
}

func BenchmarkReplaySize(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(longMatch(b, 1, 0))), "7-bots-B")
		b.ReportMetric(float64(len(longMatch(b, 8, 0))), "8-people-B")
	}
}

func TestEachMatchIsOneFileWithItsRoundsKillsAndCamera(t *testing.T) {
	s := newSession(t, room.Hosted, systems.Party, 0, 2, 0)
	for match := 1; match <= 2; match++ {
		s.do(wire.KindStart)
		s.run(300)
		s.Follow(s.live.Riders[1].ID)
		for s.scene.room.Phase != wire.PhaseMatchOver {
			s.run(2)
		}
		s.run(10 + (match-1)*200) // the rematch comes at once
	}
	s.collect()
	if len(s.ended) != 2 || len(s.files) != 2 {
		t.Fatalf("%d files, of which %d ended", len(s.files), len(s.ended))
	}
	p := open(t, s.files[2])
	info, deaths, wins := p.Info, 0, 0
	for _, person := range info.Players {
		deaths += person.Deaths
		wins += int(person.Wins)
	}
	if last := info.Rounds[len(info.Rounds)-1]; info.Kind != kindMatch || info.Name != "<b>Ada" || info.PlayerCount != 3 || wins != len(info.Rounds) ||
		deaths != 2*wins || info.byID[last.WinnerID].Name != info.Winner || info.Rounds[0].Tick != info.FirstTick || last.EndTick != info.LastTick {
		t.Errorf("%+v", info)
	}
	first := open(t, s.files[1])
	for offset, want := range map[int64]string{100: info.Me, 400: s.live.Riders[1].ID} {
		if got := first.JumpTo(first.Info.FirstTick + offset)[2].(*Camera).ID; got != want {
			t.Errorf("after %d ticks the camera is on %s, want %s", offset, got, want)
		}
	}
}

func TestShortLifeIsNotKeptButHasAKillCam(t *testing.T) {
	s := newSession(t, room.DropIn, systems.Classic, 4000, 0, 0)
	for _, seconds := range []int{2, 6} {
		s.do(wire.KindRespawn)
		s.run(seconds * ecs.TickRate)
		for me := s.live.Rider(s.live.Me); me.Alive(); {
			s.room.Receive(s.conn, wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: me.Heading() + 1<<15}})
			s.tick()
		}
		recent, err := s.Recent()
		if err != nil || recent.Info.Markers[0].PlayerID != s.live.Me || recent.Info.Seconds < float64(seconds)-0.2 {
			t.Fatalf("%v, %+v", err, recent)
		}
		s.run(200)
	}
	s.collect()
	if len(s.files) != 1 || s.ended[2].Kind != kindLife || s.ended[2].Seconds < 7.4 || s.ended[2].Score < 115 {
		t.Errorf("%d files: %+v", len(s.files), s.ended)
	}
}

func TestVeryLongPlayGoesOnInAnotherFile(t *testing.T) {
	s := newSession(t, room.DropIn, systems.Classic, 4000, 0, 0)
	s.run(400)
	s.file.size = MaxBytes / 2
	s.run(400)
	s.finish()
	if len(s.ended) != 2 || open(t, s.files[2]).Info.FirstTick != open(t, s.files[1]).Info.LastTick+2 {
		t.Errorf("%+v", s.ended)
	}
}
