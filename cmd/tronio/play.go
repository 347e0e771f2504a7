package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os/signal"
	"strings"
	"syscall"

	"tronio/internal/net/dial"
	"tronio/internal/net/invite"
	"tronio/internal/play/terminal"
	"tronio/systems"
)

type playCommand struct {
	URL      string  `arg:"" optional:"" help:"The server's address, or an invitation link. The default is 127.0.0.1:8080."`
	Name     string  `help:"Your name. By default the server makes one up."`
	Room     string  `placeholder:"CODE" help:"Join the room with this code or invitation link."`
	Mode     keyword `help:"classic, snake or another drop-in mode of the server's, or party for a quick match. The default is the server's."`
	Spectate bool    `help:"Watch without taking a seat."`
	NoUDP    bool    `name:"no-udp" help:"Stay on the WebSocket."`
}

func (p *playCommand) Run(ctx context.Context) error {
	address, err := p.socketURL()
	if err != nil {
		return err
	}
	// These too would end the process with the terminal raw.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	// A name that is not UTF-8 would make the server close the socket.
	name := strings.ToValidUTF8(p.Name, "")
	return terminal.Play(ctx, terminal.Options{URL: address, Name: name, Spectate: p.Spectate, UDP: !p.NoUDP})
}

// socketURL is the address with the flags in its query. They win over what a link says.
func (p *playCommand) socketURL() (string, error) {
	server := p.URL
	if server == "" && strings.Contains(p.Room, "?") {
		server = p.Room // An invitation link names its server too.
	}
	address, err := dial.SocketURL(cmp.Or(server, "127.0.0.1:8080"))
	if err != nil {
		return "", fmt.Errorf("the server %w", err)
	}
	u, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	query := u.Query()
	if typed := cmp.Or(p.Room, query.Get("room")); typed != "" {
		code := invite.ReadCode(typed)
		if code == "" {
			return "", fmt.Errorf("--room must be a code or an invitation link, not %q", typed)
		}
		query.Set("room", code)
	}
	switch mode := string(p.Mode); {
	case mode == "":
	case query.Get("room") != "":
		return "", errors.New("--mode cannot go with a room, whose host chooses the mode")
	case mode == systems.Party.Name:
		query.Set("quick", "1")
	case systems.Builtin().Find(mode) != nil && systems.Builtin().Find(mode).InRounds():
		return "", fmt.Errorf("%s is played in rooms: make one on the page, and give its code with --room", mode)
	default:
		// The server may have modes of its own, and names them all if it lacks this one.
		query.Del("quick")
		query.Set("mode", mode)
	}
	u.RawQuery = query.Encode()
	return u.String(), nil
}
