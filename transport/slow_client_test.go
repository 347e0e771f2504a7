package transport

import (
	"bytes"
	"context"
	"net/netip"
	"runtime"
	"testing"
	"time"

	"tronio/internal/room"
)

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools empty on the second
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// stalledCount is how many connections of a peer's room wait to drain.
func (s *site) stalledCount() (n int) {
	r, _ := s.rooms.vacant(s.t.Context(), netip.Prefix{}, destination{kind: room.DropIn, mode: "classic"}, true, nil)
	r.do(func() { n = len(r.stalled) })
	return n
}

func TestClientThatStopsReadingIsResyncedWhenItReadsAgain(t *testing.T) {
	onEachReader(t, Config{ArenaSize: 4000, Bots: 31}, stopReadingForAWhile)
}

func stopReadingForAWhile(t *testing.T, s *site) {
	bystander := s.join(`"name":"a"`)
	slow := s.open("/socket").send(`{"type":"login","spectate":true}`)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	context.AfterFunc(ctx, func() { slow.ws.CloseNow() }) // ends the wait on its inbox
	for s.stalledCount() == 0 {
		if ctx.Err() != nil {
			t.Fatal("the client never fell behind")
		}
		slow.send(`{"type":"ping"}`) // it reads no pings to answer, and must not count as silent
		bystander.keepsUp(5)
	}
	bystander.keepsUp(5)

	slow.listen().await("gameSettings")
	var before int64
	for m := range slow.inbox {
		if m.Type == "gameSettings" {
			break
		}
		if m.Type != "gameUpdate" {
			continue
		}
		if before != 0 && m.Tick != before+2 {
			t.Fatalf("tick %d came after %d with no resync between", m.Tick, before)
		}
		before = m.Tick
	}
	snapshot := slow.await("gamePlayerSpawn")
	if next := slow.await("gameUpdate"); snapshot.Tick <= before+2 || next.Tick != snapshot.Tick+2 {
		t.Errorf("updates to tick %d, a snapshot of %d, then %d", before, snapshot.Tick, next.Tick)
	}
}

// readUntil reads a peer that is not listening, up to a message of a type.
func (p *peer) readUntil(kind string) {
	p.t.Helper()
	for text := []byte(nil); !bytes.HasPrefix(text, []byte(`{"type":"`+kind+`"`)); {
		var err error
		if _, text, err = p.ws.Read(p.t.Context()); err != nil {
			p.t.Fatalf("waiting for %s: %v", kind, err)
		}
	}
}

func TestSnapshotThatTakesSecondsIsFollowedByEveryUpdate(t *testing.T) {
	onPipes(t, Config{}, func(_ *testing.T, s *site) {
		p := s.open("/socket").send(`{"type":"login"}`)
		p.readUntil("login")
		time.Sleep(8 * time.Second)
		p.listen().keepsUp(300)
	})
}

func TestClientsThatStopReadingAreClosedAndCostNoMoreAsTimePasses(t *testing.T) {
	onPipes(t, Config{ArenaSize: 4000, Bots: 31}, func(t *testing.T, s *site) {
		var slow []*peer
		for range 40 {
			slow = append(slow, s.open("/socket").send(`{"type":"login","spectate":true}`))
		}
		for _, p := range slow {
			p.readUntil("gameUpdate")
		}
		pester := func(seconds int) {
			for range seconds {
				for _, p := range slow[:20] { // the others only sit there
					p.send(`{"type":"resync"}`).send(`{"type":"logout"}`).send(`{"type":"login","spectate":true}`)
				}
				time.Sleep(time.Second)
			}
		}
		time.Sleep(2 * time.Second)
		early := liveHeap()
		pester(7)
		// Unbounded queues would hold 7 s of updates: about 1 MB, even though they share them.
		if grown := liveHeap() - early; grown > 400<<10 || grown < -400<<10 || s.stalledCount() != 40 {
			t.Errorf("the heap grew by %d KB, with %d stalled", grown>>10, s.stalledCount())
		}
		time.Sleep(2 * time.Second)
		if len(s.conns.snapshot()) != 0 {
			t.Errorf("%d are still open after 11 s", len(s.conns.snapshot()))
		}
	})
}

func (s *connSet) snapshot() (open []*conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.open {
		open = append(open, c)
	}
	return open
}
