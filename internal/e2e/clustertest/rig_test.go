//go:build unix

package clustertest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// patience is generous, as a test waits only for what must happen. Figures come from the benchmarks.
const patience = time.Minute

var tronio string

func TestMain(m *testing.M) {
	dir, _ := os.MkdirTemp("", "clustertest")
	defer os.RemoveAll(dir)
	tronio = filepath.Join(dir, "tronio")
	if out, err := exec.Command("go", "build", fmt.Sprint("-race=", underRaceDetector()), "-o", tronio, "../../../cmd/tronio").CombinedOutput(); err != nil {
		panic(fmt.Sprint(err, string(out)))
	}
	// The tests mostly wait for leases and countdowns, so all can run at once however few the cores.
	flag.Set("test.parallel", "8") // The command line is read later, so it still decides.
	m.Run()
}

// underRaceDetector reports whether the tests were built with -race. The nodes are other
// processes, so the detector sees into them only if they are built with it too.
func underRaceDetector() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// rig is NATS, some nodes, and a load balancer that is not sticky. Without NATS, its nodes are each alone.
type rig struct {
	testing.TB
	nats    *server.Server
	options server.Options
	// launcher, if set, is a command that runs the node whose command line follows it.
	launcher []string
	// rematches is set if clients play one match after another, so that their wins start again.
	rematches bool
	// simulates is set if clients can run a relay room's game.
	simulates bool

	mu    sync.Mutex
	nodes []*node
	turn  int
}

type node struct {
	url   string
	cmd   *exec.Cmd
	log   lockedBuffer
	inUse atomic.Bool // the balancer sends clients there
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}
func (b *lockedBuffer) String() string { b.Lock(); defer b.Unlock(); return b.Buffer.String() }

func newRig(t testing.TB, nodes int) *rig {
	r := &rig{TB: t, options: server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true}}
	r.startNATS()
	t.Cleanup(r.stopNATS)
	for range nodes {
		r.startNode()
	}
	return r
}

func (r *rig) startNATS() {
	r.nats, _ = server.NewServer(r.options.Clone())
	r.nats.Start()
	if !r.nats.ReadyForConnections(patience) {
		r.Fatal("NATS did not start")
	}
	r.options.Port = r.nats.Addr().(*net.TCPAddr).Port
}

func (r *rig) stopNATS() { r.nats.Shutdown(); r.nats.WaitForShutdown() }

// cable is a way to NATS that can be cut.
type cable struct {
	net.Listener
	cut atomic.Bool
}

func (r *rig) cableToNATS() *cable {
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	r.Cleanup(func() { listener.Close() })
	c := &cable{Listener: listener}
	carry := func(to, from net.Conn) {
		defer to.Close()
		for buffer := make([]byte, 1<<16); ; {
			n, err := from.Read(buffer)
			if err != nil || c.cut.Load() {
				return
			}
			to.Write(buffer[:n])
		}
	}
	go func() {
		for near, err := c.Accept(); err == nil; near, err = c.Accept() {
			if far, err := net.Dial("tcp", r.nats.Addr().String()); err == nil {
				go carry(far, near)
				go carry(near, far)
			}
		}
	}()
	return c
}

func (r *rig) startNode(flags ...string) *node {
	usual := []string{tronio, "--addr=127.0.0.1:0", "--admin=off", "--udp=off", "--data=off", "--arena-size=4000", "--bots=0"}
	if r.nats != nil {
		usual = append(usual, fmt.Sprint("--nats=nats://127.0.0.1:", r.options.Port))
	}
	line := slices.Concat(r.launcher, usual, flags)
	n := &node{cmd: exec.Command(line[0], line[1:]...)}
	n.cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0") // The usual second would count as part of a handover.
	printed, _ := n.cmd.StdoutPipe()
	n.cmd.Stderr = struct{ io.Writer }{&n.log}
	if n.cmd.Start() != nil {
		r.Fatal("a node did not start")
	}
	r.Cleanup(func() {
		n.cmd.Process.Kill()
		n.cmd.Wait()
		logged := n.log.String()
		if r.Failed() || strings.Contains(logged, "panic") || strings.Contains(logged, "DATA RACE") {
			r.Errorf("%s logged:\n%s", n.url, logged)
		}
	})
	for lines := bufio.NewScanner(printed); n.url == "" && lines.Scan(); {
		if _, address, ok := strings.Cut(lines.Text(), "http://"); ok {
			n.url = "http://" + address
		}
	}
	n.inUse.Store(true)
	if n.url == "" {
		r.FailNow()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.nodes = append(r.nodes, n)
	return n
}

// terminate stops a node as a deploy does.
func (r *rig) terminate(n *node) {
	n.cmd.Process.Signal(syscall.SIGTERM)
	if err := n.cmd.Wait(); err != nil {
		r.Errorf("a node ended with %v", err)
	}
	n.inUse.Store(false)
}

// balance returns "" if no node is in use, since the port of one that has gone may be another test's by now.
func (r *rig) balance() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	for range r.nodes {
		r.turn++
		if r.nodes[r.turn%len(r.nodes)].inUse.Load() {
			return r.nodes[r.turn%len(r.nodes)].url
		}
	}
	return ""
}

func (n *node) ask(method, path, body string, into any) (status int) {
	request, _ := http.NewRequest(method, n.url+path, strings.NewReader(body))
	response, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	json.NewDecoder(response.Body).Decode(into)
	return response.StatusCode
}

func (r *rig) create(n *node, body string) string {
	r.Helper()
	var answer struct{ Code, Message string }
	if status := n.ask(http.MethodPost, "/api/rooms", body, &answer); status != http.StatusCreated {
		r.Fatalf("%d: %s", status, answer.Message)
	}
	return answer.Code
}

func (r *rig) eventually(what string, holds func() bool) {
	r.Helper()
	for began := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > patience {
			r.Fatal("never true:", what)
		}
	}
}
