package transport

import (
	"fmt"
	"log/slog"
	"net/netip"
	"runtime/debug"
	"sync/atomic"
	"time"

	"tronio/ecs"
	"tronio/internal/cluster"
	"tronio/internal/crew"
	"tronio/internal/lobby"
	"tronio/internal/measure/stopwatch"
	"tronio/internal/net/carrier"
	"tronio/internal/net/overload"
	"tronio/internal/room"
	"tronio/internal/wire"
	"tronio/systems"
)

// restInterval is how often a room with nobody connected ages its seats.
const restInterval = 500 * time.Millisecond

// runner is the goroutine that owns one room. Nothing that it does waits for a client.
type runner struct {
	name    string
	kind    room.Kind
	options *options
	log     *slog.Logger
	handle  *Room
	hooks   *hookQueue // It is nil if no hook wants events.

	inbox chan envelope
	wake  chan struct{} // A value here has the inbox read before the next tick.
	done  chan struct{} // It is closed when the room has ended.

	lease       *cluster.Lease
	released    chan struct{} // This is closed once the room has ended, and has been handed on or forgotten.
	checkpoints checkpoints

	// These are for the directory. The devices may include some that have gone.
	listing atomic.Pointer[room.Listing]
	devices atomic.Pointer[cluster.Devices]

	// relayed is set while the room is a relay room. Only the room's goroutine changes it.
	relayed atomic.Bool

	// These belong to the goroutine.
	room                     *room.Room
	pacer                    pacer
	conns                    map[room.ConnID]*conn
	stalled                  map[*conn]struct{}
	datagramPaths            map[room.ConnID]*datagramPath // A path is listed from its first datagram on.
	port                     *carrier.Port                 // It is set with the first of those paths.
	datagrams                carrier.Batch
	encoder, datagramEncoder encoder
	seatHolders              map[string]netip.Prefix // The keys are players' IDs.
	evicted                  bool                    // Another node has taken the room.
	saving                   *room.Saving            // It is set if the room ended in order to move.
	moving                   bool                    // A drain has asked it to end in order to move.
	closedByOperator         *wire.Error             // This is what its clients are told.
	journal                  roomJournal
	devicesChanged           bool
	ticksUnheard             int // This counts up to the next time that it listens for silence.

	monitor                              RoomMonitor
	report                               TickReport // It is filled in until the next tick ends.
	resyncs                              int        // This many have been reported already.
	watch                                *stopwatch.Stopwatch
	running, thinking, encoding, writing stopwatch.Stage

	meter    *overload.Meter
	bots     botTimer
	botShare lobby.BotShare
}

// newRunner returns the runner of a server's nth room, which is new unless it was saved.
func newRunner(name string, n uint64, options *options, config room.Config, saved []byte) *runner {
	// Profiles get passed around, and a code lets anybody into its room.
	label := name
	if config.Code != "" {
		label = fmt.Sprint("room-", n+1)
	}
	r := &runner{
		name:          name,
		kind:          config.Kind,
		options:       options,
		log:           options.Logger.With("room", name, "label", label),
		inbox:         make(chan envelope, inboxSize(config.Settings.MaxPlayers)),
		wake:          make(chan struct{}, 1),
		done:          make(chan struct{}),
		released:      make(chan struct{}),
		botShare:      options.newBotShare(),
		pacer:         newPacer(time.Now(), n),
		conns:         map[room.ConnID]*conn{},
		datagramPaths: map[room.ConnID]*datagramPath{},
		stalled:       map[*conn]struct{}{},
		watch:         stopwatch.New(label),
		meter:         options.governor.Meter(config.Kind == room.DropIn),

		seatHolders:    map[string]netip.Prefix{},
		devicesChanged: true,
	}
	r.running = r.watch.Stage("room")
	r.thinking = r.watch.Stage("bots")
	r.encoding = r.watch.Stage("encode")
	r.writing = r.watch.Stage("write")
	r.watch.LabelStopsAs(r.running)
	r.bots.runner = r
	r.handle = &Room{r}
	r.hooks = newHookQueue(r)
	config.Instrument = func(sim *systems.Simulation) {
		r.watch.Watch(sim, "room")
		sim.World.Crew = &crew.Crew{Labels: r.watch.Labels}
	}
	config.BotTimer = &r.bots
	config.Bots = r.botShare
	config.Observe = r.observe
	if options.journals != nil {
		r.journal.spool = options.journals
		r.journal.name = name
		config.Journal = &r.journal
	}
	r.monitor = options.Monitor.RoomOpened(name)

	var problem error
	if saved == nil {
		r.room = room.New(config)
	} else {
		r.room, problem = room.Restore(config, saved, time.Now())
	}
	if problem != nil {
		r.log.Warn("the room keeps its seats and scores, but its world cannot be read", "error", problem)
	}
	r.relayed.Store(r.room.Relayed())
	r.publish()
	r.checkpoints.last = r.milestone()
	return r
}

func (r *runner) observe(event room.Event) {
	if event.Kind == room.Left {
		r.freeSeat(event.Member.ID)
		r.devicesChanged = true
		r.checkpoints.noteLeaving(event.Reason)
	}
	r.noteLife(&event)
	if r.hooks != nil {
		r.hooks.observe(event)
	}
}

// run ticks the room until it is abandoned, it panics or quit is closed. It calls
// unlist before anyone can see that the room has ended.
func (r *runner) run(quit <-chan struct{}, unlist func()) {
	r.watch.Stop() // This replaces the labels of whoever opened the room.
	r.log.Debug("room opened")
	defer func() {
		if fault := recover(); fault != nil {
			r.log.Error("room failed", "panic", fault, "stack", string(debug.Stack()))
			r.journal.abandon()
		} else {
			r.journal.finish()
		}
		unlist()
		for playerID := range r.seatHolders {
			r.freeSeat(playerID)
		}
		r.botShare.Hold(0)
		if r.saving == nil && !r.evicted { // A room that moves sends its clients on to the next node.
			r.dismissRest()
		}
		close(r.done)
		r.monitor.Closed()
		if r.hooks != nil {
			close(r.hooks.events)
		}
		r.log.Debug("room closed")
	}()
	timer := time.NewTimer(restInterval)
	defer timer.Stop()
	for {
		var rang bool
		select {
		case <-quit:
			r.save()
			return
		case <-r.wake:
		case <-timer.C:
			rang = true
		}
		resting := !r.room.Active()
		wait := r.advance(time.Now())
		if r.evicted || r.closedByOperator != nil || rang && r.room.Abandoned(time.Now()) {
			return
		}
		if r.moving {
			r.save()
			return
		}
		// A room ends only when the timer rings, so calls to a resting one must not put that off.
		if rang || !resting || r.room.Active() {
			timer.Reset(wait)
		}
	}
}

// save keeps the room for another node or the next start, if there may be one, as its clients last saw it.
func (r *runner) save() {
	if !r.options.savesRooms() {
		return
	}
	defer r.watch.Stop()
	r.readInbox()
	for !r.room.BetweenUpdates() {
		r.tick(time.Now(), time.Now())
	}
	r.saving = new(r.room.Save())
}

// advance does all that is due, and returns how long there is nothing to do.
func (r *runner) advance(now time.Time) time.Duration {
	r.pollSockets(now)
	defer r.watch.Stop()
	r.watch.Enter(r.running)
	resting := !r.room.Active()
	if resting {
		r.tick(now, now)
	}
	r.gatherDatagrams()
	r.readInbox()
	r.deliver()
	if resting {
		r.pacer.skip(now)
	}
	r.report.Dropped += r.pacer.dropExcess(now)
	for r.room.Active() && !r.nextDue().After(now) {
		r.tick(now, r.nextDue())
		r.pacer.passed++
	}
	r.publish()
	if !r.room.Active() {
		return restInterval
	}
	return time.Until(r.nextDue())
}

// nextDue returns when the next tick is due. A relay room has nothing to do before an update's last tick,
// so all of the update's ticks are due with that one, and the room wakes once for them.
func (r *runner) nextDue() time.Time {
	if r.room.Relayed() && r.room.BetweenUpdates() {
		return r.pacer.ahead(ecs.TicksPerUpdate)
	}
	return r.pacer.next()
}

func (r *runner) tick(now, due time.Time) {
	r.watch.Enter(r.running)
	report := &r.report
	report.Simulated = r.room.Active()
	report.Late = time.Since(due)
	r.reviveDrained()
	r.listenForSilence()
	r.room.Tick(now)
	r.deliver()
	r.watch.Enter(r.running)

	census := r.room.Census()
	report.Players = census.People
	report.Bots = census.Bots
	report.Spectators = census.Spectators
	report.Walls = census.Walls
	report.Resyncs = census.Resyncs - r.resyncs
	r.resyncs = census.Resyncs
	report.Stages = r.watch.Names
	report.Spent = r.watch.Spent
	report.Ended = time.Since(due)
	r.monitor.Ticked(report)
	r.reportLoad()
	*report = TickReport{}
	clear(r.watch.Spent)
}

func (r *runner) publish() {
	if now, old := r.room.Listing(), r.listing.Load(); old == nil || *old != now {
		r.listing.Store(new(now))
	}
	if r.devicesChanged {
		r.devices.Store(new(cluster.DevicesOf(r.room.Devices)))
		r.devicesChanged = false
	}
}
