//go:build unix

package clustertest

import (
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

const longMatch = `{"rounds":9,"arenaSize":1000}`

func at(n *node) func() string { return func() string { return n.url } }

// firstAnswer logs in once.
func (r *rig) firstAnswer(n *node, query string, login wire.Request) (first wire.Message) {
	address, _ := dial.SocketURL(n.url)
	socket, err := dial.Dial(r.Context(), address+"?"+query)
	if err != nil {
		r.Fatal(err)
	}
	login.Kind = wire.KindLogin
	socket.Send(login)
	socket.Read(func(frame []byte, _ bool) {
		if first == nil {
			first, _ = wire.Parse(frame, wirejson.Unmarshal)
			socket.Close()
		}
	})
	return first
}

func TestAnyNodeTakesAnyClient(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	a := r.startNode("--public-url=https://a.test/")
	first := r.create(a, `{"public":true}`)
	b := r.startNode()
	r.eventually("a new room goes to the idle node", func() bool {
		_, here := r.firstAnswer(b, "room="+r.create(a, ""), wire.Request{Redirects: true}).(*wire.Login)
		return here
	})
	if got, _ := r.firstAnswer(b, "room="+first, wire.Request{Redirects: true}).(*wire.Redirect); got == nil || got.URL != "https://a.test/" {
		t.Errorf("a page was pointed at %+v", got)
	}
	if got, _ := r.firstAnswer(b, "room=22222", wire.Request{}).(*wire.Error); got == nil || got.Code != wire.RoomNotFound {
		t.Errorf("for a wrong code: %+v", got)
	}
	if status := b.ask(http.MethodPost, "/cluster/rooms", "", nil); status != http.StatusNotFound {
		t.Errorf("a stranger on the nodes' route got %d", status)
	}

	guest := r.join(at(b), "room="+strings.ToLower(first))
	r.eventually("the other node lists the room", func() bool {
		var rooms []wire.Summary
		b.ask(http.MethodGet, "/api/rooms", "", &rooms)
		return len(rooms) == 1 && rooms[0].Code == first && rooms[0].Players == 1
	})
	one := r.join(at(a), "quick=1")
	r.playing(one, guest)
	two := r.join(at(b), "quick=1")
	r.playing(two)
	if two.now().room.Code != one.now().room.Code && one.now().room.Phase == wire.PhaseLobby {
		t.Error("two who wanted a quick match did not meet")
	}
}

// rollingRestart returns the longest that any client went without an update.
func rollingRestart(t testing.TB) (longest time.Duration) {
	matchCount, clientCount := 13, 200
	if underRaceDetector() {
		// The detector slows a node so much that the full crowd would overload it on two cores.
		matchCount, clientCount = 3, 32
	}

	r := newRig(t, 3)
	var clients []*client
	var matches [][]*client
	for range matchCount {
		matches = append(matches, r.match(r.create(r.nodes[0], longMatch), 8))
		clients = append(clients, matches[len(matches)-1]...)
	}
	for range clientCount - len(clients) {
		clients = append(clients, r.join(r.balance, ""))
	}
	r.win(matches...)
	r.playing(clients...)
	for _, old := range slices.Clone(r.nodes) {
		r.terminate(old)
		r.startNode()
		r.playing(clients...)
	}
	for i, c := range clients {
		seen := c.now()
		longest = max(longest, seen.longestGap)
		if seen.logins < 2 || i < 8*len(matches) && (seen.room.HostID != clients[i/8*8].now().id || len(seen.room.Members) != 8) {
			t.Errorf("client %d: %+v", i, seen)
		}
	}
	if !slices.ContainsFunc(clients, func(c *client) bool { return c.now().resumings > 0 }) {
		t.Error("no world moved whole")
	}
	return longest
}

func TestRollingRestartLosesNoSeatOrScore(t *testing.T) { t.Parallel(); rollingRestart(t) }

// inAMatch returns a rig whose first node has a match in which somebody has won a round,
// for long enough to be in a checkpoint.
func inAMatch(t testing.TB) (*rig, []*client) {
	r := newRig(t, 1)
	code := r.create(r.nodes[0], longMatch)
	r.startNode()
	r.startNode()
	clients := r.match(code, 3)
	r.win(clients)
	for range 3 {
		r.playing(clients...)
	}
	return r, clients
}

// resumed waits until all have logged in again, and are in a round.
func (r *rig) resumed(clients []*client, logins []int) {
	r.Helper()
	for i, c := range clients {
		r.eventually("another login", func() bool { return c.now().logins > logins[i] })
	}
	r.eventually("a round", func() bool { return clients[0].now().room.Phase == wire.PhaseRound })
}

func loginsOf(clients []*client) (logins []int) {
	for _, c := range clients {
		logins = append(logins, c.now().logins)
	}
	return logins
}

// kill returns the time from a kill -9 until its room's people are riding again.
func kill(t testing.TB) time.Duration {
	r, clients := inAMatch(t)
	logins := loginsOf(clients)
	began := time.Now()
	r.nodes[0].cmd.Process.Kill()
	r.nodes[0].inUse.Store(false)
	r.resumed(clients, logins)
	took := time.Since(began)
	r.playing(clients...)
	return took
}

func TestRoomOutlivesItsNodesKill(t *testing.T) { t.Parallel(); kill(t) }

func TestNodeFrozenPastItsLeaseGivesTheRoomUp(t *testing.T) {
	t.Parallel()
	r, clients := inAMatch(t)
	frozen := r.nodes[0]
	logins := loginsOf(clients)
	code := clients[0].now().room.Code
	frozen.inUse.Store(false)
	frozen.cmd.Process.Signal(syscall.SIGSTOP)
	r.resumed(clients, logins)
	newcomer := r.join(at(frozen), "room="+code) // it is waiting at the door when the node wakes
	time.Sleep(200 * time.Millisecond)
	frozen.cmd.Process.Signal(syscall.SIGCONT)
	r.eventually("one room has all four", func() bool { return len(clients[0].now().room.Members) == 4 })
	r.playing(append(clients, newcomer)...)
	if newcomer.now().logins != 1 || !strings.Contains(frozen.log.String(), "gives it up") {
		t.Errorf("the newcomer logged in %d times", newcomer.now().logins)
	}
}

func TestRoomsGoOnWhileNATSIsDown(t *testing.T) {
	t.Parallel()
	r := newRig(t, 2)
	code := r.create(r.nodes[0], longMatch)
	clients := r.match(code, 2)
	r.stopNATS()
	for range 6 { // so every lease lapses
		r.playing(clients...)
	}
	for _, n := range r.nodes {
		var refusal struct{ Code string }
		if status := n.ask(http.MethodPost, "/api/rooms", "", &refusal); status != http.StatusServiceUnavailable || refusal.Code != wire.Unavailable {
			t.Errorf("a new room got %d, %+v", status, refusal)
		}
		if got, _ := r.firstAnswer(n, "room="+code, wire.Request{}).(*wire.Error); got == nil || got.Code != wire.Unavailable {
			t.Errorf("a newcomer got %+v", got)
		}
		if status := n.ask(http.MethodGet, "/readyz", "", nil); status != http.StatusServiceUnavailable {
			t.Errorf("/readyz is %d", status)
		}
	}
	r.startNATS()
	r.eventually("a node is ready again", func() bool { return r.nodes[0].ask(http.MethodGet, "/readyz", "", nil) == http.StatusOK })
	clients = append(clients, r.join(at(r.nodes[0]), "room="+code), r.join(at(r.nodes[1]), "room="+code))
	r.eventually("one room has all four", func() bool { return len(clients[0].now().room.Members) == 4 })
	r.create(r.nodes[1], "")
	r.playing(clients...)
	if clients[0].now().logins != 1 || clients[1].now().logins != 1 {
		t.Error("the room was disturbed")
	}
}

func TestNodeThatLosesOnlyNATSKeepsItsRooms(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	cable := r.cableToNATS()
	owner := r.startNode("--nats=nats://" + cable.Addr().String())
	code := r.create(owner, longMatch)
	player := r.join(at(owner), "room="+code)
	r.playing(player)
	other := r.startNode()
	cable.cut.Store(true)
	r.eventually("the lease lapses", func() bool {
		return other.ask(http.MethodGet, "/api/rooms/"+code, "", nil) == http.StatusServiceUnavailable
	})
	cable.cut.Store(false)
	friend := r.join(at(other), "room="+code)
	r.playing(friend, player)
	if player.now().logins != 1 || len(player.now().room.Members) != 2 {
		t.Errorf("%+v", player.now())
	}
}

func BenchmarkRollingRestart(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(rollingRestart(b).Milliseconds()), "longest-gap-ms")
		b.ReportMetric(0, "ns/op")
	}
}

func BenchmarkKill(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(kill(b).Milliseconds()), "riding-again-ms")
		b.ReportMetric(0, "ns/op")
	}
}
