package browsertest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"tronio/internal/net/static"
)

// through returns the address of a proxy that shows each request to a function, which may answer
// it and return true. The page gets its real files.
func (s *server) through(t *testing.T, intercept func(http.ResponseWriter, *http.Request) bool) string {
	t.Helper()
	target, _ := url.Parse(s.url)
	forward := httputil.NewSingleHostReverseProxy(target)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !intercept(w, r) {
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL
}

// beforeTheGame evaluates an expression without waiting for main.js, as the other helpers do.
func (p *tab) beforeTheGame(condition string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	held, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("probe.poll(async () => Boolean("+condition+"), 40, 30000)", chromedp.EvalAwaitPromise))
	if err != nil || !held {
		p.t.Fatalf("never true: %s: %v", condition, err)
	}
}

func TestMenuWorksWhileTheGameIsOnItsWay(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ act, afterwards string }{
		"play": {
			`(play.click(), true) && probe.socket.readyState + probe.sent.length < 2 && toast.checkVisibility()`,
			`seat.status === "seated" && probe.socket === window.early && !shown("#toast")`,
		},
		"help": {`(document.getElementById("menu-help").click(), true)`, `shown("#help")`},
		"type": {`(code.focus(), true)`, `document.activeElement.id === "code"`},
	} {
		t.Run(name, func(t *testing.T) {
			arrived := make(chan struct{})
			arrive := sync.OnceFunc(func() { close(arrived) })
			defer arrive()
			address := serve(t, 0).through(t, func(_ http.ResponseWriter, r *http.Request) bool {
				if strings.HasPrefix(r.URL.Path, "/src/main.") {
					<-arrived
				}
				return false
			})
			p := open(t, "about:blank")
			p.do(call(page.Navigate, page.NavigateParams{URL: address}))
			p.beforeTheGame(`document.activeElement?.id === "name"`)
			p.beforeTheGame(c.act + " && (window.early = probe.socket, true)")
			arrive()
			p.frames()
			p.wait("%s", c.afterwards)
		})
	}
}

func TestSecondVisitAsksForNoFile(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var asked []string
	address := serve(t, 0).through(t, func(_ http.ResponseWriter, r *http.Request) bool {
		mu.Lock()
		defer mu.Unlock()
		if !strings.HasPrefix(r.URL.Path, "/api/") {
			asked = append(asked, r.URL.Path)
		}
		return false
	})
	visit := func() []string {
		open(t, address).wait(`sim.status === "ready"`)
		mu.Lock()
		defer mu.Unlock()
		paths := asked
		asked = nil
		return paths
	}
	if first, second := visit(), visit(); len(first) < 50 || !slices.Equal(second, []string{"/"}) {
		t.Errorf("%d requests, and then %v", len(first), second)
	}
}

func TestPageLoadsThoughANodeOfAnotherBuildAnswersSomeRequests(t *testing.T) {
	t.Parallel()
	var refused sync.Map
	address := serve(t, 0).through(t, func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasPrefix(r.URL.Path, "/src/ui/menu.") && !strings.HasPrefix(r.URL.Path, "/src/draw/render.") {
			return false
		}
		_, before := refused.LoadOrStore(r.URL.Path, true)
		if !before {
			w.Header().Set("Cache-Control", "no-store")
			http.NotFound(w, r)
		}
		return !before
	})
	p := open(t, "about:blank")
	p.expected = "404"
	p.do(call(page.Navigate, page.NavigateParams{URL: address}))
	// Evaluating would fail across a reload, so the test waits for the last file that the page fetches.
	p.awaitAcrossReloads(`performance.getEntriesByType("resource").some((r) => r.name.endsWith(".wasm"))`)
	p.wait(`shown("#play") && !shown("#load-failed")`)
}

func TestOldTabReloadsBetweenLivesAndKeepsItsSeat(t *testing.T) {
	t.Parallel()
	var checks atomic.Int64
	address := serve(t, 0).through(t, func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method != http.MethodHead || r.URL.Path != "/" || checks.Add(1) > 1 {
			return false
		}
		w.Header().Set(static.BuildHeader, "newer")
		return true
	})
	p := open(t, address, beforeLoad(`addEventListener("pagehide", () => sessionStorage.leftOn = death.hidden ? "the arena" : "the dialog")`))
	p.click("#play")
	p.wait("state.own")
	id := eval[string](p, "state.ownId")

	p.awaitAcrossReloads(`performance.getEntriesByType("navigation")[0].type === "reload"`)
	p.wait(`seat.status === "seated" && state.ownId === %q`, id)
	p.check(`sessionStorage.leftOn === "the dialog"`)
}
