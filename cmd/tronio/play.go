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

	"tronio/internal/dial"
	"tronio/internal/invite"
	"tronio/internal/terminal"
	"tronio/internal/wire"
)

type playCommand struct {
	URL      string  `arg:"" optional:"" help:"The server's address, or an invitation link. The default is 127.0.0.1:8080."`
	Name     string  `help:"Your name. By default the server makes one up."`
	Room     string  `placeholder:"CODE" help:"Join the room with this code or invitation link."`
	Mode     keyword `help:"classic or snake for a drop-in arena, or party for a quick match. The default is the server's."`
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
	case mode == wire.Party:
		query.Set("quick", "1")
	case mode == wire.Classic || mode == wire.Snake:
		query.Del("quick")
		query.Set("mode", mode)
	default:
		return "", fmt.Errorf("--mode must be classic, party or snake, not %q", p.Mode)
	}
	u.RawQuery = query.Encode()
	return u.String(), nil
}
