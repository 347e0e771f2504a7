package terminal

import (
	"cmp"
	"crypto/rand"
	"image"
	"sync"
	"sync/atomic"
	"time"

	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/play/predict"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

// pingEvery is what the predictor's clock needs.
const pingEvery = 250 * time.Millisecond

// client is one run of the program.
type client struct {
	options Options
	// device tells the server that the logins of this run are one person's.
	device string
	// patience is how long it tries to get a lost connection back.
	patience time.Duration

	// passwords takes what the player types at the prompt to the connection's goroutine.
	passwords chan string

	failOnce sync.Once
	failed   chan struct{} // closed once failure is set
	failure  error

	// game is the latest connection, or nil before the first. One that has ended stays,
	// so that its last picture does.
	game atomic.Pointer[dial.Game]
	// mu guards news. It is taken after the game's lock, so the game is never called with it held.
	mu   sync.Mutex
	news news

	// The rest belongs to the screen's goroutine.
	canvas        canvas
	camera        camera
	steering      steering
	pointer       pointer
	typedPassword string
	draft         *string // the chat line, while one is being typed
	helpPage      int     // The pages of help count from 1, and 0 is none.
	quitting      bool
	pinged        time.Time
	outbox        []wire.Request // sent when look returns

	minimap   canvas
	mapPlace  image.Rectangle // These are the cells that the minimap has in this frame.
	mapHidden bool

	invitationOffered bool

	form        optionsForm
	askedToStop bool   // The host is being asked whether to end the game.
	candidate   string // This is the ID of the player whom the question of a removal is about.
	sheetTurns  int    // It counts the lobby's sheets on from the first, until the next game starts.
}

func newClient(options Options) *client {
	return &client{
		options:   options,
		device:    cmp.Or(options.Device, rand.Text()),
		patience:  defaultPatience,
		failed:    make(chan struct{}),
		passwords: make(chan string, 1),
	}
}

// scene is all that is known at one moment. It is valid only inside look.
type scene struct {
	*news
	world *predict.Predictor
	path  datagram.Status
	now   time.Time
	// tick is the one to draw: ahead of the server for a living rider that is online, else the latest update's.
	tick float64
	// me is the own rider, living or dead, or nil if none is in view.
	me        *replica.Rider
	spectator bool
}

// look calls do with nothing arriving meanwhile, and then sends what it asked to.
func (c *client) look(do func(*scene)) {
	game := c.game.Load()
	if game == nil {
		c.lookAt(predict.New(nil), datagram.Status{}, 0, do)
		return
	}
	game.View(func(world *predict.Predictor, path datagram.Status, now float64) { c.lookAt(world, path, now, do) })
	for _, request := range c.outbox {
		_ = game.Send(request) // a broken socket ends Run, which reports it
	}
	c.outbox = c.outbox[:0]
}

// lookAt is look for a world that is held still. now is its clock, in milliseconds.
func (c *client) lookAt(world *predict.Predictor, path datagram.Status, now float64, do func(*scene)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := scene{
		news: &c.news, world: world, path: path, now: time.Now(),
		tick: float64(world.Tick), me: world.Rider(world.Me), spectator: c.options.Spectate,
	}
	if ahead, known := world.Ahead(now); known && s.steers() && s.online {
		s.tick = max(s.tick, ahead)
	}
	c.steering.keepUp(s.news)
	do(&s)
	c.steer(&s)
}

// send drops a request while there is no seat to make it from.
func (c *client) send(s *scene, request wire.Request) {
	if s.online {
		c.outbox = append(c.outbox, request)
	}
}

// frame does what is due, and paints the canvas.
func (c *client) frame(s *scene) {
	if s.online && s.now.Sub(c.pinged) >= pingEvery {
		c.pinged = s.now
		c.send(s, wire.Request{Kind: wire.KindPing})
	}
	if !s.betweenMatches() {
		c.sheetTurns = 0
	}
	c.form.open = c.form.open && s.canSetOptions()
	c.askedToStop = c.askedToStop && s.canStop()
	c.offerInvitation(s)
	c.pointer.wanted = s.online && !s.betweenMatches()

	poses := s.world.Poses(s.tick)
	own := poseOf(poses, s.world.Me)
	c.steering.drawn(own)
	c.noteFooting(s, own)
	c.repeatClick(s)
	c.follow(s, poses)
	c.canvas.clear()
	c.mapPlace = image.Rectangle{}
	if s.world.Rules.ArenaSize > 0 && s.phase() != wire.PhaseLobby {
		c.drawArena(s, poses)
		c.drawLeaderboard(s)
	}
	c.drawFeed(s)
	c.drawPanel(s, poses)
	c.drawAnnouncement(s)
	c.drawStatus(s, poses)
}

func (s *scene) riding() bool { return s.me != nil && s.me.Alive() }

// haunting reports whether the own rider is a ghost.
func (s *scene) haunting() bool { return s.me != nil && s.me.Ghost() }

// steers reports whether the player has a rider or a ghost to steer.
func (s *scene) steers() bool { return s.riding() || s.haunting() && s.phase() == wire.PhaseRound }

// ghostIsDue reports whether the own rider is out of a round in which it will go on as a ghost.
func (s *scene) ghostIsDue() bool {
	return s.crash != nil && s.me != nil && !s.steers() && s.phase() == wire.PhaseRound && s.ghostRule() != nil
}

// phase is the room's. A drop-in arena is always in a round.
func (s *scene) phase() string {
	if s.room == nil {
		return wire.PhaseRound
	}
	return s.room.Phase
}

// betweenMatches reports whether people can ready up.
func (s *scene) betweenMatches() bool {
	return s.phase() == wire.PhaseLobby || s.phase() == wire.PhaseMatchOver
}

// canRespawn reports whether the player is out of a game that has no rounds.
func (s *scene) canRespawn() bool {
	return !s.spectator && !s.riding() && !s.catalog.Rounds && s.phase() == wire.PhaseRound
}

// comingBack reports whether the own rider is out of a round, and will return to it by itself.
func (s *scene) comingBack() bool {
	return s.catalog.Comeback && s.me != nil && !s.riding() && s.phase() == wire.PhaseRound
}

func (s *scene) hosting() bool { return s.room != nil && s.room.HostID == s.world.Me }

// secondsUntil is negative for a tick that has passed.
func (s *scene) secondsUntil(tick int64) float64 { return (float64(tick) - s.tick) / ecs.TickRate }

func poseOf(poses []predict.Pose, id string) *predict.Pose {
	for i := range poses {
		if poses[i].ID == id {
			return &poses[i]
		}
	}
	return nil
}
