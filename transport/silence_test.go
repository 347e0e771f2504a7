package transport

import (
	"bytes"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tronio/internal/wire"
)

// line delays what a client sends. Like TCP it loses nothing, so after an outage all of it arrives.
type line struct {
	net.Conn
	lag       time.Duration
	downUntil atomic.Pointer[time.Time]
	pongs     atomic.Int32

	sent   chan packet
	closed chan struct{}
	close  sync.Once
}

type packet struct {
	bytes []byte
	due   time.Time
}

// overLine returns the site as one client sees it through a line.
func (s *site) overLine(lag time.Duration) (*site, *line) {
	l := &line{lag: lag, sent: make(chan packet, 1000), closed: make(chan struct{})}
	l.failFor(0)
	return &site{Server: s.Server, t: s.t, dial: func() (_ net.Conn, err error) {
		l.Conn, err = s.dial()
		go l.carry()
		return l, err
	}}, l
}

func (l *line) failFor(outage time.Duration) { l.downUntil.Store(new(time.Now().Add(outage))) }

func (l *line) Write(data []byte) (int, error) {
	const pongFrame = 0x8a
	if data[0] == pongFrame {
		l.pongs.Add(1)
	}
	due := time.Now().Add(max(l.lag, time.Until(*l.downUntil.Load())))
	l.sent <- packet{bytes.Clone(data), due}
	return len(data), nil
}

func (l *line) carry() {
	for {
		var p packet
		select {
		case p = <-l.sent:
		case <-l.closed:
			return
		}
		select {
		case <-time.After(time.Until(p.due)):
			l.Conn.Write(p.bytes)
		case <-l.closed:
			return
		}
	}
}

func (l *line) Close() error {
	l.close.Do(func() { close(l.closed) })
	return l.Conn.Close()
}

func hasAutopilot(m message) bool {
	return slices.ContainsFunc(m.Members, func(member wire.Member) bool { return member.Autopilot })
}

// slowMatch leaves riders who never steer a long way to the border.
const slowMatch = `{"arenaSize":4000,"playerSpeed":2}`

// rideOverLine starts a round between a host and a rider who only answers pings, as a hidden tab does.
func rideOverLine(s *site, lag time.Duration) (host, rider *peer, l *line) {
	query := s.newRoom(slowMatch)
	host = s.browser("host", home).enter(query)
	far, l := s.overLine(lag)
	rider = far.browser("ada", home).enter(query)
	host.send(`{"type":"start"}`).awaitPhase("round")
	return host, rider, l
}

func TestDeadLineGetsABotWithinASecondWhichHandsBack(t *testing.T) {
	onPipes(t, trusting, func(t *testing.T, s *site) {
		host, _, l := rideOverLine(s, 20*time.Millisecond)
		began := time.Now()
		l.failFor(3 * time.Second)
		host.awaitRoom(hasAutopilot)
		if took := time.Since(began); took > 1200*time.Millisecond {
			t.Errorf("the bot came after %v", took)
		}
		back := host.awaitRoom(func(m message) bool { return !hasAutopilot(m) })
		if took := time.Since(began); back.Phase != "round" || took < 3*time.Second || took > 3200*time.Millisecond {
			t.Errorf("the bot left after %v, in %s", took, back.Phase)
		}
	})
}

func TestLinkOpenedAgainTakesTheSeatOfADeadLine(t *testing.T) {
	onBoth(t, Config{}, func(_ *testing.T, s *site) {
		host, rider, l := rideOverLine(s, 0)
		l.failFor(time.Hour)
		host.awaitRoom(hasAutopilot)
		s.browser("ada", away).returnsTo(rider, "room="+rider.roomName())
		host.awaitRoom(func(m message) bool { return !hasAutopilot(m) && len(m.Members) == 2 })
	})
}

func TestSlowLineOrHiddenTabGetsNoBot(t *testing.T) {
	for _, lag := range []time.Duration{0, 700 * time.Millisecond, 2 * time.Second} {
		onPipes(t, trusting, func(t *testing.T, s *site) {
			host, rider, _ := rideOverLine(s, lag)
			// The worst moment is when a page stops sending, as no probe is on its way by then.
			for range 20 {
				rider.send(`{"type":"ping"}`)
				time.Sleep(100 * time.Millisecond)
			}
			time.Sleep(5 * time.Second)
			for len(host.inbox) > 0 {
				if m := <-host.inbox; hasAutopilot(m) || m.Phase == "roundOver" {
					t.Fatalf("with a lag of %v: %+v", lag, m)
				}
			}
		})
	}
}

func TestOnlySilentRidersGetExtraPings(t *testing.T) {
	onPipes(t, trusting, func(t *testing.T, s *site) {
		inLobby, waiting := s.overLine(0)
		inLobby.browser("bob", home).enter(s.newRoom(""))
		inArena, droppedIn := s.overLine(0)
		inArena.browser("cy", home).enter("")
		_, rider, riding := rideOverLine(s, 0)
		riding.pongs.Store(0)
		for range 16 {
			rider.send(`{"type":"ping"}`)
			time.Sleep(250 * time.Millisecond) // This is the pace of a page that predicts.
		}
		for name, l := range map[string]*line{"lobby": waiting, "drop-in": droppedIn, "riding": riding} {
			if pongs := l.pongs.Load(); pongs != 1 {
				t.Errorf("%s: %d pings, where the heartbeat has one", name, pongs)
			}
		}
	})
}
