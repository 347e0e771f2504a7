package profiling

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

const (
	// Each client of a relay room runs all 28 bots, so one core carries only a few rooms' clients.
	relayRooms = 2
	// relayWarmUp covers a countdown.
	relayWarmUp, relayMeasured = 4 * time.Second, 8 * time.Second
)

// BenchmarkRelayCPU is the server's CPU for rooms of 4 people and 28 expert bots as relay rooms, against
// the same rooms authoritative. It reports the median of three alternating pairs.
func BenchmarkRelayCPU(b *testing.B) {
	const pairs = 3
	r := newRig(b)
	keepToCore(b, "1")
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

	for _, mode := range []string{"classic", "party"} {
		for _, hand := range []hand{onKeys, onPointer} {
			b.Run(mode+"/"+hand.name, func(b *testing.B) {
				r := rig{b, r.tronio}
				for b.Loop() {
					var relayed, authoritative, ratios []float64
					for i := range pairs {
						relayed = append(relayed, r.coresPerRoom(mode, true, hand))
						authoritative = append(authoritative, r.coresPerRoom(mode, false, hand))
						ratios = append(ratios, relayed[i]/authoritative[i])
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(1e3*median(relayed), "relay-cpu-ms/room-second")
					b.ReportMetric(1e3*median(authoritative), "authoritative-cpu-ms/room-second")
					b.ReportMetric(median(ratios), "relay/authoritative")
				}
			})
		}
	}
}

// keepToCore keeps this process, which has the clients, off the server's core until the benchmark ends.
func keepToCore(b *testing.B, core string) {
	pin := func(cores string) {
		if out, err := exec.Command("taskset", "-a", "-c", "-p", cores, fmt.Sprint(os.Getpid())).CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
	}
	pin(core)
	b.Cleanup(func() { pin(fmt.Sprint("0-", runtime.NumCPU()-1)) })
}

// coresPerRoom starts a server, and returns the share of a core that its whole process takes for each room.
func (r rig) coresPerRoom(mode string, relay bool, hand hand) float64 {
	host, pid, stop := r.startServer()
	defer stop()
	settings := &wire.RoomChange{Mode: &mode, Relay: &relay, MaxPlayers: new(32), Bots: new(28), BotLevel: new("expert")}
	var people gathering
	defer people.leave()
	for range relayRooms {
		people.enter(r.B, r.createRoom(host, settings), 4, hand)
	}

	cores := people.ratePerSecond(r.B, relayMeasured, func() float64 { return r.cpuSeconds(pid) })
	return cores / relayRooms
}

// BenchmarkRelayBytes is all that the server writes to one client of a relay room with 8 people.
func BenchmarkRelayBytes(b *testing.B) {
	r := newRig(b)
	for _, mode := range []string{"classic", "party", "knockout"} {
		hands := []hand{onKeys, onPointer, onRestlessPointer}
		if mode == "knockout" {
			hands = []hand{onStick}
		}
		for _, hand := range hands {
			b.Run(mode+"/"+hand.name, func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(rig{b, r.tronio}.bytesPerClientSecond(mode, hand), "B/client-second")
				}
			})
		}
	}
}

func (r rig) bytesPerClientSecond(mode string, hand hand) float64 {
	const clients = 8
	const measured = 30 * time.Second // This takes in several rounds, with their lobby messages.
	host, _, stop := r.startServer()
	defer stop()
	var received atomic.Int64
	address := r.createRoom(r.countingProxy(host, &received), &wire.RoomChange{Mode: &mode, Relay: new(true)})
	var people gathering
	defer people.leave()
	people.enter(r.B, address, clients, hand)

	return people.ratePerSecond(r.B, measured, func() float64 { return float64(received.Load()) }) / clients
}

func (r rig) startServer() (host string, pid int, stop func()) {
	server := r.server()
	printed, err := server.StdoutPipe()
	must(r.B, err)
	must(r.B, server.Start())
	for lines := bufio.NewScanner(printed); host == "" && lines.Scan(); {
		_, host, _ = strings.Cut(lines.Text(), "http://")
	}
	return host, server.Process.Pid, func() {
		server.Process.Kill()
		server.Wait()
	}
}

func (r rig) createRoom(host string, settings *wire.RoomChange) (address string) {
	address, err := dial.CreateRoom(r.Context(), "ws://"+host+"/socket", settings, dial.Credentials{})
	must(r.B, err)
	return address
}

// cpuSeconds returns the time that a process has run, in user and kernel mode. The scheduler counts it in
// nanoseconds for each thread. The total in /proc/PID/stat has steps of 10 ms, which are too coarse here.
func (r rig) cpuSeconds(pid int) (seconds float64) {
	threads, err := procfs.AllThreads(pid)
	must(r.B, err)
	for _, thread := range threads {
		counts, err := thread.Schedstat()
		must(r.B, err)
		seconds += float64(counts.RunningNanoseconds) / 1e9
	}
	return seconds
}

// countingProxy returns the address of a way to a host, which counts the bytes that the host sends.
func (r rig) countingProxy(host string, count *atomic.Int64) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(r.B, err)
	context.AfterFunc(r.Context(), func() { listener.Close() })
	carry := func(to net.Conn, from io.Reader) {
		io.Copy(to, from)
		to.Close()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", host); err == nil {
				go carry(far, near)
				go carry(near, io.TeeReader(far, byteCounter{count}))
			}
		}
	}()
	return listener.Addr().String()
}

type byteCounter struct{ count *atomic.Int64 }

func (c byteCounter) Write(p []byte) (int, error) {
	c.count.Add(int64(len(p)))
	return len(p), nil
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// gathering is the people in some rooms.
type gathering struct {
	people  []*person
	running sync.WaitGroup
}

// enter seats some people in a room, and has the first start its game.
func (c *gathering) enter(b *testing.B, address string, count int, hand hand) {
	first := len(c.people)
	for range count {
		c.people = append(c.people, arrive(b, address, len(c.people), hand, &c.running))
	}
	must(b, c.people[first].game.Send(wire.Request{Kind: wire.KindStart}))
}

// ratePerSecond returns how fast a counter grows once play is under way. It fails unless everybody kept up.
func (c *gathering) ratePerSecond(b *testing.B, length time.Duration, counter func() float64) float64 {
	time.Sleep(relayWarmUp)
	for _, p := range c.people {
		p.updates.Store(0)
	}
	began := time.Now()
	before := counter()
	time.Sleep(length)
	grown := counter() - before
	seconds := time.Since(began).Seconds()

	for i, p := range c.people {
		rate := float64(p.updates.Load()) / seconds
		if fault := p.fault.Load(); fault != nil {
			b.Fatalf("client %d: %v", i, *fault)
		} else if rate < leastUpdatesPerSecond {
			b.Fatalf("client %d got %.1f updates a second", i, rate)
		}
	}
	return grown / seconds
}

func (c *gathering) leave() {
	for _, p := range c.people {
		p.drop()
	}
	c.running.Wait()
}
