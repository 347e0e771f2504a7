package profiling

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// lossScript runs in a network namespace of its own, which has only loopback. Loss starts
// once both load tests have connected.
const lossScript = `set -e
ip link set lo up
"$1" --addr=127.0.0.1:8080 --admin=off --data=off --arena-size=4000 --bots=0 >/dev/null 2>&1 &
server=$!
trap 'kill $server' EXIT
sleep 1
"$1" loadtest --clients=16 --warm-up=4s --duration=60s --json --wire=udp >udp.json 2>/dev/null &
udp=$!
"$1" loadtest --clients=16 --warm-up=4s --duration=60s --json --wire=binary >binary.json 2>/dev/null &
binary=$!
sleep 2
nft 'add table ip loss; add chain ip loss in { type filter hook input priority 0; }; add rule ip loss in numgen random mod 10 0 drop'
wait $udp $binary || true`

// BenchmarkLoss is the gaps between updates with a tenth of all packets lost, for 16
// clients on datagrams and 16 on the WebSocket in one arena.
func BenchmarkLoss(b *testing.B) {
	if out, err := exec.Command("unshare", "-rn", "nft", "list", "tables").CombinedOutput(); err != nil {
		b.Skip("needs Linux with unshare and nftables:", err, string(out))
	}
	r, dir := newRig(b), b.TempDir()
	for b.Loop() {
		script := exec.CommandContext(b.Context(), "unshare", "-rn", "sh", "-c", lossScript, "sh", r.tronio)
		script.Dir = dir
		if out, err := script.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		reports := map[string]*LoadReport{"udp": {}, "binary": {}}
		for wire, report := range reports {
			text, _ := os.ReadFile(filepath.Join(dir, wire+".json"))
			if err := json.Unmarshal(text, report); err != nil || report.Clients != 16 {
				b.Fatalf("%s: %v\n%s", wire, err, text)
			}
			b.ReportMetric(report.GapP999Ms, wire+"-p99.9-gap-ms")
			b.ReportMetric(float64(report.Errors), wire+"-errors")
			b.ReportMetric(report.BytesPerClientSecond, wire+"-B/client-second")
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(reports["udp"].DatagramShare, "datagram-share")
		b.ReportMetric(reports["udp"].GapP999Ms/reports["binary"].GapP999Ms, "udp/binary")
	}
}
