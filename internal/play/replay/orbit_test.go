package replay

import (
	"bytes"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

// lookAround runs some ticks with a camera that turns, rests and is now and then from above. It
// returns the camera that each update had.
func (s *session) lookAround(ticks int) map[int64]Orbit {
	had := map[int64]Orbit{}
	for i := range uint32(ticks / ecs.TicksPerUpdate) {
		orbit := Orbit{Type: typeOrbit}
		if i%250 < 220 {
			orbit = Orbit{typeOrbit, true, i / 3 * 37 % orbitSteps, 2500 + i/20}
		}
		s.Look(orbit.In3D, orbit.Yaw, orbit.Pitch)
		s.run(ecs.TicksPerUpdate)
		had[s.live.Tick] = orbit
	}
	return had
}

// checkOrbits plays from a tick for some updates, and compares each one's camera.
func checkOrbits(t *testing.T, p *Player, from int64, updates int, want map[int64]Orbit) {
	t.Helper()
	orbit := Orbit{Type: typeOrbit}
	for messages, more := p.JumpTo(from), true; more && updates != 0; messages, more = p.Next() {
		for _, message := range messages {
			switch m := message.(type) {
			case *Orbit:
				orbit = *m
			case *wire.Update:
				updates--
				if orbit != want[m.Tick] {
					t.Fatalf("from %d, the camera at %d is %+v, and was %+v", from, m.Tick, orbit, want[m.Tick])
				}
			}
		}
	}
}

func TestEveryUpdateHasTheRecordersCameraInPlayAndAfterASeek(t *testing.T) {
	s := newSession(t, room.Hosted, systems.Party, 0, 5, 0)
	s.do(wire.KindStart)
	had := s.lookAround(20 * ecs.TickRate)
	s.finish()

	p := open(t, s.files[1])
	if len(p.snapshots) < 3 || !p.Info.Complete {
		t.Fatalf("%d snapshots, complete %v", len(p.snapshots), p.Info.Complete)
	}
	checkOrbits(t, p, 0, -1, had)
	for tick := p.Info.LastTick; tick > p.Info.FirstTick; tick -= 13 {
		checkOrbits(t, p, tick, 2, had)
	}
}

func TestCameraIsStoredOnlyWhenItMoves(t *testing.T) {
	for in3D, want := range map[bool]int{false: 0, true: 1} {
		s := newSession(t, room.Hosted, systems.Party, 0, 1, 0)
		s.do(wire.KindStart)
		for range 100 {
			s.Look(in3D, 5*orbitSteps+7, 1<<20)
			s.run(2)
		}
		s.finish()

		got := 0
		for message := range play(open(t, s.files[1])) {
			if orbit, ok := message.(*Orbit); ok {
				got++
				if orbit.Yaw != 7 || orbit.Pitch != orbitSteps-1 {
					t.Errorf("angles out of range became %+v", orbit)
				}
			}
		}
		if got != want {
			t.Errorf("in 3D %v: %d records", in3D, got)
		}
	}
}

func TestPlayStopsAtACameraOfTheWrongLengthOrAFloodOfThem(t *testing.T) {
	s := newSession(t, room.Hosted, systems.Party, 0, 1, 0)
	s.do(wire.KindStart)
	s.run(60)
	s.finish()
	start, rest := splitAtFirstUpdate(t, s.files[1])
	sound := appendRecord(nil, recordOrbit, []byte{255, 255, 255})

	for name, test := range map[string]struct {
		records  []byte
		complete bool
	}{
		"any three bytes": {sound, true},
		"two bytes":       {appendRecord(nil, recordOrbit, []byte{1, 2}), false},
		"four bytes":      {appendRecord(nil, recordOrbit, []byte{1, 2, 3, 4}), false},
		"a flood":         {bytes.Repeat(sound, 100_000), false},
	} {
		p, err := load(slices.Concat(start, test.records, rest), version)
		if complete := err == nil && p.Info.Complete; complete != test.complete {
			t.Errorf("%s: complete %v, %v", name, complete, err)
		}
	}
}

func TestMatchThatGoesOnAfterAReloadDoesNotKeepTheEarlierCamera(t *testing.T) {
	s := newSession(t, room.Hosted, systems.Party, 0, 5, 0)
	s.do(wire.KindStart)
	had := s.lookAround(60)
	s.finish()

	s.Look(false, 0, 0)
	s.scene.orbit = Orbit{}
	s.Resume(s.files[1])
	for range 30 {
		s.run(ecs.TicksPerUpdate)
		had[s.live.Tick] = Orbit{Type: typeOrbit}
	}
	s.finish()

	p := open(t, s.files[2])
	if p.Info.Seconds < 1.5 {
		t.Fatalf("%g s are not both parts", p.Info.Seconds)
	}
	checkOrbits(t, p, 0, -1, had)
}
