package browsertest

import "testing"

func TestShapesDifferAndReachNoFurtherThanTheCollisionCircle(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.riding = (shape) => new Scene().spawn("own", [], "Ada", {shape}).at(9000).draw({span: 130})`)
	p.check(`new Set([undefined, "dart", "tank", "wing"].map((shape) => riding(shape).picture())).size === 4`)

	// The rider is at (500, 500), heads right, and has a radius of 10. Its glow is dimmer than its body.
	p.run(`globalThis.isLit = (s, x, y) => s.colorAt(500 + x, 500 + y)[0] > 150`)
	p.run(`globalThis.arc = (radius) => Array.from({length: 13}, (_, i) => (i - 6) * Math.PI / 12)
		.map((angle) => [radius * Math.cos(angle), radius * Math.sin(angle)])`)
	p.run(`globalThis.alongside = (y) => Array.from({length: 17}, (_, i) => [-2 * i, y])`)
	for _, shape := range []string{"cycle", "dart", "tank", "wing"} {
		p.run(`globalThis.s = riding(%q)`, shape)
		p.check(`%q && ![...arc(10.8), ...alongside(10.8), ...alongside(-10.8)].some((at) => isLit(s, ...at))`, shape)
		p.check(`%q && arc(9).some((at) => isLit(s, ...at))`, shape)
		p.check(`%q && [-7, -6, -5, -4, -3].some((y) => isLit(s, -26, y))`, shape)
	}
}

func TestTeamsHavePatternsAndAMatesWallIsUnlit(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	// Every rider has the same colour, and one of them has a wall.
	p.run(`globalThis.wallOf = (id, team = 1) => {
		const members = [{id: "own", team}, {id: "mate", team}, {id: "rival", team: team %% 4 + 1}];
		const s = new Scene(1000).apply({type: "room", phase: "round", members: members.map((m) => ({...m, name: "", color: "#ff8000"}))});
		return s.spawn("own").spawn(id, [200, 400, 800, 400]).at(9000).draw({span: 650});
	}`)
	p.check(`new Set([1, 2, 3, 4].map((team) => wallOf("own", team).picture())).size === 4`)
	p.run(`globalThis.redOf = (id) => wallOf(id).colorAt(420, 400)[0]`)
	p.check(`redOf("own") === 255 && redOf("rival") === 255 && redOf("mate") > 60 && redOf("mate") < 140`)
}

func TestGhostIsFaintAndItsWallFlashesUnlessMotionIsReduced(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.haunted = () => new Scene(1000, {catalog: {
		rules: [{name: "haunt", move: {button: "fire", ghost: true}}],
		items: [{name: "warning", label: "", color: "#ff0000", shape: "segment", flashes: true}],
	}})`)
	p.run(`globalThis.hullOf = (more) => haunted().spawn("bo", [], "Bo", more).draw({span: 130}).colorAt(480, 496)[0]`)
	p.check(`hullOf({}) > 240 && ((red) => red > 50 && red < 130)(hullOf({state: "dead", gap: true}))`)

	p.run(`globalThis.reds = (calm) => [125, 375].map((time) => haunted()
		.apply({type: "gameItems", items: [{id: 1, kind: "warning", fromX: 400, fromY: 520, x: 600, y: 520}]})
		.at(time).draw({calm}).colorAt(420, 520)[0])`)
	p.check(`(([on, off]) => on > 240 && off > 50 && off < 120)(reds(false))`)
	p.check(`new Set(reds(true)).size === 1`)
}

func TestAnEffectsTextRisesFromItsPlaceAndAPrivateOneIsItsPlayersAlone(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.pictureOf = (kind, playerId, time, calm) => {
		const effects = [{name: "pay", color: "#ffffff", ms: 1000, ...kind}];
		return new Scene(1000, {catalog: {effects}})
			.apply({type: "gameUpdate", tick: 0, time: 0, players: [], effects: [{kind: "pay", tick: 0, x: 500, y: 500, playerId}]})
			.at(time).draw({calm}).picture();
	}`)
	p.run(`globalThis.bare = pictureOf({}, "bo", 100), globalThis.paid = {text: "+100"}`)
	p.check(`pictureOf(paid, "bo", 100) !== bare && pictureOf(paid, "bo", 1000) === bare`)
	p.check(`pictureOf(paid, "bo", 100) !== pictureOf(paid, "bo", 400)`)
	p.check(`pictureOf(paid, "bo", 100, true) === pictureOf(paid, "bo", 400, true)`)
	p.check(`pictureOf({...paid, private: true}, "bo", 100) === bare && pictureOf({...paid, private: true}, "own", 100) !== bare`)
}

func TestGrowingArenaKeepsItsTrailsAndMovesItsBorder(t *testing.T) {
	t.Parallel()
	p := openScene(t)
	p.run(`globalThis.s = new Scene(1000).spawn("own", [100, 420, 900, 420])
		.apply({type: "gameUpdate", tick: 0, time: 0, players: [{id: "own", state: "alive", x: 900, y: 420, angle: 0, newSegments: []}]})`)
	p.run(`globalThis.look = (time) => s.at(time).draw({shot: "whole"})`)
	p.run(`globalThis.before = look(0).view`)
	p.check(`s.colorAt(1003, 220)[2] > 120`)

	p.run(`void s.apply({type: "gameSettings", gameSettings: {...s.state.settings, arenaSize: 1250}})`)
	p.check(`look(0).view.scale === before.scale && [0, 350, 1000].every((time) => look(time).colorAt(300, 420)[0] > 200)`)
	p.check(`s.view.scale < before.scale && s.colorAt(1010, 220)[2] < 60 && s.colorAt(1253, 220)[2] > 90`)
}
