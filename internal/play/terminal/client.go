package terminal

import (
	"cmp"
	"crypto/rand"
	"image"
	"sync"
	"sync/atomic"
	"time"

	"tronio/internal/net/dial"
	"tronio/internal/play/predict"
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
	failed   chan struct{} // It is closed once failure is set.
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
	draft         *string // This is the line of chat that is being typed, or nil.
	helpPage      int     // The pages of help count from 1, and 0 is none.
	quitting      bool
	pinged        time.Time
	outbox        []wire.Request // These are sent when look returns.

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

// look calls do with nothing arriving meanwhile, and then sends what it asked to.
func (c *client) look(do func(*scene)) {
	game := c.game.Load()
	if game == nil {
		c.lookAt(predict.New(nil), datagram.Status{}, 0, do)
		return
	}
	game.View(func(world *predict.Predictor, path datagram.Status, now float64) { c.lookAt(world, path, now, do) })
	for _, request := range c.outbox {
		_ = game.Send(request) // A broken socket ends Run, which reports it.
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
