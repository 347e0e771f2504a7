package terminal

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/systems"
	"tronio/transport"
)

// roomy is an arena in which the seed leaves the first rider seconds from any border.
var roomy = transport.Config{ArenaSize: 4000}

func (p *player) faces(heading ecs.Heading) {
	p.t.Helper()
	p.until("a new heading", func(shot picture) bool { return shot.alive && shot.heading == heading })
}

func TestKeysAndMouseSteerARiderThatStaysInTheMiddle(t *testing.T) {
	t.Parallel()
	p := play(t, Options{URL: serve(t, roomy).socket(), Name: "Ada", UDP: true})
	p.sees("classic", "1 Ada", "RTT", "UDP")

	p.presses(tcell.KeyUp)
	p.until("a trail below the rider", func(shot picture) bool {
		return shot.heading == up && shot.below(0) == white && shot.below(4) == shot.color && shot.below(-4) != shot.color
	})
	p.types("x")
	p.faces(up + eighth)
	p.types("D")
	p.faces(right)
	p.InjectMouse(40+11, 17, tcell.ButtonNone, tcell.ModNone) // 11 across, and 11.5 down
	p.until("a turn to the pointer", func(shot picture) bool { return shot.alive && shot.heading.Gap(right+eighth) < 400 })
}

func TestOwnTurnIsDrawnBeforeTheServerHasIt(t *testing.T) {
	t.Parallel()
	p := play(t, Options{URL: serve(t, roomy).socket()})
	before := p.sees("RTT", "WebSocket", "score").heading
	drawn := make(chan ecs.Heading, 1)
	p.errands <- func() {
		p.client.look(func(s *scene) { p.client.key(s, tcell.NewEventKey(tcell.KeyRune, 'x', tcell.ModNone)) })
		p.client.look(func(s *scene) {
			own := poseOf(s.world.Poses(s.tick+1), s.id)
			drawn <- ecs.HeadingOf(float64(own.Angle))
		})
	}
	if turned := (<-drawn).Gap(before); turned < maxTurn-1 {
		t.Errorf("a tick after the key, the rider is drawn turned by %d", turned)
	}
}

func TestCrashIsExplainedAndSpaceRidesAgain(t *testing.T) {
	t.Parallel()
	p := play(t, Options{URL: serve(t, transport.Config{ArenaSize: 500}).socket()})
	if shot := p.sees("You hit the border. Score", "Space ride again"); shot.count(danger) < 20 || shot.count(void) == 0 {
		t.Errorf("no border is drawn:\n%s", shot.text)
	}
	p.types(" ")
	p.until("a new life", func(shot picture) bool { return shot.alive && !strings.Contains(shot.text, "ride again") })
}

func TestLobbyLeadsThroughARoundToTheResult(t *testing.T) {
	t.Parallel()
	created := make(chan *transport.Room, 1)
	address := serve(t, transport.Config{Hooks: transport.Hooks{RoomCreated: func(r *transport.Room) { created <- r }}}).room(`{}`)
	room := <-created
	host := play(t, Options{URL: address, Name: "Ada", UDP: true})
	host.sees("Room "+room.Code(), "you host", "G start", "needs two riders", "Jump  Dash  Hammer")
	host.types("+")
	host.sees("2 of 8 seats", "bot")
	host.types("-")
	host.sees("1 of 8 seats")
	guest := play(t, Options{URL: address, Name: "Bo"})
	guest.sees("Ada", "Bo", "Enter ready")
	guest.types("g")
	guest.sees("Only the host")
	guest.types("tquit?!\b\r")
	host.sees("Bo: quit? ")
	guest.presses(tcell.KeyEnter)
	host.sees("READY", "Starting in")

	host.types("g")
	guest.sees("Round 1 starts in", "you", "First to 3")
	host.until("the round", func(shot picture) bool { return shot.alive && !strings.Contains(shot.text, "starts in") })
	host.until("a jump and a dash", func(shot picture) bool {
		host.types(" e") // again and again, as the drawn round starts before the server's
		return shot.powers.Tick("jumpReady") > 0 && shot.powers.Tick("dashReady") > 0
	})
	guest.presses(tcell.KeyEscape)
	host.sees("You win round 1!")
	room.EndMatch() // rather than sit out the pause
	host.sees("You win the match!", "[Result]", "Enter ready")
}

func TestSnakeShowsFruitAndDashesWhileAButtonIsHeld(t *testing.T) {
	t.Parallel()
	p := play(t, Options{URL: serve(t, transport.Config{Mode: "snake", ArenaSize: 4000}).socket()})
	fruit := parseColor(systems.Snake.FullCatalog().Item("fruit").Color)
	if shot := p.sees("snake", "length", "dash [E]"); shot.count(shade(fruit, 0), shade(fruit, 1), shade(fruit, 2)) < 10 {
		t.Errorf("too little fruit:\n%s", shot.text)
	}
	p.InjectMouse(40, 11, tcell.ButtonPrimary, tcell.ModNone)
	first := p.until("a dash", func(shot picture) bool { return shot.powers.Tick("dashUntil") > 0 }).powers.Tick("dashUntil")
	p.until("another", func(shot picture) bool { return shot.powers.Tick("dashUntil") > first })
}

func TestSpectatorOfALargeArenaSeesItsLeadersAndMovesBetweenThem(t *testing.T) {
	t.Parallel()
	p := play(t, Options{URL: serve(t, transport.Config{Mode: "snake", ArenaSize: 16000, Bots: 3}).socket(), Spectate: true})
	first := p.sees("Length, of 3", "Watching").watched
	p.presses(tcell.KeyTab)
	p.until("another rider, far away", func(shot picture) bool {
		return strings.Contains(shot.text, "Watching "+shot.watched) && shot.inView[shot.watched] && !shot.inView[first] && shot.below(0) == white
	})
}

func TestResizeKeepsTheRiderInTheMiddleAndTheStatusAtTheBottom(t *testing.T) {
	t.Parallel()
	p := play(t, Options{URL: serve(t, roomy).socket()})
	p.sees("score")
	for _, size := range [][2]int{{1, 1}, {3, 2}, {140, 45}, {40, 12}} {
		p.errands <- func() {
			p.SetSize(size[0], size[1])
			p.PostEvent(tcell.NewEventResize(size[0], size[1]))
		}
		p.until("the new size", func(shot picture) bool {
			rows := strings.Split(shot.text, "\n")
			return shot.columns == size[0] && (size[0] < 40 || shot.below(0) == white && strings.HasSuffix(rows[size[1]-1], "WebSocket "))
		})
	}
}
