package browsertest

import (
	"context"
	_ "embed"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"

	"tronio/transport"
)

//go:embed testdata/frames.js
var frames string

// BenchmarkFrame draws 100 walls and 100,000, frame by frame in turn.
func BenchmarkFrame(b *testing.B) {
	if browser == nil {
		b.Skip(noBrowser)
	}
	game, err := transport.NewServer(transport.Config{})
	if err != nil {
		b.Fatal(err)
	}
	defer game.Shutdown(context.Background())
	mux := http.NewServeMux()
	mux.Handle("/", game)
	mux.Handle("/blank", blankPage(game))
	web := httptest.NewServer(mux)
	defer web.Close()
	ctx, closeTab := chromedp.NewContext(browser)
	defer closeTab()

	type times struct { // milliseconds
		First float64 `json:"first"`
		Mean  float64 `json:"mean"`
		Worst float64 `json:"worst"`
	}
	for b.Loop() {
		if err := chromedp.Do(ctx, chromedp.Navigate(web.URL+"/blank")); err != nil {
			b.Fatal(err)
		}
		got, err := chromedp.Run(ctx, chromedp.Evaluate[[]times](frames, chromedp.EvalAwaitPromise))
		if err != nil {
			b.Fatal(err)
		}
		few, many := got[0], got[1]
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(few.Mean*1e6, "few-ns/frame")
		b.ReportMetric(many.Mean*1e6, "many-ns/frame")
		b.ReportMetric(many.Mean/few.Mean, "many/few")
		b.ReportMetric(many.First*1e6, "many-first-ns")
		b.ReportMetric(many.Worst*1e6, "many-worst-ns")
	}
}
