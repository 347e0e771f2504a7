package browsertest

import "testing"

func TestFiguresShadowsAndTilesShowIn3D(t *testing.T) {
	t.Parallel()
	p := openBrawl(t)
	// The camera looks east at a figure whose colour is cyan. colorAt reads the latest frame.
	p.run(`await import(new URL("src/draw/painter.js", location)).then(async ({Painter, load3d}) => {
		const canvas = Object.assign(document.createElement("canvas"), {width: 400, height: 300});
		const painter = new Painter(canvas);
		await load3d();
		globalThis.shoot = (figure, whole = true) => {
			const own = {id: "own", name: "Ada", x: 840, y: 840, angle: 0, ...figure};
			const state = brawl({figures: [own], items: [{kind: "platform", x: 800, y: 800, tick: 1000}], effects: [], whole});
			globalThis.view = painter.draw(state, own, {orbit: {yaw: 0, pitch: 0.4, distance: 200}, calm: true});
		};
		globalThis.colorAt = (x, y, height = 0) => {
			const pixel = view.project({x, y, height});
			return Scene.pixel(canvas, pixel.x, pixel.y);
		};
		globalThis.isRed = ([red, green]) => red > 90 && red > 2 * green;
	})`)
	const aloft = `powers: {height: 100 * 32, velocityUp: 1}`

	t.Log("From behind the disc has the player's colour, and from in front the visor is white.")
	p.run(`shoot({})`)
	p.check(`view.yaw === 0`)
	p.check(`(([red, green, blue]) => red < 110 && green > 180 && blue > 200)(colorAt(832, 838, 44))`)
	p.check(`colorAt(833, 840, 59)[0] < 110`)
	p.run(`shoot({angle: Math.PI})`)
	p.check(`Math.min(...colorAt(829, 840, 58.5)) > 200`)

	t.Log("The tile under a jumper is darker than its like, and only the void has a red cross.")
	p.run(`shoot({%s})`, aloft)
	p.check(`2 * colorAt(840, 848)[2] < colorAt(840, 1008)[2] && !isRed(colorAt(845, 845))`)
	p.run(`shoot({x: 1300, %s})`, aloft)
	p.check(`isRed(colorAt(1305, 845))`)

	t.Log("The outer ring has gone, and the next one is red.")
	p.run(`shoot({x: 1000})`)
	p.run(`globalThis.outer = colorAt(1160, 920)`)
	p.check(`!isRed(colorAt(1080, 920))`)
	p.run(`shoot({x: 1000}, false)`)
	p.check(`isRed(colorAt(1080, 920)) && !isRed(colorAt(1000, 920))`)
	p.check(`colorAt(1160, 920).join() !== outer.join()`)
}
