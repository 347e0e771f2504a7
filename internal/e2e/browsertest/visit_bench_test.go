package browsertest

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"tronio/transport"
)

// visitTimes presses Play as soon as the menu is there, and notes when each thing happened.
const visitTimes = `
	window.times = {};
	const note = (what) => (times[what] ??= performance.now());
	WebSocket = class extends WebSocket {
		constructor(url) {
			super(url);
			this.addEventListener("open", () => note("socket"));
			this.addEventListener("message", () => note("seated"));
		}
	};
	if (location.host) sessionStorage.clear();
	const looking = setInterval(() => {
		if (!document.getElementById("play")?.checkVisibility()) return;
		note("menu");
		clearInterval(looking);
		document.getElementById("play").click();
	}, 5);`

// BenchmarkVisit opens the page twice over plain HTTP, on a link of 150 ms and 1.6 Mbit/s.
func BenchmarkVisit(b *testing.B) {
	for b.Loop() {
		link := serveWith(b, transport.Config{}).delayed(b)
		link.set(150, 0)
		link.narrow(1_600_000 / 8)
		p := open(b, "about:blank", beforeLoad(visitTimes))
		for _, visit := range []string{"first", "second"} {
			p.do(chromedp.Navigate(link.url))
			p.wait(`times.seated && sim.status === "ready"`)
			for what, ms := range eval[map[string]float64](p, "times") {
				b.ReportMetric(ms, visit+"-"+what+"-ms")
			}
			p.do(chromedp.Navigate("about:blank"))
			link.hangUp()
			time.Sleep(time.Second) // The browser notices that its connections have gone.
		}
		b.ReportMetric(0, "ns/op")
	}
}
