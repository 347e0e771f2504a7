package terminal

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

// gallery is party with every rule, and an item of every shape.
var gallery = (&systems.Mode{
	Name:  "gallery",
	Arena: systems.Party.Arena,
	Rules: append(slices.Clone(systems.Party.Rules), &systems.Rule{
		Name: "shapes",
		Look: systems.Look{Help: "Things to look at."},
		Items: []*systems.Item{
			{Name: "key", Look: systems.Look{Color: "#aa0001"}, Shape: systems.Token},
			{Name: "pond", Look: systems.Look{Color: "#00aaff"}, Shape: systems.Disc},
			{Name: "hoop", Look: systems.Look{Color: "#aa0003"}, Shape: systems.Ring},
			{Name: "yard", Look: systems.Look{Color: "#aaaa04"}, Shape: systems.Box},
			{Name: "beam", Look: systems.Look{Color: "#aa0005"}, Shape: systems.Line},
			{Name: "sign", Look: systems.Look{Label: "Way out", Color: "#aa0006"}, Shape: systems.Caption},
		},
	}),
}).WithEveryRule()

// update has the own rider at 500, 500 on tick 100, with some more fields of its own and of the message's.
func (d *desk) update(rider, message string) {
	d.t.Helper()
	d.hear(fmt.Sprintf(`{"type":"gameUpdate","tick":100,"players":[{"id":"me","state":"alive","x":500,"y":500,"openX":500,"openY":500%s}]%s}`, rider, message))
}

// layTiles gives a mode that has a floor of tiles that floor, in the middle of the arena.
func (d *desk) layTiles() {
	d.t.Helper()
	for _, item := range d.news.catalog.Items {
		if item.Tiles != nil {
			d.hear(fmt.Sprintf(`{"type":"gameItems","items":[{"id":1,"kind":%q,"x":%g,"y":%[2]g}]}`, item.Name, d.world.Rules.ArenaSize/2))
		}
	}
}

// draw paints a frame, and returns its lens and its text.
func (d *desk) draw() (lens, string) {
	d.do(d.frame)
	var text strings.Builder
	for i, cell := range d.canvas.text {
		if cell.glyph == "" {
			cell.glyph = " "
		}
		text.WriteString(cell.glyph)
		if (i+1)%d.canvas.columns == 0 {
			text.WriteByte('\n')
		}
	}
	var l lens
	d.do(func(s *scene) { l = d.arenaLens(s) })
	return l, text.String()
}

func (d *desk) reads(texts ...string) {
	d.t.Helper()
	_, screen := d.draw()
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			d.t.Errorf("%q is not on the screen:\n%s", text, screen)
		}
	}
}

// shows reports whether a frame has a colour in the arena, in a pixel or in text.
func (d *desk) shows(hex string) bool {
	l, _ := d.draw()
	paint := parseColor(hex)
	arena := l.text[:l.columns*(l.rows-1)]
	return l.painted(paint) > 0 || slices.ContainsFunc(arena, func(c cell) bool { return c.ink == paint || c.paper == paint })
}

func TestAllThatAModeDeclaresIsShown(t *testing.T) {
	t.Parallel()
	for _, mode := range append(builtin.Modes(), gallery) {
		t.Run(mode.Name, func(t *testing.T) {
			mode = mode.WithEveryRule()
			catalog := rulesOf(t, mode).Catalog
			checkItemsAndEffects(t, mode, &catalog)
			for _, rule := range catalog.Rules {
				checkRule(t, mode, rule)
			}
			checkHelp(t, mode, &catalog)
		})
	}
}

func checkItemsAndEffects(t *testing.T, mode *systems.Mode, catalog *systems.Catalog) {
	marks := map[string]string{}
	for _, item := range catalog.Items {
		d := newDesk(t, mode)
		d.update("", fmt.Sprintf(`,"items":[{"id":3,"kind":%q,"x":700,"y":600}]`, item.Name))
		if item.Tiles != nil {
			item.Color = fmt.Sprintf("#%06x", parseColor(item.Color).toward(abyss, tileFade))
		}
		if !d.shows(item.Color) {
			t.Errorf("the item %s is not drawn", item.Name)
		}
		if item.Shape != systems.Token {
			continue
		}
		mark := initials(catalog, &item)
		if other, taken := marks[mark]; taken && other != item.Label {
			t.Errorf("%s and %s both have the mark %s", other, item.Label, mark)
		}
		marks[mark] = item.Label
	}
	for _, effect := range catalog.Effects {
		d := newDesk(t, mode)
		d.update("", fmt.Sprintf(`,"effects":[{"kind":%q,"x":550,"y":600,"playerId":"me"}]`, effect.Name))
		if (effect.Ring || effect.Sparks > 0) && !d.shows(effect.Color) {
			t.Errorf("the effect %s is not drawn", effect.Name)
		}
	}
}

func checkRule(t *testing.T, mode *systems.Mode, rule systems.RuleEntry) {
	label := strings.ToLower(rule.Label)
	if rule.Move != nil {
		d := newDesk(t, mode)
		var state string
		if rule.Move.Ghost {
			state = asGhost
		}
		d.update(state, "")
		d.reads(label + " " + keyOf(&d.news.catalog, rule.Move.Button))
		d.update(state+fmt.Sprintf(`,"powers":{%q:200}`, rule.Move.Ready), "")
		d.reads(label + " 2s")
	}
	if rule.Pickup != nil && rule.Pickup.Ticks > 0 {
		d := newDesk(t, mode)
		d.update(fmt.Sprintf(`,"powers":{"holds":%q,"holdsUntil":380}`, rule.Name), "")
		d.layTiles()
		d.reads(label + " 5s " + keyOf(&d.news.catalog, rule.Pickup.Button))
		if !d.shows(rule.Color) {
			t.Errorf("the holder of %s is not marked", rule.Name)
		}
	}
	if rule.Status != nil {
		d := newDesk(t, mode)
		// The predictor ends a status whose cause has gone, so there is a wall to ride beside.
		d.hear(`{"type":"gamePlayerSpawn","tick":100,"player":{"id":"bo","state":"dead","walls":[400,520,600,520]}}`)
		d.hear(fmt.Sprintf(`{"type":"gameUpdate","tick":100,"players":[{"id":"bo","state":"dead"},
			{"id":"me","state":"alive","x":500,"y":500,"openX":500,"openY":500,"powers":{%q:200}}]}`, rule.Status.Power))
		d.reads(strings.ToLower(rule.Status.Label))
		if !d.shows(rule.Color) {
			t.Errorf("the status of %s is not marked", rule.Name)
		}
	}
}

// checkHelp turns the pages on a low screen, where the rules take several.
func checkHelp(t *testing.T, mode *systems.Mode, catalog *systems.Catalog) {
	d := newDesk(t, mode)
	d.canvas.resize(80, 12)
	var words []string
	for d.press(tcell.KeyRune, '?'); d.helpPage > 0; d.press(tcell.KeyRune, '?') {
		_, screen := d.draw()
		page, _, _ := strings.Cut(screen, "? next page")
		page, _, _ = strings.Cut(page, "? close")
		words = append(words, strings.Fields(page)...)
	}
	read := strings.Join(words, " ")
	helps := []string{catalog.Help}
	for _, rule := range catalog.Rules {
		helps = append(helps, rule.Help)
	}
	for _, help := range helps {
		if !strings.Contains(read, help) {
			t.Errorf("the help lacks %q: %s", help, read)
		}
	}
}

func TestFloorAndItemsAreWhereTheServerSays(t *testing.T) {
	t.Parallel()
	d := newDesk(t, gallery)
	d.update("", `,"edge":{"safe":100,"warned":200,"fallsAt":900},"items":[
		{"id":1,"kind":"gun","x":300,"y":500,"untilTick":900},
		{"id":2,"kind":"shot","fromX":300,"fromY":250,"x":700,"y":250,"tick":95,"untilTick":105},
		{"id":3,"kind":"charge","fromX":400,"fromY":400,"x":600,"y":400,"tick":95,"untilTick":105},
		{"id":4,"kind":"pond","fromX":200,"fromY":700,"x":400,"y":700,"fromSize":120,"size":40,"tick":50,"untilTick":150},
		{"id":5,"kind":"yard","x":660,"y":660,"size":60},
		{"id":6,"kind":"beam","fromX":400,"fromY":580,"x":600,"y":580,"tick":95,"untilTick":105}]`)
	l, _ := d.draw()
	colorOf := func(kind string) color { return parseColor(d.news.catalog.Item(kind).Color) }
	for what, spot := range map[string]struct {
		x, y float32
		want color
	}{
		"beyond the border":                    {50, 350, void},
		"the border":                           {100, 350, danger},
		"the ring that falls next, in a flash": {150, 350, warned.toward(danger, 0.2)},
		"the floor":                            {260, 350, floor},
		"half way along a shot":                {500, 250, colorOf("shot")},
		"half way along a throw":               {500, 400, colorOf("charge")},
		"the rim of its reach":                 {710, 400, danger},
		"inside a disc that shrinks":           {355, 700, floor.toward(colorOf("pond"), tintShare)},
		"where that disc was at first":         {405, 700, floor},
		"the corner of a box":                  {705, 705, floor.toward(colorOf("yard"), tintShare)},
		"the far end of a segment":             {590, 585, colorOf("beam")},
	} {
		if got := l.at(spot.x, spot.y); got != spot.want {
			t.Errorf("%s is %06x, not %06x", what, got, spot.want)
		}
	}
	column, row := l.cellOf(ecs.Point{X: 300, Y: 500})
	if got := l.text[row*l.columns+column]; got != (cell{"G", floor, colorOf("gun")}) {
		t.Errorf("the gun is %+v", got)
	}
}

func TestSignpostPointsToAnAreaThatIsOutOfView(t *testing.T) {
	t.Parallel()
	d := newDesk(t, gallery)
	d.update("", `,"items":[{"id":1,"kind":"pond","x":1500,"y":600,"size":100}]`)
	d.reads("Pond > \n")
	d.update("", `,"items":[{"id":1,"kind":"pond","x":700,"y":600,"size":100}]`)
	if _, screen := d.draw(); strings.Contains(screen, "Pond") {
		t.Errorf("it points to what is in view:\n%s", screen)
	}
}

func TestOpenWallIsNotDrawnInAGap(t *testing.T) {
	t.Parallel()
	for gap, want := range map[bool]color{false: white, true: floor} {
		d := newDesk(t, gallery)
		d.hear(fmt.Sprintf(`{"type":"gameUpdate","tick":2,"players":[{"id":"me","state":"alive","x":500,"y":520,"openX":300,"openY":520,"gap":%t}]}`, gap))
		l, _ := d.draw()
		if got := l.at(400, 520); got != want {
			t.Errorf("with gap %t, the wall is %06x", gap, got)
		}
	}
}

func TestPredictedTeleportLeavesNoLineAcrossTheArena(t *testing.T) {
	t.Parallel()
	d := newDesk(t, gallery)
	x := d.world.Rules.ArenaSize - 30
	d.hear(fmt.Sprintf(`{"type":"gameUpdate","tick":2,"players":[{"id":"me","state":"alive","x":%g,"y":520,"openX":%[1]g,"openY":520,
		"powers":{"holds":"portal","holdsUntil":400}}]}`, x))
	d.do(func(s *scene) {
		s.tick += 12
		d.frame(s)
	})
	at := d.camera.centre
	if ahead := d.canvas.lensOn(at).at(at.X+150, at.Y); at.X > 100 || ahead != floor {
		t.Errorf("the rider is at %v, with %06x ahead of it", at, ahead)
	}
}

func TestRoundForPointsShowsTheTargetAndTheComeback(t *testing.T) {
	t.Parallel()
	d := newDesk(t, gallery)
	d.news.catalog.ScoreLabel = "Coins"
	d.news.catalog.Target = 50
	d.news.catalog.Comeback = true
	d.world.Rules.RespawnDelay = 3 * ecs.TickRate
	d.hear(`{"type":"room","mode":"gallery","phase":"round","rounds":4,"members":[{"id":"me","wins":2}]}`)
	d.update(`,"score":17`, "")
	d.reads("coins 17/50", "Coins, to 50")

	d.hear(`{"type":"gamePlayerDead","tick":100,"player":{"id":"me","state":"dead"}}`)
	d.hear(`{"type":"gameUpdate","tick":170,"players":[{"id":"me","state":"dead"}]}`)
	d.reads("You hit the border", "Back in 2")

	d.hear(`{"type":"room","mode":"gallery","phase":"roundOver","rounds":4,"members":[{"id":"me","wins":2}]}`)
	d.reads("First to 4")
}

func TestLobbyAndHelpFollowWhatTheHostHasChosen(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Classic)
	d.news.modes = wire.DescribeModes(systems.Modes{systems.Classic, gallery})
	d.hear(`{"type":"room","mode":"gallery","phase":"lobby","rounds":4,"jump":false,"dash":true,"gaps":true,"dashTicks":45,"members":[{"id":"me"}]}`)
	d.reads("first to 4", "  Dash  Gaps  dashTicks=45  ")

	d.press(tcell.KeyRune, '?')
	if _, screen := d.draw(); !strings.Contains(screen, "middle button") || strings.Contains(screen, "right button") {
		t.Errorf("the keys are not those of dash alone:\n%s", screen)
	}
}
