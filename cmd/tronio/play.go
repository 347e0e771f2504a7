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
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/systems/builtin"
)

type playCommand struct {
	URL      string   `arg:"" optional:"" help:"The server's address, or an invitation link. The default is 127.0.0.1:8080."`
	Name     string   `help:"Your name. By default the server makes one up."`
	Room     string   `placeholder:"CODE" help:"Join the room with this code or invitation link."`
	Create   bool     `help:"Create a room, and be its host."`
	Mode     keyword  `help:"classic, snake or another drop-in mode of the server's, or party, zones or knockout for a quick match. The default is the server's. With --create, the room's mode: by default party."`
	Set      []string `placeholder:"NAME=VALUE" help:"With --create, a setting of the room or an option of its mode, as in teams=2,scoring=points,bots=3,gaps=on. Repeatable."`
	Password string   `env:"TRONIO_PASSWORD" help:"The server's password. If one is needed and this is not given, you are asked."`
	Spectate bool     `help:"Watch without taking a seat."`
	NoUDP    bool     `name:"no-udp" help:"Stay on the WebSocket."`
}

func (p *playCommand) Run(ctx context.Context, c streams) error {
	address, err := p.socketURL()
	if err != nil {
		return err
	}
	room, err := p.newRoom()
	if err != nil {
		return err
	}
	if err := terminal.Check(); err != nil {
		return err
	}
	device, err := storedDevice(address)
	if err != nil {
		_, _ = fmt.Fprintln(c.log, "tronio: the server will not know you next time:", err) // Play goes on, read or not.
	}

	// Unless they are caught, these signals would end the process and leave the terminal in raw mode.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	return terminal.Play(ctx, terminal.Options{
		URL: address, Create: room, Device: device, Spectate: p.Spectate, UDP: !p.NoUDP,
		// Text that is not UTF-8 would make the server close the socket.
		Name: strings.ToValidUTF8(p.Name, ""), Password: strings.ToValidUTF8(p.Password, ""),
	})
}

// newRoom returns the settings of the room to create, or nil if there is none.
func (p *playCommand) newRoom() (*wire.RoomChange, error) {
	switch {
	case !p.Create && len(p.Set) > 0:
		return nil, errors.New("--set is for a new room: add --create")
	case !p.Create:
		return nil, nil
	case builtin.Modes().Find(strings.ToLower(p.URL)) != nil:
		return nil, fmt.Errorf("%[1]s is a mode, not a server: write --create --mode %[1]s", p.URL)
	case strings.Contains(p.URL, "=") && !strings.Contains(p.URL, "?"):
		return nil, fmt.Errorf("%.80q is a setting, not a server: put --set before it", p.URL)
	}
	room, err := readRoomSettings(p.Set)
	if err != nil || p.Mode == "" {
		return room, err
	}
	if room.Mode != nil && *room.Mode != string(p.Mode) {
		return nil, errors.New("--mode and --set name two modes: give one")
	}
	room.Mode = new(string(p.Mode))
	return room, nil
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
	mode := string(p.Mode)
	builtIn := builtin.Modes().Find(mode)
	switch {
	case p.Create && query.Get("room") != "":
		return "", errors.New("--create cannot go with a room's code or link: give only the server's address")
	case mode == "" || p.Create:
	case query.Get("room") != "":
		return "", errors.New("--mode cannot go with a room, whose host chooses the mode")
	case mode == systems.Party.Name:
		query.Set("quick", "1")
		query.Del("mode")
	case builtIn != nil && builtIn.InRounds():
		query.Set("quick", "1")
		query.Set("mode", mode)
	default:
		// The server may have modes of its own, and names them all if it lacks this one.
		query.Del("quick")
		query.Set("mode", mode)
	}
	u.RawQuery = query.Encode()
	return u.String(), nil
}
