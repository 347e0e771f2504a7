// Package terminal is the game's full-screen client for a terminal. It draws what a
// dial.Game knows and sends what the player presses, and knows no rule or mode: the
// server's systems.Catalog says how to draw and explain them.
//
// One goroutine owns the screen, and another the connection. A frame is painted into
// memory under the game's lock, and written to the terminal after that is released.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"tronio/internal/wire"
)

const (
	frameEvery = time.Second / 60
	// defaultPatience is the longest that a server keeps a seat.
	defaultPatience = 45 * time.Second
)

// Options say where to play, and as whom.
type Options struct {
	// URL is an address from dial.SocketURL.
	URL  string
	Name string
	// Create, if set, has the settings of a room to open on that server, and to join.
	Create *wire.RoomChange
	// Password is the server's. If one is needed and this is empty, the player is asked.
	Password string
	// Device is the secret by which the server knows this player from one run to the next. If it is
	// empty, one is made up for this run.
	Device string
	// Spectate watches without a seat.
	Spectate bool
	// UDP tries datagrams, and falls back to the WebSocket.
	UDP bool
}

// Check returns an error if there is no terminal to play in.
func Check() error {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("play needs a terminal as its standard input and output")
	}
	return nil
}

// Play takes over a terminal that has passed Check, until the player quits or ctx ends, which are
// not errors, or the game cannot go on. However it ends, the terminal is as it was by then.
func Play(ctx context.Context, options Options) error {
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return fmt.Errorf("cannot use this terminal (TERM=%q): %w", os.Getenv("TERM"), err)
	}
	return newClient(options).run(ctx, screen)
}

// run plays on an initialised screen, and finalises it.
func (c *client) run(parent context.Context, screen tcell.Screen) error {
	ctx, cancel := context.WithCancel(parent)
	var workers sync.WaitGroup
	c.guard(func() {
		if screen.Colors() < 8 {
			c.fail(errors.New("play needs a terminal with colours: check TERM and NO_COLOR"))
			return
		}
		events := make(chan tcell.Event, 64)
		workers.Go(func() { c.guard(func() { screen.ChannelEvents(events, ctx.Done()) }) })
		workers.Go(func() { c.guard(func() { c.fail(c.stayConnected(ctx)) }) })
		c.loop(ctx, screen, events)
	})
	screen.Fini() // This comes first, since saying goodbye to the server may take seconds.
	cancel()
	workers.Wait()
	return c.failure
}

func (c *client) loop(ctx context.Context, screen tcell.Screen, events <-chan tcell.Event) {
	frames := time.NewTicker(frameEvery)
	defer frames.Stop()
	c.canvas.fit(screen)
	for !c.quitting {
		select {
		case <-ctx.Done():
			return
		case <-c.failed:
			return
		case event := <-events:
			switch event := event.(type) {
			case nil:
				return
			case *tcell.EventError:
				c.fail(fmt.Errorf("reading the terminal: %w", event))
			case *tcell.EventResize:
				c.canvas.fit(screen)
				screen.Sync()
			case *tcell.EventKey:
				c.look(func(s *scene) { c.key(s, event) })
			case *tcell.EventMouse:
				c.look(func(s *scene) { c.mouse(s, event) })
			}
		case <-frames.C:
			c.look(c.frame)
			c.pointer.capture(screen)
			c.canvas.show(screen)
		}
	}
}

// guard turns a panic into the end of play. Left alone, one on any goroutine would end
// the process with the terminal raw.
func (c *client) guard(do func()) {
	defer func() {
		if fault := recover(); fault != nil {
			c.fail(fmt.Errorf("panic: %v\n\n%s", fault, debug.Stack()))
		}
	}()
	do()
}

// fail ends play, with the first error that it is given.
func (c *client) fail(err error) {
	c.failOnce.Do(func() {
		c.failure = err
		close(c.failed)
	})
}
