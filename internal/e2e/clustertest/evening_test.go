//go:build unix

package clustertest

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"tronio/internal/wire"
)

// The people of an evening. Every device has the word "secret" in it.
var (
	tv      = browser{"secret of the TV", "198.51.100.1", []string{`"spectate":true,"tv":true`}}
	laptop  = browser{"secret of the laptop", "198.51.100.1", nil}
	phone   = browser{"secret of the phone", "198.51.100.2", nil}
	kicked  = browser{"secret of a pest", "198.51.100.2", nil}
	blocked = browser{"secret of a worse pest", "198.51.100.3", nil}
)

// evening is a room that a TV has opened and then dropped out of, so that the laptop stands in as host.
type evening struct {
	*rig
	code, query       string
	tv, laptop, phone *tab
	// first is the room at the end of its first match.
	first *wire.Room
}

// newEvening plays a team match in a room on one node, whose people all come through another.
func newEvening(r *rig, code string, door *node) *evening {
	e := &evening{rig: r, code: code, query: "room=" + code}
	e.tv = r.enter(tv, door, e.query)
	e.laptop = r.enter(laptop, door, e.query)
	e.laptop.send(`{"type":"seat","name":"Bob"}`)
	await[*wire.Seat](e.laptop, nil)
	e.phone = r.enter(phone, door, e.query)
	e.phone.send(`{"type":"chat","text":"good evening"}`)
	for _, pest := range []browser{kicked, blocked} {
		t := r.enter(pest, door, e.query)
		e.tv.send(`{"type":"kick","id":%q,"address":%v}`, t.id, pest.device == blocked.device)
		await[*wire.Error](t, nil)
	}

	e.tv.send(`{"type":"start"}`)
	await(e.tv, func(m *wire.Room) bool { return m.Phase == wire.PhaseCountdown })
	e.tv.socket.CloseNow()
	e.first = await(e.phone, func(m *wire.Room) bool { return m.Phase == wire.PhaseMatchOver && m.HostID == e.laptop.id })
	if len(e.first.Standings) != 4 || e.first.Standings[0].Points == 0 || len(e.first.Result.Sides) != 2 {
		r.Fatalf("the first match ended as %+v", e.first)
	}
	return e
}

// comeBack has the players open the link afresh, checks all that a second match cannot have changed, and
// returns the room.
func (e *evening) comeBack(door *node) *wire.Room {
	e.Helper()
	// The phone is first, so that the role would be its own if the loan had been forgotten.
	e.phone = e.reopen(phone, e.phone, door, e.query)
	e.laptop = e.reopen(laptop, e.laptop, door, e.query)
	if seat := await[*wire.Seat](e.laptop, nil); seat.Seat != 1 || seat.Player.Name != "Bob" {
		e.Errorf("the laptop's second seat is %+v", seat)
	}
	now := await[*wire.Room](e.laptop, nil)
	if lines := await[*wire.ChatHistory](e.laptop, nil).Lines; len(lines) != 1 || lines[0].Text != "good evening" {
		e.Errorf("the chat has %+v", lines)
	}

	if now.HostID != e.laptop.id || now.OwnerID != e.tv.id || len(now.Spectators) != 1 || !now.Spectators[0].TV {
		e.Errorf("%s is host for %s, and the spectators are %+v", now.HostID, now.OwnerID, now.Spectators)
	}
	samePlayer := func(a, b wire.Member) bool {
		return a.ID == b.ID && a.Team == b.Team && a.Person == b.Person && a.Seat == b.Seat
	}
	if !slices.EqualFunc(now.Members, e.first.Members, samePlayer) || !slices.Equal(now.Standings, e.first.Standings) {
		e.Errorf("the room was %+v, and is %+v", e.first, now)
	}
	e.checkResult(door)

	e.isRefused(kicked, door, e.query, wire.Kicked)
	e.isRefused(browser{"secret of a new profile", blocked.address, tv.fields}, door, e.query, wire.Kicked)
	return now
}

func (e *evening) checkResult(n *node) {
	e.Helper()
	var summary wire.Summary
	n.ask(http.MethodGet, "/api/rooms/"+e.code, "", &summary)
	if !reflect.DeepEqual(summary.Result, e.first.Result) {
		e.Errorf("the API has the result %+v", summary.Result)
	}
}

// bucket opens one of those that the nodes share.
func (r *rig) bucket(name string) nats.KeyValue {
	conn, err := nats.Connect(r.nats.ClientURL())
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(conn.Close)
	stream, _ := conn.JetStream()
	bucket, err := stream.KeyValue(name)
	if err != nil {
		r.Fatal(err)
	}
	return bucket
}

// awaitWrites waits until an entry has been written from a state no older than now, and returns it.
func (r *rig) awaitWrites(bucket nats.KeyValue, key string) string {
	var latest nats.KeyValueEntry
	for range 3 { // One is there already, and one may be on its way.
		r.eventually("a write", func() bool {
			entry, err := bucket.Get(key)
			if err != nil || latest != nil && entry.Revision() == latest.Revision() {
				return false
			}
			latest = entry
			return true
		})
	}
	return string(latest.Value())
}

func pointsOf(room *wire.Room) (points []uint32) {
	for _, member := range room.Members {
		points = append(points, member.Points)
	}
	return points
}

func TestEveningSurvivesAMoveAndAKill(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	a := r.startNode(behindProxy)
	code := r.create(a, `{"teams":2,"rounds":1,"arenaSize":1000}`)
	// A node can take long to start, and the TV's place is kept for only 45 s. So all start first.
	b := r.startNode(behindProxy)
	c := r.startNode(behindProxy)
	e := newEvening(r, code, b)
	e.checkResult(b)

	r.terminate(a)
	if strings.Contains(a.log.String(), "to="+c.url) {
		b, c = c, b // From here on b has the room.
	}
	moved := e.comeBack(b)
	if !reflect.DeepEqual(moved.Result, e.first.Result) || !slices.Equal(pointsOf(moved), pointsOf(e.first)) {
		t.Errorf("after the move the room is %+v", moved)
	}

	// Four riders cannot reach the target of 15 points so soon.
	e.laptop.send(`{"type":"configure","settings":{"scoring":"points","arenaSize":2000}}`)
	e.laptop.send(`{"type":"start"}`)
	before := await(e.phone, func(m *wire.Room) bool { return m.Round == 2 && m.Scoring == wire.ByPoints })
	stored := r.awaitWrites(r.bucket("tronio-rooms"), code) + r.awaitWrites(r.bucket("tronio-leases"), "room."+code)
	b.cmd.Process.Kill()
	after := e.comeBack(c)
	if slices.Max(pointsOf(before)) == 0 || slices.Compare(pointsOf(after), pointsOf(before)) < 0 || after.Target != before.Target {
		t.Errorf("the kill found %+v, and left %+v", before, after)
	}

	r.reopen(tv, e.tv, c, e.query)
	await(e.phone, func(m *wire.Room) bool { return m.HostID == e.tv.id && m.OwnerID == "" })
	for _, text := range []string{stored, a.log.String(), b.log.String(), c.log.String()} {
		if strings.Contains(text, "secret of") || strings.Contains(text, "198.51.100") {
			t.Errorf("a device or an address is in %s", text)
		}
	}
}

func TestDeviceFindsItsSeatThroughANodeThatIsFull(t *testing.T) {
	t.Parallel()
	r := newRig(t, 0)
	a := r.startNode(behindProxy, "--max-players=1")
	tabs := map[string]*tab{"mode=classic": r.enter(phone, a, "mode=classic"), "quick=1": r.enter(phone, a, "quick=1")}
	code := r.create(a, "")
	full := r.startNode(behindProxy, "--max-connections=1")
	r.enter(laptop, full, "room="+code)
	r.awaitWrites(r.bucket("tronio-leases"), "room."+code)

	for query, old := range tabs {
		r.reopen(phone, old, full, query)
		r.isRefused(kicked, full, query, wire.ServerFull)
	}
	// A token names a room, and so gets a login as far as that room's node, but no further.
	r.isRefused(browser{"", phone.address, []string{`"token":"` + code + `.GUESS"`}}, full, "room="+code, wire.ServerFull)
}

func TestDeadLineBehindAForwardingNodeGetsABot(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1)
	query := "room=" + r.create(r.nodes[0], `{"arenaSize":4000,"playerSpeed":2}`)
	door := r.startNode()
	host := r.enter(laptop, door, query)
	rider := r.enter(phone, door, query)
	host.send(`{"type":"start"}`)
	await(host, func(m *wire.Room) bool { return m.Phase == wire.PhaseRound })

	rider.freeze()
	now := await(host, func(m *wire.Room) bool { return m.Members[1].Autopilot })
	if !now.Members[1].Connected || now.Members[0].Autopilot {
		t.Errorf("the bot came with %+v", now.Members)
	}
}
