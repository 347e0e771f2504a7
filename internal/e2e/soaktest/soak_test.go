//go:build linux

package soaktest

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"tronio/internal/wire"
)

var soakTime = flag.Duration("soak", 20*time.Minute, "how long BenchmarkSoak plays")

const (
	// samples is how many times the server and the players are looked at.
	samples = 40
	// leastRate is the updates a second that each steady player must get.
	leastRate = 29
	// flat is the most that the last quarter may have of anything, against the second. The
	// first is left out, as it has rooms and pools still filling.
	flat = 1.1
)

// gauges are those that must stay flat.
var gauges = []struct {
	unit, metric string
	scale        float64
}{
	{"heap-MB", "go_memstats_heap_alloc_bytes", 1e6}, {"resident-MB", "process_resident_memory_bytes", 1e6},
	{"goroutines", "go_goroutines", 1}, {"files", "process_open_fds", 1},
}

// BenchmarkSoak has 500 steady players ride in every mode and on every wire, among visitors
// who do not behave.
func BenchmarkSoak(b *testing.B) {
	s := build(b).serve(b, "--mode=snake", "--arena-size=9000", "--bots=120", "--journal="+b.TempDir())
	giveWay(b)
	idle := s.metrics()
	queries, relayQuery := steadyQueries(s)
	steadyWire := func(i int) string {
		if queries[i] == relayQuery {
			return relayWire
		}
		return wires[i%len(wires)]
	}
	players, failures := make([]*player, len(queries)), make([]error, len(queries))
	var joining sync.WaitGroup
	for i, query := range queries {
		joining.Go(func() {
			players[i], failures[i] = play(b.Context(), s.socket(query), steadyWire(i), wire.Request{Name: fmt.Sprint("steady", i)})
		})
	}
	joining.Wait()
	must(b, errors.Join(failures...))
	stopVisitors := startVisitors(s, queries, relayQuery)
	watch(s, players)
	stopVisitors()

	var matches int64
	for i, p := range players {
		name := steadyWire(i)
		if err := p.leave(); err != nil || (p.datagrams.Load() > p.updates.Load()/2) != (name == "udp") {
			b.Errorf("a player on %s in %s had %d datagrams for %d updates, and ended with %v", name, queries[i], p.datagrams.Load(), p.updates.Load(), err)
		}
		matches = max(matches, p.matches.Load())
	}
	b.ReportMetric(float64(matches), "matches-in-a-row")
	checkAllIsGivenBack(s, idle)
	b.ReportMetric(0, "ns/op")
}

// giveWay lets a server that has started go ahead of this process, whose players would really
// have computers of their own. The priority cannot be raised again.
func giveWay(b *testing.B) {
	debug.SetGCPercent(400)
	threads, err := procfs.AllThreads(os.Getpid())
	must(b, err)
	for _, thread := range threads { // later ones inherit it
		must(b, syscall.Setpriority(syscall.PRIO_PROCESS, thread.PID, 10))
	}
}

// steadyQueries opens some rooms, and returns where each steady player goes. One of the rooms is a relay room.
func steadyQueries(s *server) (queries []string, relayQuery string) {
	add := func(players int, query string) { queries = append(queries, slices.Repeat([]string{query}, players)...) }
	add(200, "mode=classic")
	add(100, "mode=snake")
	add(32, "quick=1")
	for _, rooms := range []struct {
		count, players int
		settings       string
	}{
		{11, 6, `{"mode":"party","maxPlayers":10,"bots":2}`},
		{2, 6, `{"mode":"zones","maxPlayers":10,"bots":2}`},
		{2, 18, `{"mode":"classic","maxPlayers":24}`},
		{2, 18, `{"mode":"snake","maxPlayers":24}`},
		{2, 6, `{"mode":"knockout","bots":1}`},
		{1, 6, `{"mode":"party","maxPlayers":10,"bots":2,"relay":true}`},
	} {
		for range rooms.count {
			made, err := s.ask(http.MethodPost, "/api/rooms", rooms.settings, nil)
			must(s.b, err)
			add(rooms.players, "room="+made.Code)
		}
	}
	return queries, queries[len(queries)-1]
}

func startVisitors(s *server, queries []string, relayQuery string) (stop func()) {
	queries = slices.DeleteFunc(slices.Clone(queries), func(query string) bool { return query == relayQuery })
	var stopping atomic.Bool
	var running sync.WaitGroup
	made := make([]atomic.Int64, len(visits))
	for kind, visit := range visits {
		for i := range visit.at {
			v := visitor{s, rand.New(rand.NewPCG(uint64(kind), uint64(i))), queries, relayQuery}
			running.Go(func() {
				for !stopping.Load() && s.b.Context().Err() == nil {
					ctx, cancel := context.WithTimeout(s.b.Context(), patience)
					err := visit.run(v, ctx)
					cancel()
					if err == nil {
						made[kind].Add(1)
					} else if !errors.Is(err, errNoPlace) {
						s.b.Errorf("%s: %v", visit.name, err)
						return
					}
				}
			})
		}
	}
	s.b.Cleanup(running.Wait)
	return func() {
		stopping.Store(true)
		running.Wait()
		for kind, visit := range visits {
			s.b.ReportMetric(float64(made[kind].Load()), visit.name+"-visits")
		}
	}
}

// watch lets the soak's time pass, and checks the players' rates and the server's gauges.
func watch(s *server, players []*player) {
	counts := func() (updates []int64) {
		for _, p := range players {
			updates = append(updates, p.updates.Load())
		}
		return updates
	}
	slowest := func(from, to []int64, since time.Time) float64 {
		fewest := int64(math.MaxInt64)
		for i := range from {
			fewest = min(fewest, to[i]-from[i])
		}
		return float64(fewest) / time.Since(since).Seconds()
	}
	began, first, worst := time.Now(), counts(), math.Inf(1)
	var quarters [4]map[string]float64 // means
	for sample := range samples {
		since, before := time.Now(), counts()
		time.Sleep(*soakTime / samples)
		rate, metrics, quarter := slowest(before, counts(), since), s.metrics(), &quarters[sample*4/samples]
		worst = min(worst, rate)
		if *quarter == nil {
			*quarter = map[string]float64{}
		}
		fmt.Printf("%6v  slowest %.1f updates/s, %.0f sockets, %.0f rooms", time.Since(began).Round(time.Second), rate, metrics["tronio_sockets"], metrics["tronio_rooms"])
		for _, g := range gauges {
			(*quarter)[g.unit] += metrics[g.metric] / g.scale / (samples / 4)
			fmt.Printf(", %.0f %s", metrics[g.metric]/g.scale, g.unit)
		}
		fmt.Println()
	}
	s.b.ReportMetric(slowest(first, counts(), began), "slowest-updates/s")
	s.b.ReportMetric(worst, "slowest-updates/s-in-a-sample")
	if worst < leastRate {
		s.b.Errorf("for %v, a player got %.1f updates a second", *soakTime/samples, worst)
	}
	for _, g := range gauges {
		early, late := quarters[1][g.unit], quarters[3][g.unit]
		s.b.ReportMetric(late, g.unit)
		s.b.ReportMetric(late/early, g.unit+"-growth")
		if !(late <= flat*early) {
			s.b.Errorf("%s went from %.0f to %.0f", g.unit, early, late)
		}
	}
}

// checkAllIsGivenBack waits for the last room to close, and compares the server with its idle self.
func checkAllIsGivenBack(s *server, idle map[string]float64) {
	now := s.metrics()
	for limit := time.Now().Add(2*time.Minute + patience); now["tronio_rooms"] > 0 && time.Now().Before(limit); now = s.metrics() {
		time.Sleep(5 * time.Second)
	}
	http.DefaultClient.CloseIdleConnections()
	time.Sleep(time.Second)
	now = s.metrics()
	for metric, slack := range map[string]float64{
		"tronio_rooms": 0, "tronio_sockets": 0, "tronio_walls": 0, "go_goroutines": 2, "process_open_fds": 2, "go_memstats_heap_alloc_bytes": 8e6,
	} {
		if now[metric] > idle[metric]+slack {
			s.b.Errorf("with everybody gone, %s is %.0f, and it began at %.0f", metric, now[metric], idle[metric])
		}
	}
	for _, reason := range []string{"client", "lost", "stalled", "silent", "flood", "protocol"} {
		if now[fmt.Sprintf("tronio_closes_total{reason=%q}", reason)] == 0 {
			s.b.Errorf("no socket was closed as %s, so the soak proves too little", reason)
		}
	}
	s.b.ReportMetric(now["go_goroutines"]-idle["go_goroutines"], "goroutines-left")
	s.b.ReportMetric((now["go_memstats_heap_alloc_bytes"]-idle["go_memstats_heap_alloc_bytes"])/1e6, "heap-MB-left")
	s.b.ReportMetric(now["tronio_ticks_dropped_total"], "ticks-dropped")
}
