//go:build unix

package clustertest

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tronio/internal/datafile"
	"tronio/internal/game"
	"tronio/internal/wire"
)

// shortMatch is over a few seconds after its countdown.
const shortMatch = `{"rounds":1,"arenaSize":500}`

var kills = flag.Int("kills", 50, "how many times BenchmarkFiftyKills kills the server")

// These run together, but apart from the cluster's tests, whose nodes need what CPU there is.
func TestLoneServer(t *testing.T) {
	for name, test := range map[string]func(*testing.T){
		"stop and start": func(t *testing.T) { stopAndStart(t, 2) },
		"kill":           killLosesNoFinishedMatchOrBan,
		"relay room":     relayMatchGoesOnAfterARestart,
		"damaged file":   damagedFileIsSetAsideAndPlayGoesOn,
		"full disk":      fullDiskDisturbsNoMatch,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// lone is one server with no NATS, which is started again and again on one folder.
type lone struct {
	*rig
	folder  string
	node    *operatedNode
	matches [][]*client
	clients []*client
	bans    int // These are the ones that the server has confirmed.
}

func newLone(t testing.TB, folder string) *lone {
	l := &lone{rig: &rig{TB: t}, folder: folder}
	l.start()
	return l
}

func (l *lone) start() {
	l.node = l.startOperatedNode("--data="+l.folder, "--password=")
}

func (l *lone) crash() {
	l.node.inUse.Store(false)
	l.node.cmd.Process.Kill()
	l.node.cmd.Wait()
}

// fill starts some matches of eight.
func (l *lone) fill(matches int, settings string) {
	for range matches {
		clients := l.match(l.create(l.node.node, settings), 8)
		l.matches = append(l.matches, clients)
		l.clients = append(l.clients, clients...)
	}
}

// comeBack starts the server again, and waits until everybody has been told how their room stands.
func (l *lone) comeBack() {
	logins := loginsOf(l.clients)
	l.start()
	for i, c := range l.clients {
		l.eventually("another login", func() bool { return c.now().logins > logins[i] && c.now().hasRoom })
	}
}

// stopAndStart returns the longest that any client went without an update, and the most ticks that any missed.
func stopAndStart(t testing.TB, matches int) (longest time.Duration, ticksMissed int64) {
	l := newLone(t, t.TempDir())
	l.fill(matches, longMatch)
	l.win(l.matches...)
	l.playing(l.clients...)
	l.terminate(l.node.node)
	l.comeBack()
	l.playing(l.clients...)

	for i, c := range l.clients {
		seen := c.now()
		longest = max(longest, seen.longestGap)
		ticksMissed = max(ticksMissed, seen.ticksMissed)
		// A client that is slow to return misses some ticks, but a world that was lost skips far more.
		if seen.moves == 0 || seen.ticksMissed < 0 || seen.ticksMissed >= game.LostTicks/2 || len(seen.room.Members) != 8 {
			t.Errorf("client %d: %+v", i, seen)
		}
	}
	return longest, ticksMissed
}

// keepBusy has hosts start one match after another, and the operator ban one address after another,
// until something holds.
func (l *lone) keepBusy(until func() bool) {
	var actedAt time.Time
	for began := time.Now(); !until(); time.Sleep(200 * time.Microsecond) {
		if time.Since(began) > patience {
			l.Fatal("the moment for a kill never came")
		}
		if time.Since(actedAt) < 100*time.Millisecond {
			continue
		}
		actedAt = time.Now()
		for _, clients := range l.matches {
			switch clients[0].now().room.Phase {
			case wire.PhaseMatchOver, wire.PhaseLobby:
				clients[0].send(wire.Request{Kind: wire.KindStart})
			case wire.PhaseRound:
				dash(clients[1:])
			}
		}
		l.ban()
	}
}

func (l *lone) ban() {
	body := fmt.Sprintf(`{"address":"2001:db8:%x::1"}`, l.bans)
	l.node.call(http.MethodPost, l.node.console+"/api/bans", body, nil)
	l.bans++
}

// finished counts the matches that some client has been told the result of.
func (l *lone) finished() (matches uint32) {
	for _, clients := range l.matches {
		matches += slices.MaxFunc(clients, func(a, b *client) int { return cmp.Compare(a.now().matches, b.now().matches) }).now().matches
	}
	return matches
}

// killAndCheck kills the server when something holds, and fails if the next has lost a seat, a match or a ban.
func (l *lone) killAndCheck(when func() bool) {
	l.keepBusy(when)
	l.crash()
	l.comeBack()

	if strings.Contains(l.node.log.String(), "damaged") {
		l.Fatal("the kill damaged the file")
	}
	for i, c := range l.clients {
		if losses := c.now().losses; losses != nil {
			l.Fatalf("client %d lost %v", i, losses)
		}
	}
	var inForce struct{ Bans []struct{ ID string } }
	l.node.call(http.MethodGet, l.node.console+"/api/bans", "", &inForce)
	if len(inForce.Bans) != l.bans {
		l.Fatalf("%d bans of %d are left", len(inForce.Bans), l.bans)
	}
}

func after(wait time.Duration) func() bool {
	due := time.Now().Add(wait)
	return func() bool { return time.Now().After(due) }
}

func newBusyLone(t testing.TB, matches int) *lone {
	l := newLone(t, t.TempDir())
	l.rematches = true
	l.fill(matches, shortMatch)
	return l
}

func killLosesNoFinishedMatchOrBan(t *testing.T) {
	l := newBusyLone(t, 2)
	l.killAndCheck(func() bool { return l.finished() > 0 }) // This is the worst moment.
	random := rand.New(rand.NewPCG(1, 2))
	for range 2 {
		l.killAndCheck(after(time.Duration(random.Int64N(int64(2 * time.Second)))))
	}
}

func damagedFileIsSetAsideAndPlayGoesOn(t *testing.T) {
	folder := t.TempDir()
	os.WriteFile(filepath.Join(folder, datafile.Name), []byte("not a database"), 0o600)
	l := newLone(t, folder)
	l.playing(l.join(l.balance, ""))
	if aside, _ := filepath.Glob(filepath.Join(folder, "*.damaged-*")); len(aside) != 1 || !strings.Contains(l.node.log.String(), aside[0]) {
		t.Errorf("it set aside %v", aside)
	}
}

func fullDiskDisturbsNoMatch(t *testing.T) {
	r := &rig{TB: t, launcher: []string{"sh", "-c", `ulimit -f 1 && exec "$0" "$@"`}}
	n := r.startNode("--data=" + t.TempDir())
	clients := r.match(r.create(n, shortMatch), 2)
	r.win(clients)
	r.eventually("a result", func() bool { return clients[0].now().matches > 0 })
	r.playing(clients...)
	r.terminate(n)
	if logged := n.log.String(); strings.Count(logged, "cannot be written") != 1 || clients[0].now().logins != 1 {
		t.Errorf("the host logged in %d times", clients[0].now().logins)
	}
}

func BenchmarkStopAndStart(b *testing.B) {
	for b.Loop() {
		longest, ticksMissed := stopAndStart(b, 25) // It fails if a seat or a score is lost.
		b.ReportMetric(float64(longest.Milliseconds()), "longest-gap-ms")
		b.ReportMetric(float64(ticksMissed), "ticks-lost")
		b.ReportMetric(0, "ns/op")
	}
}

func BenchmarkFiftyKills(b *testing.B) {
	for b.Loop() {
		l := newBusyLone(b, 25)
		for range *kills { // It fails at the first kill that loses anything.
			l.killAndCheck(after(rand.N(10 * time.Second)))
		}
		b.ReportMetric(float64(*kills), "kills-survived")
		b.ReportMetric(float64(l.finished()), "matches")
		b.ReportMetric(float64(l.bans), "bans")
		b.ReportMetric(0, "ns/op")
	}
}

// BenchmarkFolderGap takes turns with and without a folder, so that a change in the machine's load hits both.
func BenchmarkFolderGap(b *testing.B) {
	for b.Loop() {
		var with, without []time.Duration
		for range 2 {
			without = append(without, gapsOf(b, "off")...)
			with = append(with, gapsOf(b, b.TempDir())...)
		}
		b.ReportMetric(p99(without), "p99-ms-without")
		b.ReportMetric(p99(with), "p99-ms-with")
		b.ReportMetric(p99(with)/p99(without), "ratio")
		b.ReportMetric(0, "ns/op")
	}
}

// gapsOf returns the times between the updates of 200 clients in short matches.
func gapsOf(b *testing.B, folder string) (gaps []time.Duration) {
	l := newLone(b, folder)
	l.rematches = true
	l.fill(25, shortMatch)
	for _, c := range l.clients {
		c.takeGaps()
	}
	l.keepBusy(after(20 * time.Second))
	for _, c := range l.clients {
		gaps = append(gaps, c.takeGaps()...)
	}
	l.crash()
	return gaps
}

// p99 is in milliseconds.
func p99(gaps []time.Duration) float64 {
	slices.Sort(gaps)
	return gaps[len(gaps)*99/100].Seconds() * 1000
}
