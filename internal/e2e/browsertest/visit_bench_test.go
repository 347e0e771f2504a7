package browsertest

import (
	"crypto/tls"
	"io"
	"log"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/security"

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

// BenchmarkVisit opens the page on a link of 150 ms and 1.6 Mbit/s. Over plain HTTP a browser
// fetches six files at a time. Over HTTPS it uses HTTP/2, and asks for all of them at once.
func BenchmarkVisit(b *testing.B) {
	b.Run("http", func(b *testing.B) {
		for b.Loop() {
			link := slowLinkTo(b, serveWith(b, transport.Config{}))
			p := open(b, "about:blank", beforeLoad(visitTimes))
			reportVisit(b, p, link.url, "first")

			p.visit("about:blank")
			link.hangUp()
			time.Sleep(time.Second) // The browser notices that its connections have gone.
			reportVisit(b, p, link.url, "second")
		}
	})

	// A browser caches nothing from a site whose certificate it does not trust, so there is no second visit.
	b.Run("https", func(b *testing.B) {
		for b.Loop() {
			proxied := transport.Config{TrustedProxies: []string{"127.0.0.1"}}
			link := slowLinkTo(b, behindTLS(b, serveWith(b, proxied)))
			anyCertificate := call(security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
			p := open(b, "about:blank", beforeLoad(visitTimes), anyCertificate)
			reportVisit(b, p, strings.Replace(link.url, "http:", "https:", 1), "first")
		}
	})
}

func slowLinkTo(b *testing.B, s *server) *delayer {
	link := s.delayed(b)
	link.set(150, 0)
	link.narrow(1_600_000 / 8)
	return link
}

// behindTLS starts a reverse proxy that speaks HTTP/2, as a public server would have.
func behindTLS(b *testing.B, s *server) *server {
	target, err := url.Parse(s.url)
	if err != nil {
		b.Fatal(err)
	}
	proxy := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(target))
	proxy.EnableHTTP2 = true
	proxy.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}} // The WebSocket needs HTTP/1.1.
	proxy.Config.ErrorLog = log.New(io.Discard, "", 0)              // The browser's complaints would split the benchmark's line.
	proxy.StartTLS()
	b.Cleanup(proxy.Close)
	return &server{url: "http://" + proxy.Listener.Addr().String()}
}

// reportVisit opens the page, and reports how long each step took until the player has a seat.
func reportVisit(b *testing.B, p *tab, address, visit string) {
	p.visit(address)
	p.wait(`times.seated && sim.status === "ready"`)
	for what, ms := range eval[map[string]float64](p, "times") {
		b.ReportMetric(ms, visit+"-"+what+"-ms")
	}
	b.ReportMetric(0, "ns/op")
}
