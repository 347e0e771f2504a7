package profiling

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/procfs"
)

// rig runs the real binary: the server on one core, and the load test on another.
type rig struct {
	*testing.B
	tronio string
}

func newRig(b *testing.B) rig {
	if _, err := exec.LookPath("taskset"); err != nil || runtime.NumCPU() < 2 {
		b.Skip("needs Linux with taskset, and two cores")
	}
	r := rig{b, filepath.Join(b.TempDir(), "tronio")}
	if out, err := exec.Command("go", "build", "-o", r.tronio, "../cmd/tronio").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return r
}

func (r rig) onCore(core string, args ...string) *exec.Cmd {
	return exec.CommandContext(r.Context(), "taskset", append([]string{"-c", core}, args...)...)
}

// server is the default but for its arenas, so its metrics are being kept.
func (r rig) server() *exec.Cmd {
	return r.onCore("0", r.tronio, "--addr=127.0.0.1:0", "--admin=127.0.0.1:0", "--udp=127.0.0.1:0", "--arena-size=4000", "--bots=0")
}

type serverCost struct {
	LoadReport
	cpuPerUpdate   float64 // nanoseconds, user and kernel
	bytesPerClient float64 // resident, over those of the idle server
}

// measure starts a server, loads it, and meters it while the load is steady.
func (r rig) measure(server *exec.Cmd, clients int, loadFlags ...string) (cost serverCost) {
	must := func(err error) {
		r.Helper()
		if err != nil {
			r.Fatal(err)
		}
	}
	printed, err := server.StdoutPipe()
	must(err)
	must(server.Start())
	defer func() { server.Process.Kill(); server.Wait() }()
	var address string
	for lines := bufio.NewScanner(printed); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "http://")
	}
	process, err := procfs.NewProc(server.Process.Pid)
	must(err)
	stat := func() procfs.ProcStat { s, err := process.Stat(); must(err); return s }
	idle := stat()

	var result bytes.Buffer
	load := r.onCore("1", r.tronio, "loadtest", "--url", address, "--clients", fmt.Sprint(clients), "--warm-up=5s", "--duration=12s", "--json")
	load.Stdout, load.Args = &result, append(load.Args, loadFlags...)
	progress, err := load.StderrPipe()
	must(err)
	must(load.Start())
	var first, last procfs.ProcStat
	var began, ended time.Time
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if !strings.HasPrefix(lines.Text(), "measuring") {
			continue
		}
		last, ended = stat(), time.Now()
		if began.IsZero() {
			first, began = last, ended
		}
	}
	load.Wait() // its errors are in the report
	must(json.Unmarshal(result.Bytes(), &cost.LoadReport))
	updates := cost.UpdatesPerClientSecond * float64(clients) * ended.Sub(began).Seconds()
	cost.cpuPerUpdate = (last.CPUTime() - first.CPUTime()) * 1e9 / updates
	cost.bytesPerClient = float64(last.ResidentMemory()-idle.ResidentMemory()) / float64(clients)
	return cost
}

func (c serverCost) held() bool { return c.Errors == 0 && c.UpdatesPerClientSecond >= 29 }

// BenchmarkServer is 512 JSON clients in arenas of 32, against a gameless server
// that sends as many bytes.
func BenchmarkServer(b *testing.B) {
	r := newRig(b)
	for b.Loop() {
		ours := r.measure(r.server(), 512)
		baseline := r.onCore("0", os.Args[0])
		baseline.Env = append(os.Environ(), fmt.Sprint(gamelessVariable, "=", int(ours.BytesPerClientSecond/ours.UpdatesPerClientSecond)))
		theirs := r.measure(baseline, 512)
		if !ours.held() || !theirs.held() {
			b.Fatalf("the load was not carried:\n%v\n%v", &ours.LoadReport, &theirs.LoadReport)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(ours.cpuPerUpdate, "cpu-ns/update")
		b.ReportMetric(theirs.cpuPerUpdate, "gameless-cpu-ns/update")
		b.ReportMetric(ours.cpuPerUpdate/theirs.cpuPerUpdate, "ours/gameless")
		b.ReportMetric(ours.bytesPerClient, "resident-B/client")
		b.ReportMetric(ours.BytesPerClientSecond, "B/client-second")
		b.ReportMetric(ours.GapP99Ms*1e6, "p99-gap-ns")
	}
}

// BenchmarkCapacity finds, to within 128, the most clients that get 29 updates a
// second while they send as many inputs: over JSON in arenas of 32, and over the binary
// codec in one snake arena that has the usual floor for each.
func BenchmarkCapacity(b *testing.B) {
	b.Run("arenas=many", func(b *testing.B) {
		r := newRig(b)
		capacity(b, 8192, func(clients int) serverCost { return r.measure(r.server(), clients) })
	})
	b.Run("arenas=one", func(b *testing.B) {
		r := newRig(b)
		capacity(b, 4096, func(clients int) serverCost {
			server := r.server()
			server.Args = append(server.Args, "--mode=snake", fmt.Sprint("--arena-size=", int(600*math.Sqrt(float64(clients)))+1))
			return r.measure(server, clients, "--wire=binary")
		})
	})
}

func capacity(b *testing.B, tooMany int, try func(clients int) serverCost) {
	for b.Loop() {
		held, failed, best := 0, tooMany, serverCost{}
		for failed-held > 128 {
			clients := (held + failed) / 2
			if cost := try(clients); cost.held() && cost.InputsPerClientSecond >= 29 {
				held, best = clients, cost
			} else {
				failed = clients
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(held), "clients")
		b.ReportMetric(best.GapP99Ms*1e6, "p99-gap-ns")
	}
}
