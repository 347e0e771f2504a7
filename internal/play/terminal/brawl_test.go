package terminal

import (
	"math"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/systems"
	"tronio/transport"
)

// brawl starts a round of Knockout between two terminals. Its options are the JSON of further settings.
func brawl(t *testing.T, options string) (ada, bo *player) {
	address := serve(t, transport.Config{}).room(`{"mode":"knockout","countdown":30` + options + `}`)
	ada = play(t, Options{URL: address, Name: "Ada"})
	ada.sees("you host")
	bo = play(t, Options{URL: address, Name: "Bo"})
	ada.sees("2 of 8 seats")
	ada.types("g")
	for _, p := range []*player{ada, bo} {
		p.until("the round", func(shot picture) bool { return shot.alive && shot.phase == "round" })
	}
	return ada, bo
}

func (f facts) power(name string) float64 { return f.powers.Get(name).Number }

func (f facts) isMoving() bool {
	return f.power(systems.VelocityXPower) != 0 || f.power(systems.VelocityYPower) != 0
}

// staysStill waits until the server has had the own figure in one place for a quarter of a second.
func (p *player) staysStill() picture {
	p.t.Helper()
	return p.until("a figure that stands", newStandingTest())
}

// newStandingTest returns a test of successive frames, which passes once the figure has stood for a quarter of a second.
func newStandingTest() func(picture) bool {
	var since picture
	return func(shot picture) bool {
		if shot.at != since.at || shot.isMoving() {
			since = shot
		}
		return shot.tick >= since.tick+ecs.TickRate/4
	}
}

func TestFigureRunsStopsJumpsAndFalls(t *testing.T) {
	t.Parallel()
	// At a walk, a test that is slow to see a frame still stops the figure long before the edge.
	ada, bo := brawl(t, `,"runSpeed":2`)
	start := ada.staysStill()
	key := "d"
	if start.at.X > 800 {
		key = "a"
	}
	ada.types(key)
	ada.until("a run", func(shot picture) bool { return shot.at.Distance(start.at) > 20 })
	ada.types("x")
	if stopped := ada.staysStill(); stopped.at.Y != start.at.Y || math.Abs(float64(stopped.at.X)-800) > 340 {
		t.Errorf("it ran from %v, and stands at %v", start.at, stopped.at)
	}

	ada.types(" ")
	ada.until("a jump", func(shot picture) bool { return shot.power(systems.HeightPower) > 0 })
	ada.until("a landing", func(shot picture) bool { return shot.power(systems.HeightPower) == 0 })

	// Bo starts facing the middle, so the nearest edge is behind.
	outward := bo.staysStill().heading + 4*eighth
	key = string("63214789"[(outward+eighth/2)/eighth])
	bo.types(key)
	bo.until("a run", picture.isMoving)
	if edge := bo.staysStill(); !edge.alive || edge.at.Distance(ecs.Point{X: 800, Y: 800}) < 350 {
		t.Fatalf("the run to the edge ended with %+v", edge.facts)
	}
	bo.types("e")
	ada.sees("Bo fell")
}

func TestHeavyAttackRaisesARivalsMeterAndKnocksItOut(t *testing.T) {
	t.Parallel()
	ada, bo := brawl(t, `,"runSpeed":4,"smashSpeed":40,"firstFall":36000`)
	ada.walkUpTo(bo.staysStill().at)
	ada.types("k")
	bo.until("its meter", func(shot picture) bool {
		rows := strings.Split(shot.text, "\n")
		return strings.Contains(rows[shot.rows-1], "24%")
	})
	bo.until("its fall", func(shot picture) bool { return !shot.alive })
	ada.sees("Bo was knocked out by Ada")
}

// walkUpTo runs by the mouse until the figure stands near a point and faces it. On a busy machine
// the figure overshoots, and comes back.
func (p *player) walkUpTo(to ecs.Point) {
	p.t.Helper()
	stands := newStandingTest()
	p.until("a rival in reach", func(shot picture) bool {
		offset := ecs.Point{}.Ahead(ecs.HeadingOf(math.Atan2(float64(to.Y-shot.at.Y), float64(to.X-shot.at.X))), 20)
		column := 40 + int(math.Round(float64(offset.X)))
		row := 11 + int(math.Round(float64(offset.Y)/2))
		isNear := shot.at.Distance(to) < 80
		held := tcell.ButtonMiddle
		if isNear {
			held = tcell.ButtonNone
		}
		p.InjectMouse(column, row, held, tcell.ModNone)
		return stands(shot) && isNear
	})
}

func TestFloorFlashesAndFallsFromUnderThoseWhoStand(t *testing.T) {
	t.Parallel()
	ada, _ := brawl(t, `,"firstFall":30,"fallEvery":10,"fallWarning":90`)
	ada.sees("!!!!")
	ada.sees("Bo fell")
}
