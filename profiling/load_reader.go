package profiling

import (
	"errors"
	"time"

	"tronio/ecs"
	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

// keeperEvery is how many clients there are for each that keeps a whole copy of its arena.
// The rest only skim, or the load test would take more of the machine than the server.
const keeperEvery = 8

func (l *load) binary() bool { return l.config.Wire == wireBinary || l.config.Wire == wireUDP }

// reader returns the function that reads the connection until it ends.
func (c *loadClient) reader() func() error {
	l := c.load
	if l.config.Wire != wireUDP && (!l.binary() || c.number%keeperEvery != 0) {
		return func() error { return c.Read(c.skim) }
	}
	c.game = dial.NewGame(c.Client, l.config.Wire == wireUDP, dial.Observer{
		Message: func(message wire.Message) { c.react(wirejson.GistOf(message), l.tally.Load()) },
		Lost:    func(err error) { l.fail("reading", err) },
		Frame:   func(size int, isDatagram bool) { l.tally.Load().countFrame(size, isDatagram) },
	})
	return c.game.Run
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
		if c.lastUpdate.Load() != 0 {
			tally.resyncs.Add(1)
		} else if c.load.binary() && gist.Rules.Binary == 0 {
			c.load.fail("wire", errors.New("the server keeps clients on JSON"))
		}
	case wire.TypeError:
		c.load.fail(gist.Code, errors.New(gist.Message))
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
	if glimpse.Dead { // a death, or a snapshot after a missed one
		tally.deaths.Add(1)
		_ = c.Send(wire.Request{Kind: wire.KindRespawn})
	} else if glimpse.Spawned {
		c.heading.Store(uint32(glimpse.Heading))
	}
	if glimpse.Update {
		now := int64(time.Since(c.load.began))
		if last := c.lastUpdate.Swap(now); last != 0 {
			tally.countGap(time.Duration(now - last))
		}
		tally.updates.Add(1)
	}
}
