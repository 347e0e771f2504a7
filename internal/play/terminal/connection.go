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
	// For restartTime after a server has said that it is passing the room on, the pause is restartPause,
	// since a room that is back waits only a moment for its people.
	restartPause, restartTime = 100 * time.Millisecond, 20 * time.Second
	// restartPatience is how long it waits for such a server, which is as long as a cluster keeps a saved room.
	restartPatience = 2 * time.Minute
	// silenceLimit is how long a connection may bring nothing before it counts as lost. Updates
	// flow in every phase, but a server's hooks may take 3 s over a login.
	silenceLimit = 5 * time.Second
)

// ticket is what the connection's goroutine needs to get in, and learns on the way.
type ticket struct {
	// address is empty until the room that was asked for has been created.
	address string
	dial.Credentials
}

// isTemporary reports whether trying again may help after a refusal.
func isTemporary(code string) bool {
	return code == wire.ServerFull || code == wire.Busy || code == wire.RateLimited || code == wire.Unavailable
}

// takesTheSeat reports whether an error in mid-play means that the player is out, and must not come straight back.
func takesTheSeat(code string) bool {
	return code == wire.Kicked || code == wire.Replaced || code == wire.Banned || code == wire.RoomClosed
}

// stayConnected keeps the seat until ctx ends, or returns why it could not. A first try that
// fails is final, unless it only lacks the password: it is most likely a wrong address.
func (c *client) stayConnected(ctx context.Context) error {
	t := ticket{Credentials: dial.Credentials{Password: c.options.Password, Device: c.device}}
	if c.options.Create == nil {
		t.address = c.options.URL
	}
	var lostAt time.Time // It is zero until there has been a seat to lose.
	pause := firstPause
	for {
		seated, err := c.enter(ctx, &t)
		var moved bool
		c.withNews(func(n *news) {
			n.online = false
			moved = n.moved
		})
		if seated {
			lostAt = time.Now()
			pause = firstPause
		}

		patience := c.patience
		if moved {
			patience = restartPatience
		}

		refused, isRefusal := errors.AsType[*dial.Refusal](err)
		needsPassword := isRefusal && refused.Code == wire.PasswordNeeded
		switch {
		case ctx.Err() != nil:
			return nil
		case needsPassword && lostAt.IsZero() && c.options.Password != "":
			return fmt.Errorf("that is not the password of %s", c.host())
		case needsPassword:
			t.Password = c.askForPassword(ctx, t.Password != "")
			if ctx.Err() != nil {
				return nil
			}
			continue
		case isRefusal && (lostAt.IsZero() || !isTemporary(refused.Code)):
			return t.explain(refused)
		case lostAt.IsZero():
			return fmt.Errorf("cannot reach a game at %s: %s", c.host(), reason(err))
		case time.Since(lostAt) >= patience:
			return fmt.Errorf("lost the server at %s, and gave up after %v: %s", c.host(), patience, reason(err))
		}

		wait := restartPause
		if !moved || isRefusal || time.Since(lostAt) > restartTime {
			wait = pause
			pause = min(2*pause, longestPause)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
	}
}

// explain words a final refusal for the player, who reads it after the screen has gone.
func (t *ticket) explain(refused *dial.Refusal) error {
	words := paragraph(refused.Message)
	switch {
	case t.address == "":
		return fmt.Errorf("cannot create the room: %s", words)
	case refused.Code == wire.Replaced:
		return errors.New("your seat has gone to another connection of yours") // The server speaks of a browser's tabs.
	case refused.Code == wire.OtherBuild:
		// The server speaks of reloading a page.
		return errors.New("this is a relay room, where everybody must run the same build of the game: install the server's version of tronio, or join in a browser")
	}
	return errors.New(words)
}

// enter creates the room if that is still to do, and connects.
func (c *client) enter(ctx context.Context, t *ticket) (seated bool, err error) {
	if t.address == "" {
		t.address, err = dial.CreateRoom(ctx, c.options.URL, c.options.Create, t.Credentials)
		if err != nil {
			return false, err
		}
	}
	return c.connect(ctx, *t)
}

// connect plays on one socket until that ends, and reports whether it got a seat.
func (c *client) connect(ctx context.Context, t ticket) (seated bool, err error) {
	// The socket outlives ctx for long enough to give up the seat. Cutting it keeps the seat.
	socket, cut := context.WithCancelCause(context.WithoutCancel(ctx))
	var asking sync.WaitGroup
	defer asking.Wait()
	defer cut(nil)
	stopCutting := context.AfterFunc(ctx, func() { cut(ctx.Err()) })
	conn, err := dial.Dial(socket, t.address)
	stopCutting()
	if err != nil {
		return false, err
	}
	defer context.AfterFunc(ctx, func() {
		c.guard(conn.Close)
		cut(ctx.Err())
	})()
	silence := time.AfterFunc(silenceLimit, func() { cut(errors.New("it does not answer")) })
	defer silence.Stop()

	var askOnce sync.Once
	askAbout := func(code string) {
		asking.Go(func() { c.guard(func() { c.learnModes(socket) }) })
		asking.Go(func() { c.guard(func() { c.learnInvitation(socket, code, t.Credentials) }) })
	}
	began := time.Now() // This is the zero of the game's clock, whose times pongs echo.
	game := dial.NewGame(conn, c.options.UDP, dial.Observer{Message: func(message wire.Message) {
		silence.Reset(silenceLimit)
		switch m := message.(type) {
		case *wire.Login:
			seated = true
		case *wire.Room:
			askOnce.Do(func() { askAbout(m.Code) })
		case *wire.Error:
			if !seated || takesTheSeat(m.Code) {
				cut(new(dial.Refusal(*m)))
			}
		}
		c.guard(func() { c.withNews(func(n *news) { n.take(message, began) }) })
	}})
	c.game.Store(game)

	// Only a new seat is held, so a life that is resumed goes on.
	login := wire.Request{
		Kind: wire.KindLogin, Name: c.options.Name, Device: t.Device, Password: t.Password,
		Hold: true, Spectate: c.options.Spectate, Binary: wire.BinaryVersion,
	}
	c.withNews(func(n *news) { login.Token = n.token })
	_ = game.Send(login) // A server that has hung up may have said why, so reading goes on.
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
		err = call.Err // This drops the addresses and the name of the call.
	}
	return sentence(fmt.Sprint(err))
}
