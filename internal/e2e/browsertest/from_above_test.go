package browsertest

import "testing"

func TestTilesAndBodiesAreDrawnFromAbove(t *testing.T) {
	t.Parallel()
	p := openBrawl(t)
	p.run(`globalThis.show = (state, look, later = 0) => {
		state.time += later;
		return Object.assign(new Scene(), {state}).draw({shot: "whole", ...look});
	}`)
	const empty = `brawl({figures: [], effects: []})`
	p.run(`globalThis.s = show(%s, {}, 200)`, empty)
	p.check(`(([r, , b]) => b > 2 * r && b > 40)(s.colorAt(760, 760))`) // A tile that stands is blue.
	p.check(`(([r, , b]) => r > 1.5 * b)(s.colorAt(488, 760))`)         // One that is next to fall is red.
	p.check(`[[800, 200], [800, 120], [0, 800]].every((at) => Math.max(...s.colorAt(...at)) < 80)`)

	// The shadow stays at the true place, and the body rises from it.
	p.run(`s = show(brawl({effects: [], figures: [{id: "bo", name: "", x: 760, y: 760, angle: 0, powers: {height: 32 * 160}}]}), {shot: "centre", span: 1600})`)
	p.check(`Math.max(...s.colorAt(760, 770)) < 40 && s.colorAt(758, 693)[1] > 200`)

	// Under reduced motion a runner and the void look the same from one moment to the next.
	p.run(`globalThis.runner = () => brawl({whole: true, effects: [], items: [{kind: "platform", x: 800, y: 800, tick: 1000}],
		figures: [{id: "bo", name: "Bo", x: 760, y: 760, angle: 0, powers: {velocityX: 170}}]})`)
	p.check(`show(runner(), {calm: true}).picture() === show(runner(), {calm: true}, 70).picture()`)
	p.check(`show(runner(), {}).picture() !== show(runner(), {}, 70).picture()`)
}

// The page is as players get it, in a browser that has no WebGL2.
func TestKnockoutIsPlayedFromAboveWithoutWebGL(t *testing.T) {
	t.Parallel()
	s := serve(t, 0)
	r := s.createRoom(t, `{"mode":"knockout","rounds":1,"countdown":30,"smashWindUp":90}`)
	host := r.seat("Bo")
	p := open(t, s.url+"?room="+r.code, beforeLoad(`{
		const {getContext} = HTMLCanvasElement.prototype;
		HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
			return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
		};
	}`))
	p.enterAs("Ada")
	p.wait(`says("#room-game", "KNOCKOUT")`)
	host.send(`{"type":"start"}`)
	p.wait(`state.room.phase === "round" && says("#meter", "0%%") && camera.view.yaw === undefined`)
	p.wait(`parseInt((await probe.colorAt(760, 760)).slice(5), 16) > 40`)
	p.screenshot("knockout-above")

	p.until(`state.own.powers.smashUntil > 0`, func() { p.press(key{"KeyK", "k", "k", 75}) })
	p.keyDown(letterD)
	p.wait(`shown("#match-result")`)
	p.check(`state.own.crash.fell && state.own.crash.x > 1200`)
	p.check(`says("#match-title", "Bo") && says("#match-result th.kills", "KO")`)
	p.screenshot("knockout-result")
}

func TestTheMenuStartsAQuickMatchOfKnockout(t *testing.T) {
	t.Parallel()
	p := open(t, serve(t, 0).url)
	p.click("#play-knockout")
	p.wait(`state.room?.quick && says("#room-game", "KNOCKOUT") && !shown("#own-card .shapes")`)
}
