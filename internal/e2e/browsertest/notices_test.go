package browsertest

import (
	"testing"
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

	p.hide()
	p.wait("!%s", held)
	// The chime lasts a second, so the page listens for it from before the guest comes.
	p.run(`globalThis.listening = setInterval(() => (globalThis.heard ||= probe.loudness() > 0.05), 50)`)
	r.seat("Cy")
	p.wait(`document.title.startsWith("Cy has joined") && globalThis.heard`)
	host.send(`{"type":"start"}`)
	p.wait(`document.title.startsWith("The game has started")`)

	p.show()
	p.wait("document.title === %q && %s", title, held)
}
