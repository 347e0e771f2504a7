package profiling

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"tronio/internal/measure/flame"
)

// BenchmarkLabels is the share of a loaded server's CPU time that has the label "system", leaving
// aside the Go runtime's own. There are 128 JSON clients, 64 on datagrams, and bots, while another
// process keeps a core busy.
func BenchmarkLabels(b *testing.B) {
	r := newRig(b)
	for b.Loop() {
		bySystem := map[string]time.Duration{}
		samples := profileUnderLoad(b, r.tronio)
		for _, sample := range samples {
			bySystem[sample.System] += sample.Time
		}
		if bySystem["read"] == 0 || bySystem["write"] == 0 {
			b.Fatalf("the load is not in the profile: %v", bySystem)
		}
		own := samples.Without(flame.Runtime)
		share := 100 * own.Without(flame.Unlabelled).Total().Seconds() / own.Total().Seconds()
		b.Log(bySystem)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(share, "labelled-%")
		b.ReportMetric(100*bySystem[flame.Runtime].Seconds()/samples.Total().Seconds(), "runtime-%")
		if share < 95 {
			b.Errorf("only %.1f%% has a label", share)
		}
	}
}

func profileUnderLoad(b *testing.B, tronio string) flame.Profile {
	var started []*exec.Cmd
	defer func() {
		for _, process := range started {
			process.Process.Kill()
			process.Wait()
		}
	}()
	// start returns a function that waits for a line of the process's output, and returns a pattern's match in it.
	start := func(name string, args ...string) (await func(pattern string) string) {
		process := exec.CommandContext(b.Context(), name, args...)
		output, err := process.StdoutPipe()
		if err != nil {
			b.Fatal(err)
		}
		process.Stderr = process.Stdout
		if err := process.Start(); err != nil {
			b.Fatal(err)
		}
		started = append(started, process)
		lines := bufio.NewScanner(output)
		var seen []string
		return func(pattern string) string {
			wanted := regexp.MustCompile(pattern)
			for next := 0; ; next++ {
				if next == len(seen) {
					if !lines.Scan() {
						b.Fatalf("%v ended without %q:\n%s", args, pattern, strings.Join(seen, "\n"))
					}
					seen = append(seen, lines.Text())
				}
				if found := wanted.FindStringSubmatch(seen[next]); found != nil {
					return found[len(found)-1]
				}
			}
		}
	}

	start("sh", "-c", "while :; do :; done")
	server := start(tronio, "--addr=127.0.0.1:0", "--admin=127.0.0.1:0", "--udp=127.0.0.1:0", "--data=off", "--arena-size=4000", "--bots=8")
	admin := server(`pprof and metrics.*(http://[\d.:]+)`)
	game := server(`Play here: +(\S+)`)
	overJSON := start(tronio, "loadtest", "--url", game, "--clients=128", "--duration=1m")
	overUDP := start(tronio, "loadtest", "--url", game, "--clients=64", "--duration=1m", "--wire=udp")
	overJSON("^measuring")
	overUDP("^measuring")

	response, err := http.Get(admin + "/debug/pprof/profile?seconds=10")
	if err != nil {
		b.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		b.Fatal(err)
	}
	samples, err := flame.Parse(data)
	if err != nil {
		b.Fatal(err)
	}
	return samples
}
