package replay

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"tronio/ecs"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

// teamMatch records a match of two teams on points. The recorder shares its screen with Bo, and
// there is a guest who chats and a spectator. It returns the room's last message too.
func teamMatch(t *testing.T) (*session, *wire.Room) {
	s := newSession(t, room.Hosted, systems.Party, 0, 1, wire.BinaryVersion)
	s.room.AddSeat(s.conn, wire.Request{Name: "Bo", Shape: "tank"})
	s.room.Join(2, wire.Request{Name: "Cy", Shape: "wing", Device: "device-of-cy"})
	s.room.Join(3, wire.Request{Name: "Onlooker", Spectate: true, Device: "device-of-onlooker"})
	s.room.Receive(s.conn, wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Teams: new(2), Scoring: new(wire.ByPoints)}})
	s.do(wire.KindStart)
	s.run(100)
	s.room.Receive(2, wire.Request{Kind: wire.KindChat, Text: "between us"})
	for s.told.Phase != wire.PhaseMatchOver {
		s.run(2)
	}
	last := s.told

	s.room.Join(4, wire.Request{Name: "Latecomer"})
	s.run(200)
	s.finish()
	return s, last
}

func TestFileKeepsTeamsPointsTheResultAndTheStandings(t *testing.T) {
	t.Parallel()
	s, last := teamMatch(t)
	info := open(t, s.files[1]).Info
	if last.Result.WinnerTeam == 0 || len(last.Standings) != 4 {
		t.Fatalf("the match proves little: %+v", last)
	}
	if !reflect.DeepEqual(info.Result, last.Result) || !slices.Equal(info.Standings, last.Standings) {
		t.Errorf("the file has %+v and %+v", info.Result, info.Standings)
	}
	if info.Winner != wire.TeamLabel(last.Result.WinnerTeam) || info.PlayerCount != 4 || info.Summary != s.ended[1] {
		t.Errorf("%+v", info.Summary)
	}
	for _, line := range last.Result.Players {
		if p := info.Player(line.ID); p.Team != line.Team || p.Points != line.Points || p.Shape != line.Shape {
			t.Errorf("%+v is recorded as %+v", line, p)
		}
		if line.ID == info.Me && (info.Score != line.Points || info.Scoring != wire.ByPoints) {
			t.Errorf("the recorder has %d points, and the summary is %+v", line.Points, info.Summary)
		}
	}
	if !slices.ContainsFunc(info.Rounds, func(r Round) bool { return r.WinnerTeam == info.WinnerTeam }) {
		t.Errorf("the winners took none of %+v", info.Rounds)
	}
}

func TestEverySeekGivesTheShapesAndTheOwnSeats(t *testing.T) {
	t.Parallel()
	s, last := teamMatch(t)
	p := open(t, s.files[1])
	for _, tick := range []int64{p.Info.FirstTick, p.Info.FirstTick + 2*snapshotTicks, p.Info.LastTick} {
		shapes := map[string]wire.Shape{}
		var seats []string
		for _, message := range p.JumpTo(tick) {
			switch m := message.(type) {
			case *wire.Spawn:
				shapes[m.Player.Name] = m.Player.Shape
			case *wire.Seat:
				seats = append(seats, m.Player.ID)
			}
		}
		if shapes["Bo"] != "tank" || shapes["Cy"] != "wing" || len(seats) != 1 || p.Info.Player(seats[0]).Name != "Bo" {
			t.Errorf("tick %d has shapes %v and seats %v, of %+v", tick, shapes, seats, last.Members)
		}
	}
}

func TestFileHoldsNothingPrivate(t *testing.T) {
	t.Parallel()
	s, last := teamMatch(t)
	records := recordsOf(s.files[1])
	if len(last.Spectators) != 1 || last.Members[0].Person == "" {
		t.Fatalf("the room had nothing to hide: %+v", last)
	}
	for _, secret := range []string{s.token, "K7QXM", "device-of", "between us", "Onlooker", last.Spectators[0].ID, `"person"`, `"spectators"`} {
		if bytes.Contains(records, []byte(secret)) {
			t.Errorf("the file has %q", secret)
		}
	}
}

func TestLifeAtASharedScreenLastsWhileAnyOfItsPlayersRides(t *testing.T) {
	t.Parallel()
	s := newSession(t, room.DropIn, systems.Classic, 4000, 0, 0)
	s.room.AddSeat(s.conn, wire.Request{Name: "Bo"})
	s.run(10)
	crash := func(seat int) {
		for rider := s.live.Riders[seat]; rider.Alive(); s.tick() {
			s.room.Receive(s.conn, wire.Request{Kind: wire.KindSteer, Seat: seat, Steering: ecs.Steering{Aim: rider.Heading() + 1<<15}})
		}
	}
	crash(0)
	s.run(2 * afterTicks)
	s.do(wire.KindRespawn)
	s.run(10)
	crash(1)
	s.run(2 * afterTicks)
	crash(0)
	s.run(2 * afterTicks)
	s.collect()

	if len(s.files) != 1 || len(s.ended) != 1 {
		t.Fatalf("%d files, of which %d ended", len(s.files), len(s.ended))
	}
	if info := open(t, s.files[1]).Info; len(info.Markers) != 3 {
		t.Errorf("the file has %+v", info.Markers)
	}
}

func TestLifeStartsWhenAHeldRiderSetsOff(t *testing.T) {
	t.Parallel()
	s := newSession(t, room.DropIn, systems.Classic, 4000, 0, 0)
	s.do(wire.KindLogout)
	s.room.Join(s.conn, wire.Request{Hold: true})
	for range 4 * ecs.TickRate {
		s.tick()
	}
	s.run(6 * ecs.TickRate)
	s.finish()
	if seconds := s.ended[s.serial].Seconds; seconds < 5.8 || seconds > 6 {
		t.Errorf("%+v", s.ended)
	}
}

func TestLifeInAnArenaThatGrowsIsOneFileWithEachSize(t *testing.T) {
	t.Parallel()
	s := newSession(t, room.DropIn, systems.Classic.WithEveryRule(), 1000, 0, wire.BinaryVersion)
	s.run(20)
	for conn := range room.ConnID(7) {
		s.room.Join(conn+2, wire.Request{Hold: true})
	}
	s.run(20)
	p, err := s.Recent()
	if err != nil || s.serial != 1 {
		t.Fatalf("%v, in recording %d", err, s.serial)
	}
	if before, after := rulesAt(p, 10).ArenaSize, rulesAt(p, 40).ArenaSize; before != 1000 || after <= before {
		t.Errorf("the arena's side is %g and then %g", before, after)
	}
	watch(t, p, p.JumpTo(0), -1, s.checkState)
}
