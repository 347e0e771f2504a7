package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

func TestExpiredInvitationSaysSoAndOffersAGame(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url+"/?room=GONE2")
	p.expected = "404"
	p.wait(`says("#invited", "THIS ROOM HAS GONE") && says("#play", "PLAY NOW")`)
	p.join("Ada")
	p.check(`state.room === null && location.search === ""`)
}

func TestSeatThatHasGoneIsAnnouncedAsANewGame(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url, beforeLoad(`sessionStorage["tronio.ticket"] = '{"name":"Ada","token":"expired"}'`))
	p.wait(`says("#toast", "Your seat had gone, so this is a new game") && state.own`)
}

// Not parallel: the covering tab opens in the newest window, which must be this test's.
func TestTabHoldsTheScreenAndCallsItsPlayerBack(t *testing.T) {
	r := serve(t, 0).createRoom(t, "{}")
	host := r.seat("Bo")
	p := open(t, r.link(), beforeLoad(`
		globalThis.locks = [];
		const request = WakeLock.prototype.request;
		WakeLock.prototype.request = async function (type) {
			locks.push(await request.call(this, type));
			return locks.at(-1);
		};`))
	const held = "locks.some((lock) => !lock.released)"
	p.wait(`shown("#menu")`)
	p.check("locks.length === 0")
	p.enterAs("Ada")
	p.wait(`shown("#room") && %s`, held)
	title := eval[string](p, "document.title")

	cover, uncover := chromedp.NewContext(p.ctx, chromedp.WithNewWindow(false))
	defer uncover()
	if err := chromedp.Do(cover, call(page.BringToFront, struct{}{})); err != nil {
		t.Fatal(err)
	}
	p.wait("document.hidden && !%s", held)
	// The chime lasts a second, so the page listens for it from before the guest comes.
	p.run(`globalThis.listening = setInterval(() => (globalThis.heard ||= probe.loudness() > 0.05), 50)`)
	r.seat("Cy")
	p.wait(`document.title.startsWith("Cy has joined") && globalThis.heard`)
	host.send(`{"type":"start"}`)
	p.wait(`document.title.startsWith("The game has started")`)

	p.do(call(page.BringToFront, struct{}{}))
	p.wait("document.title === %q && %s", title, held)
}
