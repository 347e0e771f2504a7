package replay

import (
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

func startMatch(t *testing.T) *session {
	s := newSession(t, room.Hosted, systems.Party, 0, 2, 0)
	s.do(wire.KindStart)
	return s
}

// reload has a new recorder take over, as in a new page, and offers it the last one's file.
// Whatever happens meanwhile, neither of them sees.
func (s *session) reload(meanwhile func()) {
	s.collect()
	file := s.files[s.serial]
	meanwhile()

	s.Recorder = NewRecorder()
	s.files, s.ended = map[int][]byte{}, map[int]Summary{}
	s.room.Stall(s.conn)
	s.conn += 100
	s.room.Resume(s.conn, wire.Request{Token: s.token})
	// The page's library answers when the next recording may have begun already.
	s.tick()
	s.tick()
	s.tick()
	s.Resume(file)
}

func (s *session) runUntil(phase string, round uint32) {
	for s.scene.room == nil || s.scene.room.Phase != phase || s.scene.room.Round < round {
		s.run(2)
	}
}

// onlyFile ends the recording, and returns the one file that the latest page has made.
func (s *session) onlyFile() *Player {
	s.t.Helper()
	s.finish()
	if len(s.files) != 1 {
		s.t.Fatalf("%d files: %+v", len(s.files), s.ended)
	}
	return open(s.t, s.files[1])
}

func TestMatchIsOneFileAcrossReloads(t *testing.T) {
	s := startMatch(t)
	s.run(40)
	first := s.file.info.FirstTick
	// The first page closes in good order during the countdown. The others crash.
	s.Stop()
	for _, ticks := range []int{300, 100, 500} {
		s.reload(func() { s.run(60) })
		s.run(ticks)
	}
	s.runUntil(wire.PhaseMatchOver, 0)
	s.run(200)

	p := s.onlyFile()
	if info := p.Info; !info.Complete || info.FirstTick != first || info.Winner == "" || info.Summary != s.ended[1] {
		t.Errorf("%+v, and the recorder said %+v", info, s.ended[1])
	}
	if n := countRecords(s.files[1], recordCatalog); n != 1 {
		t.Errorf("it has its catalog %d times", n)
	}
	watch(t, p, p.JumpTo(0), -1, s.checkState)
	for tick := first + 1200; tick >= first; tick -= 7 {
		watch(t, p, p.JumpTo(tick), 3, s.checkState)
	}
}

func TestMatchThatEndsDuringAReloadGetsItsResult(t *testing.T) {
	s := startMatch(t)
	s.runUntil(wire.PhaseRound, 2)
	first := s.file.info.FirstTick
	s.reload(func() {
		s.runUntil(wire.PhaseMatchOver, 0)
		s.run(5 * ecs.TickRate)
	})
	s.run(5 * ecs.TickRate)
	if info := s.onlyFile().Info; !info.Complete || info.FirstTick != first || info.Winner == "" {
		t.Errorf("%+v", info)
	}
}

func TestReloadOnAResultRecordsNothingMore(t *testing.T) {
	s := startMatch(t)
	s.runUntil(wire.PhaseMatchOver, 0)
	s.run(4)
	s.reload(func() { s.run(60) })
	s.run(200)
	s.finish()
	if len(s.files) != 0 {
		t.Errorf("%+v", s.ended)
	}
}

func TestMatchThatStartsDuringAReloadIsAnotherFile(t *testing.T) {
	for _, left := range []struct {
		phase      string
		round      uint32
		ticksLater int
	}{{wire.PhaseCountdown, 1, 20}, {wire.PhaseRound, 1, 20}, {wire.PhaseRound, 2, 240}} {
		s := startMatch(t)
		s.runUntil(left.phase, left.round)
		s.run(20)
		leftAt := s.live.Tick
		s.reload(func() {
			s.do(wire.KindStop)
			s.run(4)
			s.do(wire.KindStart)
			s.run(left.ticksLater)
		})
		s.run(20)
		if info := s.onlyFile().Info; info.FirstTick <= leftAt {
			t.Errorf("%+v: the new match was joined to the old one", left)
		}
	}
}

func TestFileOfAnEarlierVersionIsNotResumed(t *testing.T) {
	for name, want := range map[string]bool{"v1-party": false, "v2-party": true} {
		file := fixture(t, name)
		r := NewRecorder()
		r.Resume(file[:len(file)/3])
		if offered := r.earlier != nil; offered != want {
			t.Errorf("%s: offered is %v", name, offered)
		}
	}
}

func TestFileIsNotResumedByAnotherSeatOrInAnEarlierRound(t *testing.T) {
	s := startMatch(t)
	s.run(40)
	s.collect()
	s.Resume(s.files[1])
	later := s.live.Tick + 2
	if !s.earlier.leadsTo(s.live.Me, s.scene.room, later) || s.earlier.leadsTo("somebody", s.scene.room, later) {
		t.Error("the seat does not decide")
	}
	// After a drawn round, no win shows that the match has started again.
	s.earlier.room.Round++
	if s.earlier.leadsTo(s.live.Me, s.scene.room, later) {
		t.Error("round 1 follows round 2")
	}
}
