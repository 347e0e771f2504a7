package terminal

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/knockout"
)

// In Knockout the platform spans 400 to 1200 each way, and its outer ring is 80 wide.

// newFootDesk returns a client in a round of Knockout, at 80 × 24, whose figure stands in the middle and faces right.
func newFootDesk(t *testing.T) *desk {
	d := newDesk(t, knockout.Mode)
	d.canvas.resize(80, 24)
	d.canvas.blocks = true
	d.hear(`{"type":"room","mode":"knockout","phase":"round","rounds":3,"members":[{"id":"me"}]}`)
	d.layTiles()
	d.stand(100, 800, "")
	return d
}

// stand puts the own figure somewhere on the line y = 800, with some powers, and draws it.
func (d *desk) stand(tick int64, x float32, powers string) {
	d.t.Helper()
	d.hear(fmt.Sprintf(`{"type":"gameUpdate","tick":%d,"players":[
		{"id":"me","state":"alive","x":%g,"y":800,"openX":%[2]g,"openY":800,"gap":true,"powers":{%s}}]}`, tick, x, powers))
	d.draw()
}

// steered returns the latest steering that was sent.
func (d *desk) steered() (latest ecs.Steering) {
	for _, request := range d.outbox {
		if request.Kind == wire.KindSteer {
			latest = request.Steering
		}
	}
	return latest
}

func (d *desk) wantSteering(when string, aim ecs.Heading, throttle uint8) {
	d.t.Helper()
	if got, want := d.steered(), (ecs.Steering{Aim: aim, Throttle: throttle}); got != want {
		d.t.Errorf("%s, the steering is %+v, not %+v", when, got, want)
	}
}

func TestTapRunsUntilSomethingStopsIt(t *testing.T) {
	t.Parallel()
	for letter, facing := range map[rune]ecs.Heading{'x': down, '5': down, 'w': up, 'j': down, 'K': down, 't': down, '?': down} {
		d := newFootDesk(t)
		d.press(tcell.KeyRune, 's')
		d.do(func(s *scene) { s.now = s.now.Add(time.Minute) })
		d.wantSteering("long after a tap", down, ecs.FullThrottle)
		d.press(tcell.KeyRune, letter)
		d.wantSteering("after "+string(letter), facing, 0)
	}
}

func TestHeldKeysRunUntilTheyStopRepeating(t *testing.T) {
	t.Parallel()
	for _, jumps := range []bool{false, true} {
		d := newFootDesk(t)
		began := time.Now()
		at := func(ms int, act func(*scene)) {
			d.do(func(s *scene) {
				s.now = began.Add(time.Duration(ms) * time.Millisecond)
				act(s)
			})
		}
		at(0, func(s *scene) { d.steering.pressOnFoot(up, s.now) })
		for _, ms := range []int{20, 520, 553, 586} {
			at(ms, func(s *scene) { d.steering.pressOnFoot(right, s.now) })
		}
		d.wantSteering("while two keys are held", up+eighth, ecs.FullThrottle)

		throttle := uint8(0)
		if jumps { // The terminal then repeats the direction no more, though it is still held.
			at(600, func(s *scene) { d.command(s, ' ') })
			throttle = ecs.FullThrottle
		}
		at(900, func(*scene) {})
		d.wantSteering(fmt.Sprintf("after the last repeat, with a jump %t", jumps), up+eighth, throttle)
	}
}

func TestRunWaitsAtAnEdgeForAJump(t *testing.T) {
	t.Parallel()
	d := newFootDesk(t)
	d.stand(101, 1180, "")
	d.press(tcell.KeyRune, 'd')
	d.wantSteering("at the edge", right, 0)
	d.stand(102, 1180, `"height":200,"velocityUp":200`)
	d.wantSteering("in the air", right, ecs.FullThrottle)

	d.stand(110, 1260, `"height":900`)
	d.press(tcell.KeyRune, 'a')
	d.press(tcell.KeyRune, 't')
	d.wantSteering("on the way back over the void, with the chat open", left, ecs.FullThrottle)
	d.stand(120, 1150, `"height":500`)
	d.wantSteering("over the floor, with the chat open", left, 0)
}

func TestMouseFacesRunsAndAttacks(t *testing.T) {
	t.Parallel()
	d := newFootDesk(t)
	point := func(row int, held tcell.ButtonMask) {
		d.do(func(s *scene) { d.mouse(s, tcell.NewEventMouse(40, row, held, tcell.ModNone)) })
	}
	point(0, 0)
	d.wantSteering("with no button", up, 0)
	point(20, tcell.ButtonMiddle)
	d.wantSteering("with the middle button", down, ecs.FullThrottle)
	point(20, 0)
	d.wantSteering("with that let go", down, 0)

	d.press(tcell.KeyRune, 'd')
	point(0, 0)
	d.wantSteering("after a nudge in a run", right, ecs.FullThrottle)
	point(0, tcell.ButtonSecondary)
	d.wantSteering("after a click", up, 0)
	if last := d.outbox[len(d.outbox)-1]; last.Action != ecs.Heavy {
		t.Errorf("the right button ended with %+v", last)
	}
}

func TestRunDoesNotOutliveItsConnection(t *testing.T) {
	t.Parallel()
	d := newFootDesk(t)
	d.press(tcell.KeyRune, 's')
	d.news.logins++
	d.draw()
	d.wantSteering("after another login", down, 0)
}

// textureAt returns the glyph that the terminal is given for a point of the floor.
func (d *desk) textureAt(x, y float32) string {
	l, _ := d.draw()
	return l.halves(l.under(l.cellOf(ecs.Point{X: x, Y: y}))).glyph
}

func TestTilesFlashAndFallOnTimeAndCanBeReadWithoutColour(t *testing.T) {
	t.Parallel()
	d := newFootDesk(t)
	tiles := d.news.catalog.Item("platform").Tiles
	falls := tiles.Falls[0]
	for _, step := range []struct {
		tick int64
		want string
	}{{falls - tiles.Warning - 1, "."}, {falls - tiles.Warning, "!"}, {falls - 1, "!"}, {falls, " "}} {
		d.stand(step.tick, 1000, "")
		got := []string{d.textureAt(1080, 840), d.textureAt(1160, 840), d.textureAt(1240, 840)}
		if want := []string{".", step.want, " "}; !slices.Equal(got, want) {
			t.Errorf("on tick %d the second ring, the first and the void are %q, not %q", step.tick, got, want)
		}
	}

	// The map has a pixel for each tile. The figure's dot covers one, and the first ring has gone.
	d.stand(falls+crumbleTicks, 1000, "")
	firm := parseColor(d.news.catalog.Item("platform").Color).toward(abyss, tileFade)
	if got, want := (lens{canvas: &d.minimap}).painted(firm), 8*8+4*4-1; got != want {
		t.Errorf("the minimap has %d tiles, not %d", got, want)
	}

	d.hear(fmt.Sprintf(`{"type":"room","tick":%d,"phase":"roundOver"}`, falls+crumbleTicks))
	d.hear(fmt.Sprintf(`{"type":"room","tick":%d,"phase":"roundOver"}`, tiles.Falls[1]))
	d.stand(tiles.Falls[1], 1000, "")
	if got := d.textureAt(1080, 760); got != "." {
		t.Errorf("after the round the second ring is %q", got)
	}
}

func TestFigureShowsWhatItIsDoing(t *testing.T) {
	t.Parallel()
	d := newFootDesk(t)
	d.stand(101, 800, `"meter":36,"holds":"hammer","holdsUntil":400`)
	d.reads("→", "you 36%", "36%   jump [Space]  dash [E]  light [J]  heavy [K]  hammer 5s")
	d.stand(102, 800, `"stunUntil":130`)
	d.reads("*")
	d.stand(103, 1300, `"height":-4000`)
	d.reads("you falling")

	d.stand(104, 1300, `"height":3000`)
	l, _ := d.draw()
	_, shadowRow := l.cellOf(ecs.Point{X: 1300, Y: 800})
	bodyRow := slices.IndexFunc(l.text, func(c cell) bool { return c.glyph == "→" }) / l.columns
	if bodyRow > shadowRow-2 || l.painted(danger) == 0 {
		t.Errorf("over the void the body is on row %d, and its shadow on row %d has %d red pixels", bodyRow, shadowRow, l.painted(danger))
	}
}

func TestEveryStrikeWindsUpAndThenFillsItsReach(t *testing.T) {
	t.Parallel()
	for _, rule := range rulesOf(t, knockout.Mode).Catalog.Rules {
		if rule.Move == nil || rule.Move.Strike == nil {
			continue
		}
		d := newFootDesk(t)
		move := rule.Move
		paint := parseColor(rule.Color)
		fan := paint.toward(floor, fanFade)
		var pixels []int
		for _, elapsed := range []float64{move.Strike.WindUp - 1, move.Strike.WindUp, move.Strike.WindUp + move.Strike.Active} {
			d.stand(200+int64(elapsed), 800, fmt.Sprintf(`%q:%g`, move.Until, 200+move.Ticks))
			l, _ := d.draw()
			pixels = append(pixels, l.painted(paint)+l.painted(fan))
			if behind := l.at(750, 800); behind == paint || behind == fan {
				t.Errorf("%s is drawn behind the figure", rule.Name)
			}
		}
		if pixels[0] == 0 || pixels[1] < 3*pixels[0] || pixels[2] != 0 {
			t.Errorf("the wind-up, strike and recovery of %s have %v pixels", rule.Name, pixels)
		}
	}
}

func TestFallsAndKnockOutsAreWorded(t *testing.T) {
	t.Parallel()
	d := newFootDesk(t)
	d.hear(`{"type":"gamePlayerSpawn","tick":100,"player":{"id":"bo","name":"Bo","state":"alive"}}`)
	d.hear(`{"type":"gamePlayerDead","player":{"id":"cy","name":"Cy"}}`)
	d.hear(`{"type":"gamePlayerDead","player":{"id":"di","name":"Di"},"killerId":"bo"}`)
	d.hear(`{"type":"gamePlayerDead","player":{"id":"me","state":"dead"},"killerId":"bo"}`)
	d.hear(`{"type":"gameUpdate","tick":101,"players":[{"id":"me","state":"dead"},{"id":"bo","name":"Bo","state":"alive"}]}`)
	d.reads("Cy fell", "Di was knocked out by Bo", "You were knocked out by Bo")
}

func TestKeysOnFootFitTheUsualWindow(t *testing.T) {
	t.Parallel()
	d := newFootDesk(t)
	d.press(tcell.KeyRune, '?')
	d.reads("X, the opposite key", "K, R, right button   heavy attack", "? next page")
}

func TestHostIsOfferedNoMoreSeatsThanTheModeHas(t *testing.T) {
	t.Parallel()
	d := newDesk(t, knockout.Mode)
	d.news.modes = wire.DescribeModes(systems.Modes{knockout.Mode})
	d.hear(`{"type":"room","mode":"knockout","phase":"lobby","maxPlayers":2,"hostId":"me","members":[{"id":"me"}]}`)
	d.do(func(s *scene) {
		all := fields(s)
		seats := all[slices.IndexFunc(all, func(f field) bool { return strings.HasPrefix(f.label, "Seats") })]
		if got := *seats.stepped(-1).MaxPlayers; got != knockout.Mode.MostRiders {
			t.Errorf("the seats go round to %d", got)
		}
	})
}
