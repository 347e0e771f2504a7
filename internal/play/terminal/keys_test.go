package terminal

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/systems"
)

// desk is a client with no screen and no server. Its test says what arrives.
type desk struct {
	*client
	t     *testing.T
	world *predict.Predictor
}

// newDesk returns a client whose rider heads right.
func newDesk(t *testing.T, mode *systems.Mode) *desk {
	t.Helper()
	d := &desk{client: newClient(Options{}), t: t, world: predict.New(json.Unmarshal)}
	d.canvas.resize(120, 41)
	me := wire.Full{Brief: wire.Brief{ID: "me", X: 100, Y: 200, State: wire.Alive}}
	start := []wire.Message{&wire.Login{Player: me}, &wire.Settings{Rules: rulesOf(t, mode)}, &wire.Spawn{Player: me}}
	if err := d.world.Take(start, nil, 0); err != nil {
		t.Fatal(err)
	}
	d.note(start)
	return d
}

func (d *desk) note(messages []wire.Message) {
	for _, message := range messages {
		d.news.take(message, time.Time{})
	}
}

// hear takes a server's message, and draws a frame.
func (d *desk) hear(frame string) {
	d.t.Helper()
	messages, err := d.world.Read([]byte(frame), false, 0)
	if err != nil {
		d.t.Fatal(err)
	}
	d.note(messages)
	d.do(func(s *scene) { d.steering.drawn(poseOf(s.world.Poses(s.tick), "me")) })
}

// do acts at the moment of the first crash or effect, if there has been one, and with no aim waiting its turn.
func (d *desk) do(act func(*scene)) {
	d.steering.sent = time.Time{}
	d.lookAt(d.world, datagram.Status{}, 0, func(s *scene) {
		if len(s.bursts) > 0 {
			s.now = s.bursts[0].at
		}
		act(s)
	})
}

func (d *desk) press(key tcell.Key, letter rune) {
	d.do(func(s *scene) { d.key(s, tcell.NewEventKey(key, letter, tcell.ModNone)) })
}

func (d *desk) aims() (aims []ecs.Heading) {
	for _, request := range d.outbox {
		if request.Kind == wire.KindSteer {
			aims = append(aims, request.Steering.Aim)
		}
	}
	return aims
}

// simulate starts a mode in an arena for some riders.
func simulate(t testing.TB, mode *systems.Mode, riders int) *systems.Simulation {
	t.Helper()
	world, err := ecs.NewWorld(mode.Settings(riders), 1)
	if err != nil {
		t.Fatal(err)
	}
	sim, err := mode.Start(world)
	if err != nil {
		t.Fatal(err)
	}
	return sim
}

func rulesOf(t testing.TB, mode *systems.Mode) wire.Rules { return wire.RulesOf(simulate(t, mode, 2)) }

const slidesDown = `{"type":"gameUpdate","tick":2,"players":[{"id":"me","state":"alive","x":100,"y":205,"angle":1.5707964,"powers":{"slideUntil":32}}]}`

func TestKeysSteerAfterAnAnchorHasTurnedTheRider(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		heard  bool // Whether the news of the slide comes before the key.
		letter rune
		want   ecs.Heading
	}{
		"the same direction":                  {true, 'd', right},
		"the same direction, before the news": {false, 'd', right},
		"a turn from where it faces":          {true, 'x', down + eighth},
	} {
		d := newDesk(t, systems.Party)
		d.press(tcell.KeyRune, 'd')
		if test.heard {
			d.hear(slidesDown)
		}
		d.press(tcell.KeyRune, test.letter)
		if got, want := d.aims(), []ecs.Heading{right, test.want}; !slices.Equal(got, want) {
			t.Errorf("%s: it sent %v, want %v", name, got, want)
		}
	}
}

func TestPressMeantForASnakeNeitherQuitsNorRidesAgain(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Snake)
	d.hear(`{"type":"gamePlayerDead","player":{"id":"me","state":"dead"}}`)
	d.hear(`{"type":"gameUpdate","tick":2,"players":[{"id":"me","state":"dead"}]}`)
	d.press(tcell.KeyRune, 'q')
	d.do(func(s *scene) { d.mouse(s, tcell.NewEventMouse(1, 1, tcell.ButtonPrimary, tcell.ModNone)) })
	if d.quitting || len(d.outbox) > 0 {
		t.Errorf("quitting is %t, and it sent %+v", d.quitting, d.outbox)
	}

	d.press(tcell.KeyEnter, 0)
	if len(d.outbox) != 1 || d.outbox[0].Kind != wire.KindRespawn {
		t.Errorf("Enter sent %+v", d.outbox)
	}
}

func TestChatLineWaitsForAConnection(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	d.draft = new("hello")
	for _, online := range []bool{false, true} {
		d.news.online = online
		d.press(tcell.KeyEnter, 0)
	}
	if len(d.outbox) != 1 || d.outbox[0].Text != "hello" {
		t.Errorf("it sent %+v", d.outbox)
	}
}
