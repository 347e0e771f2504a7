package profiling

import (
	"errors"
	"time"

	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

// fullCopyEvery is how many clients there are for each that keeps a whole copy of its arena.
// The rest only skim, or the load test would take more of the machine than the server.
const fullCopyEvery = 8

func (l *load) binary() bool { return l.config.Wire == wireBinary || l.config.Wire == wireUDP }

// reader returns the function that reads the connection until it ends.
func (c *loadClient) reader() func() error {
	l := c.load
	keepsFullCopy := l.config.Wire == wireUDP || l.binary() && c.number%fullCopyEvery == 0
	if !keepsFullCopy && !c.relayed {
		return func() error { return c.Read(c.skim) }
	}
	c.game = dial.NewGame(c.Client, l.config.Wire == wireUDP && !c.relayed, dial.Observer{
		Message: c.follow,
		Lost:    func(err error) { l.fail("reading", err) },
		Frame:   func(size int, isDatagram bool) { l.tally.Load().countFrame(size, isDatagram) },
	})
	return c.game.Run
}

// follow takes a message that has been decoded in full.
func (c *loadClient) follow(message wire.Message) {
	tally := c.load.tally.Load()
	c.react(wirejson.GistOf(message), tally)
	update, isUpdate := message.(*wire.Update)
	if !isUpdate {
		return
	}
	for _, rider := range update.Players {
		if rider.ID == c.id && rider.State == wire.Alive {
			c.see(ecs.HeadingOf(float64(rider.Angle)), tally)
		}
	}
}

// see takes the heading that an update gives the client's living rider.
func (c *loadClient) see(heading ecs.Heading, tally *tally) {
	if latency, answered := c.pilot.see(heading); answered {
		tally.latencies.add(latency)
	}
}

func (c *loadClient) skim(frame []byte, binary bool) {
	tally := c.load.tally.Load()
	tally.countFrame(len(frame), false)
	switch {
	case binary:
		glimpse, err := c.skimmer.Skim(frame, c.id)
		if err != nil {
			c.load.fail("reading", err)
		}
		c.ride(glimpse, tally)
	case wire.IsUpdate(frame):
		c.ride(wire.Glimpse{Update: true}, tally)
		if heading, alive := wirejson.SkimHeading(frame, c.id); alive {
			c.see(heading, tally)
		}
	default:
		if gist, err := wirejson.Skim(frame); err != nil {
			c.load.fail("reading", errors.New("a message is not JSON"))
		} else {
			c.react(gist, tally)
		}
	}
}

func (c *loadClient) react(gist wirejson.Gist, tally *tally) {
	switch gist.Type {
	case wire.TypeLogin:
		c.id = gist.Player.ID
		c.answer(true)
	case wire.TypeSettings:
		c.pilot.learnRules(&gist.Rules.Catalog)
		isFirst := c.lastUpdate.Load() == 0
		if isFirst && c.load.binary() && !c.relayed && gist.Rules.Binary == 0 {
			c.load.fail("wire", errors.New("the server keeps clients on JSON"))
		}
		if !isFirst && c.pilot.view().inPlay() { // Between rounds, a snapshot starts the next one.
			tally.resyncs.Add(1)
		}
	case wire.TypeRoom:
		c.pilot.learnRoom(gist, c.id)
	case wire.TypeError:
		// A request to be ready or to start can cross the start of the match, or a change of host.
		if c.id != "" && (gist.Code == wire.NotNow || gist.Code == wire.NotHost) {
			c.pilot.noteRefusal(gist.Message)
			return
		}
		if gist.Code == wire.NeedsSimulation && !c.relayed {
			c.load.relayed.Store(true) // The client connects again, with a simulation.
		} else {
			c.load.fail(gist.Code, errors.New(gist.Message))
		}
		if c.id == "" {
			c.gone.Store(true)
			c.answer(false)
		}
	default:
		own := gist.Player.ID == c.id
		c.ride(wire.Glimpse{
			Update: gist.Type == wire.TypeUpdate, Spawned: own && gist.Type == wire.TypeSpawn,
			Dead: own && gist.Player.State == wire.Dead, Heading: ecs.HeadingOf(gist.Player.Angle),
		}, tally)
	}
}

func (c *loadClient) ride(glimpse wire.Glimpse, tally *tally) {
	if glimpse.Dead { // This is a death, or a snapshot after one that was missed.
		tally.deaths.Add(1)
		c.pilot.die()
		_ = c.Send(wire.Request{Kind: wire.KindRespawn})
	} else if glimpse.Spawned {
		c.pilot.spawn(glimpse.Heading)
	}
	if glimpse.Update {
		now := int64(time.Since(c.load.began))
		if last := c.lastUpdate.Swap(now); last != 0 {
			tally.gaps.add(time.Duration(now - last))
		} else {
			c.stopAwaiting()
		}
		tally.updates.Add(1)
		if c.pilot.view().inPlay() {
			tally.updatesInPlay.Add(1)
		}
	}
}
