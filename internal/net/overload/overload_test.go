package overload

import (
	"net/netip"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

// simulatedRoom costs what it is told to.
type simulatedRoom struct {
	meter *Meter
	payer netip.Prefix
	work  time.Duration // in each tick, apart from the bots
	late  time.Duration
	// Its bots want so many decisions of 0.4 ms in each tick.
	decisions int

	made, cutShort int // decisions, and ticks
}

const decision = 400 * time.Microsecond

// server is two cores on a hand-turned clock.
type server struct {
	*Governor
	now      time.Time
	rooms    []*simulatedRoom
	statuses []Status // each change, with no load
}

func newServer() *server {
	now := time.Unix(1e9, 0)
	return &server{Governor: New(2, now), now: now, statuses: []Status{{}}}
}

func (s *server) add(count int, isArena bool, like simulatedRoom) *simulatedRoom {
	for range count {
		r := like
		r.meter = s.Meter(isArena)
		s.rooms = append(s.rooms, &r)
	}
	return s.rooms[len(s.rooms)-1]
}

// run returns the cores that bots took.
func (s *server) run(length time.Duration) float64 {
	var botWork time.Duration
	for tick := range int(length / tickPeriod) {
		for i, r := range s.rooms {
			report := Tick{Late: r.late}
			if r.decisions > 0 {
				allowed := r.meter.BotTime(s.now.Add(tickPeriod*time.Duration(i)/time.Duration(len(s.rooms))), r.payer)
				made := min(r.decisions, int((max(0, allowed)+decision-1)/decision))
				report.BotWork, report.BotsCutShort = time.Duration(made)*decision, made < r.decisions
				r.made += made
			}
			if report.BotsCutShort {
				r.cutShort++
			}
			report.Work = r.work + report.BotWork
			botWork += report.BotWork
			r.meter.Ticked(report)
		}
		s.now = s.now.Add(tickPeriod)
		if tick%15 == 14 {
			s.Sample(s.now)
			s.statuses = slices.Compact(append(s.statuses, Status{BotsLimited: s.limited.on, Busy: s.busy.on}))
		}
	}
	return botWork.Seconds() / length.Seconds()
}

func (s *server) expect(t *testing.T, want ...Status) {
	t.Helper()
	if !slices.Equal(s.statuses[1:], want) {
		t.Errorf("the status went through %+v, want %+v", s.statuses[1:], want)
	}
}

func TestCostlyBotsHinderOnlyEachOther(t *testing.T) {
	for payer, cores := range map[netip.Prefix]float64{netip.MustParsePrefix("192.0.2.1/32"): addressBotCores, {}: 2 * mostBotShare} {
		s := newServer()
		hungry := s.add(40, false, simulatedRoom{payer: payer, decisions: 6})
		modest := s.add(1, false, simulatedRoom{payer: netip.MustParsePrefix("192.0.2.2/32"), decisions: 1})
		s.run(time.Second)
		modest.cutShort = 0
		hungry.made = 0

		if took := s.run(20 * time.Second); took < 0.9*cores || took > 1.1*cores+0.03 {
			t.Errorf("%v: bots took %.2f cores, want %.2f", payer, took, cores)
		}
		if fair := cores * 20 / decision.Seconds() / 41; modest.cutShort > 0 || float64(hungry.made) < 0.9*fair {
			t.Errorf("%v: the modest room was cut short %d times, and a hungry one made %d of %.0f decisions", payer, modest.cutShort, hungry.made, fair)
		}
		s.rooms = nil
		s.run(11 * time.Second)
		s.expect(t, Status{BotsLimited: true}, Status{})
	}
}

func TestOneRoomOfExpertsThinksInFull(t *testing.T) {
	s := newServer()
	r := s.add(1, false, simulatedRoom{payer: netip.MustParsePrefix("192.0.2.1/32"), decisions: 7})
	s.run(time.Minute)
	if r.cutShort > 0 {
		t.Errorf("cut short %d times", r.cutShort)
	}
}

func TestBotsGiveWayFirstAndNewcomersNextAndBothComeBack(t *testing.T) {
	s := newServer()
	s.add(10, false, simulatedRoom{decisions: 3})
	s.run(5 * time.Second)
	s.expect(t)

	s.add(20, true, simulatedRoom{work: ms})
	s.run(10 * time.Second)
	s.expect(t, Status{BotsLimited: true})

	s.add(10, true, simulatedRoom{work: ms})
	s.run(3 * time.Second)
	s.expect(t, Status{BotsLimited: true}, Status{BotsLimited: true, Busy: true})

	s.rooms = s.rooms[:10]
	s.run(25 * time.Second)
	s.expect(t, Status{BotsLimited: true}, Status{BotsLimited: true, Busy: true}, Status{BotsLimited: true}, Status{})
}

func TestLoadThatHoversAtTheLimitDoesNotFlap(t *testing.T) {
	s := newServer()
	s.add(10, false, simulatedRoom{work: 31 * ms / 10})
	s.run(4 * time.Second)
	for i := range 60 {
		s.rooms[0].work = []time.Duration{0, 5 * ms}[i%2]
		s.run(3 * time.Second)
	}
	s.expect(t, Status{Busy: true})
}

func TestWhatMakesAServerBusy(t *testing.T) {
	for name, c := range map[string]struct {
		rooms   int
		isArena bool
		like    simulatedRoom
		length  time.Duration
		busy    bool
	}{
		"an arena that outgrows its core":      {1, true, simulatedRoom{work: 17 * ms}, 4 * time.Second, true},
		"a visitor's room that does":           {1, false, simulatedRoom{work: 17 * ms}, time.Minute, false},
		"late ticks under a fair load":         {10, true, simulatedRoom{work: ms, late: 30 * ms}, 3 * time.Second, true},
		"late ticks that others are to blame":  {10, true, simulatedRoom{work: ms / 10, late: 30 * ms}, time.Minute, false},
		"a second in which everybody connects": {100, true, simulatedRoom{work: ms / 2, late: 30 * ms}, time.Second, false},
	} {
		s := newServer()
		s.add(c.rooms, c.isArena, c.like)
		s.run(c.length)
		if s.Status().Busy != c.busy {
			t.Errorf("%s: %+v", name, s.Status())
		}
	}
}
