package profiling

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tronio/internal/measure/compare"
)

// planted is added to package systems. It has the system named in $PLANT spin for a tenth of its own time.
const planted = `package systems

import (
	"os"
	"time"

	"tronio/ecs"
)

func plant(sim *Simulation) {
	origin := time.Now()
	for i, system := range sim.Systems {
		if system.Name() != os.Getenv("PLANT") {
			continue
		}
		sim.Systems[i] = namedSystem{system.Name(), func(w *ecs.World) {
			began := time.Since(origin)
			system.Update(w)
			took := time.Since(origin) - began
			for time.Since(origin) < began+took+took/10 {
			}
		}}
	}
}
`

func buildPlanted(b *testing.B) (binary string) {
	dir := b.TempDir()
	systems, _ := filepath.Abs("../systems")
	source, _ := os.ReadFile(filepath.Join(systems, "simulation.go"))
	replace := map[string]string{}
	for name, text := range map[string]string{
		"plant.go": planted, "simulation.go": strings.Replace(string(source), "\twithAudit(sim)", "\twithAudit(sim)\n\tplant(sim)", 1),
	} {
		os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)
		replace[filepath.Join(systems, name)] = filepath.Join(dir, name)
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o644)
	binary = filepath.Join(dir, "planted")
	if out, err := exec.Command("go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-o", binary, "../cmd/tronio").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// BenchmarkCompare runs `tronio compare` 20 times on one binary, and 20 times with 10% planted in each
// of the six systems in turn, while another process keeps a core busy.
func BenchmarkCompare(b *testing.B) {
	const tries = 20
	r := newRig(b)
	slowed := buildPlanted(b)
	busy := exec.CommandContext(b.Context(), "sh", "-c", "while :; do :; done")
	if err := busy.Start(); err != nil {
		b.Fatal(err)
	}
	defer busy.Process.Kill()

	// tally reports how often a comparison met a condition, and how long the slowest took.
	tally := func(b *testing.B, other, unit string, counts func(result *compare.Result, plant string) bool) {
		var count, longest, total float64
		for try := range tries {
			plant := []string{"input", "movement", "spatial-index", "collision", "score", "delta-emit"}[try%6]
			command := exec.Command(r.tronio, "compare", "--json", r.tronio, other)
			command.Env = append(os.Environ(), "PLANT="+plant)
			printed, err := command.Output()
			result := new(compare.Result)
			if err != nil || json.Unmarshal(printed, result) != nil {
				b.Fatalf("%v\n%s", err, printed)
			}
			if counts(result, plant) {
				count++
			}
			longest = max(longest, result.Seconds)
			total += result.Seconds
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(count, unit)
		b.ReportMetric(longest, "longest-s")
		b.ReportMetric(total/tries, "mean-s")
	}
	b.Run("b=itself", func(b *testing.B) {
		tally(b, r.tronio, "called-different/20", func(result *compare.Result, _ string) bool {
			differs := func(e compare.Estimate) bool { return e.Verdict == compare.Slower || e.Verdict == compare.Faster }
			return differs(result.Estimate) || slices.ContainsFunc(result.Systems, differs)
		})
	})
	b.Run("b=planted", func(b *testing.B) {
		tally(b, slowed, "named/20", func(result *compare.Result, plant string) bool {
			return slices.ContainsFunc(result.Systems, func(e compare.Estimate) bool { return e.Name == plant && e.Verdict == compare.Slower })
		})
	})
}
