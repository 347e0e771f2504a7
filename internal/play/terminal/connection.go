package terminal

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"sync"
	"time"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

const (
	firstPause, longestPause = 200 * time.Millisecond, 3 * time.Second
	// silenceLimit is how long a connection may bring nothing before it counts as lost. Updates
	// flow in every phase, but a server's hooks may take 3 s over a login.
	silenceLimit = 5 * time.Second
)

// refusal is the server's word that the player has no seat.
type refusal wire.Error

func (r *refusal) Error() string { return sentence(r.Message) }

// passing reports whether trying again may help.
func (r *refusal) passing() bool {
	return r.Code == wire.ServerFull || r.Code == wire.Busy || r.Code == wire.RateLimited || r.Code == wire.Unavailable
}

// stayConnected keeps the seat until ctx ends, or returns why it could not. A first try that
// fails is final: it is most likely a wrong address.
func (c *client) stayConnected(ctx context.Context) error {
	var lostAt time.Time // zero until there has been a seat to lose
	pause := firstPause
	for {
		seated, err := c.connect(ctx)
		c.withNews(func(n *news) { n.online = false })
		if seated {
			lostAt = time.Now()
			pause = firstPause
		}
		refused, isRefusal := errors.AsType[*refusal](err)
		switch {
		case ctx.Err() != nil:
			return nil
		case isRefusal && (lostAt.IsZero() || !refused.passing()):
			return refused
		case lostAt.IsZero():
			return fmt.Errorf("cannot reach a game at %s: %s", c.host(), reason(err))
		case time.Since(lostAt) >= c.patience:
			return fmt.Errorf("lost the server at %s, and gave up after %v: %s", c.host(), c.patience, reason(err))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
			pause = min(2*pause, longestPause)
		}
	}
}

// connect plays on one socket until that ends, and reports whether it got a seat.
func (c *client) connect(ctx context.Context) (seated bool, err error) {
	// The socket outlives ctx for long enough to give up the seat. Cutting it keeps the seat.
	socket, cut := context.WithCancelCause(context.WithoutCancel(ctx))
	var asking sync.WaitGroup
	defer asking.Wait()
	defer cut(nil)
	stopCutting := context.AfterFunc(ctx, func() { cut(ctx.Err()) })
	conn, err := dial.Dial(socket, c.options.URL)
	stopCutting()
	if err != nil {
		return false, err
	}
	defer context.AfterFunc(ctx, func() { c.guard(conn.Close); cut(ctx.Err()) })()
	silence := time.AfterFunc(silenceLimit, func() { cut(errors.New("it does not answer")) })
	defer silence.Stop()

	askForModes := sync.OnceFunc(func() { asking.Go(func() { c.guard(func() { c.learnModes(socket) }) }) })
	began := time.Now() // the zero of the game's clock, which pongs echo
	game := dial.NewGame(conn, c.options.UDP, dial.Observer{Message: func(message wire.Message) {
		silence.Reset(silenceLimit)
		switch m := message.(type) {
		case *wire.Login:
			seated = true
		case *wire.Room:
			askForModes()
		case *wire.Error:
			if !seated || m.Code == wire.Kicked || m.Code == wire.Replaced {
				cut(new(refusal(*m)))
			}
		}
		c.guard(func() { c.withNews(func(n *news) { n.take(message, began) }) })
	}})
	c.game.Store(game)

	// Only a new seat is held, so a life that is resumed goes on.
	login := wire.Request{
		Kind: wire.KindLogin, Name: c.options.Name, Device: c.device, Hold: true, Spectate: c.options.Spectate, Binary: wire.BinaryVersion,
	}
	c.withNews(func(n *news) { login.Token = n.token })
	_ = game.Send(login) // a server that has hung up may have said why, so read on
	err = game.Run()
	if socket.Err() != nil {
		err = context.Cause(socket)
	}
	return seated, err
}

// learnModes asks what the modes are that a host can choose. Without an answer the lobby says less.
func (c *client) learnModes(ctx context.Context) {
	if modes, err := dial.Modes(ctx, c.options.URL); err == nil {
		c.withNews(func(n *news) { n.modes = modes })
	}
}

func (c *client) withNews(do func(*news)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	do(&c.news)
}

func (c *client) host() string {
	if u, err := url.Parse(c.options.URL); err == nil {
		return sentence(u.Host)
	}
	return "that address"
}

// reason words an error for a player. It may quote the server, so it is cleaned.
func reason(err error) string {
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		err = call.Err // without the addresses and the name of the call
	}
	return sentence(fmt.Sprint(err))
}
