package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestLifeThatPlacesIsOnTheDeathDialogAndInTheMenu(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).behindProxy(t), unheld)
	p.click("#menu-scores")
	p.wait(`says("#high-scores [data-period=today]", "Nobody yet")`)
	p.click("#high-scores .primary")
	p.wait(`!shown("#high-scores")`)
	p.run(`$("#name").focus()`)

	p.join("<i>Ada")
	p.wait(`says("#death-place", "1st today · 1st of all time")`)
	score := eval[string](p, `$("#death-score").textContent`)
	p.click("#death [data-command=back]")
	p.wait(`says("#menu-scores", "Best today <i>Ada %s")`, score)
	p.click("#menu-scores")
	p.wait(`["today", "week", "allTime"].every((period) => says("[data-period=" + period + "] ol", "1 <i>Ada %s"))`, score)
	p.do(chromedp.EmulateViewport(360, 640))
	p.click("#high-scores [data-value=snake]")
	p.wait(`says("[data-period=today]", "LENGTH Nobody yet")`)
}
