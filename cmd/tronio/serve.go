package main

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"tronio/systems"
	"tronio/systems/builtin"
	"tronio/transport"
)

// shutdownLimit leaves a margin within the five seconds that a stop may take.
const shutdownLimit = 4 * time.Second

type serveCommand struct {
	Addr       string   `env:"TRONIO_ADDR" default:"${addr}" help:"Address of the page and the socket. The default honours PORT, and is :443 with --domain."`
	Mode       keyword  `env:"TRONIO_MODE" default:"classic" help:"Mode of the drop-in arenas: classic or snake."`
	ArenaSize  *int     `env:"TRONIO_ARENA_SIZE" placeholder:"N" help:"Side of a drop-in arena, 500 to 4000, or to 64000 for snake. Default: classic grows with the crowd, from 1000 to 4000; snake has 2000."`
	MaxPlayers *int     `env:"TRONIO_MAX_PLAYERS" placeholder:"N" help:"People in a drop-in arena before another opens. Default: 32 in an arena that grows, or else 8 per 1000x1000, at most 32; in a snake arena over 4000, one per 600x600."`
	Bots       int      `env:"TRONIO_BOTS" default:"3" help:"Bots beside one person; one leaves for each further person."`
	Wire       keyword  `env:"TRONIO_WIRE" default:"auto" help:"auto, or json to keep every client on JSON."`
	Seed       *uint64  `env:"TRONIO_SEED" placeholder:"N" help:"Seed of the simulation. Default: random."`
	Set        []string `env:"TRONIO_SET" placeholder:"NAME=VALUE" help:"Give a rule's option another default, as in gaps=on or jumpCooldown=120. Repeatable."`

	PublicURL                string   `env:"TRONIO_PUBLIC_URL" placeholder:"URL" help:"Address of the page, for invitation links."`
	AllowOrigin              []string `env:"TRONIO_ALLOW_ORIGIN" placeholder:"ORIGIN" help:"Other origins whose pages may connect, or *."`
	TrustedProxies           []string `env:"TRONIO_TRUSTED_PROXIES" placeholder:"CIDR" help:"Proxies whose X-Forwarded headers count."`
	MaxConnections           *int     `env:"TRONIO_MAX_CONNECTIONS" placeholder:"10000" help:"Most sockets at once."`
	MaxConnectionsPerAddress *int     `env:"TRONIO_MAX_CONNECTIONS_PER_ADDRESS" placeholder:"256" help:"Most sockets from one address, except loopback."`
	MaxRooms                 *int     `env:"TRONIO_MAX_ROOMS" placeholder:"N" help:"Most rooms at once, drop-in arenas included. Default: 1000 with a code, and as many arenas."`
	MaxBots                  *int     `env:"TRONIO_MAX_BOTS" placeholder:"N" help:"Most bots in all rooms together. Default: no cap."`
	Password                 string   `env:"TRONIO_PASSWORD" placeholder:"TEXT" help:"Ask for this password before anybody plays, watches or creates a room."`

	Data string `env:"TRONIO_DATA" placeholder:"DIR" help:"Where rooms, bans and high scores are kept, or off. Default: STATE_DIRECTORY, or else a folder for this port in the user's state folder."`

	udpFlags
	httpsFlags
	clusterFlags
	adminFlags
	consoleFlags
	Journal string `env:"TRONIO_JOURNAL" placeholder:"DIR" help:"Log each room's seed, inputs and hashes here, for tronio profile."`

	Dev      bool       `env:"TRONIO_DEV" help:"Serve /dev, a grid of game frames with adjustable delay."`
	LogLevel slog.Level `env:"TRONIO_LOG_LEVEL" default:"info" help:"debug, info, warn or error."`
}

// defaults returns the flags' defaults that a struct tag cannot spell.
func defaults() kong.Vars {
	return kong.Vars{
		"addr":            ":" + cmp.Or(strings.TrimSpace(os.Getenv("PORT")), "8080"),
		"otherModes":      slices.DeleteFunc(builtin.Modes(), func(m *systems.Mode) bool { return m == systems.Classic }).String(),
		"flightThreshold": defaultFlightThreshold.String(),
	}
}

func (s *serveCommand) Run(ctx context.Context, c streams) error {
	log := slog.New(slog.NewTextHandler(c.log, &slog.HandlerOptions{Level: s.LogLevel}))
	s.warnOfIdleFlags(log)
	admin, err := s.newAdmin(log)
	if err != nil {
		return err
	}
	defer admin.Close()
	listener, err := listen(ctx, "--addr", "", s.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	bound := listener.Addr().(*net.TCPAddr)

	data := s.dataFolder(log)
	entrance, err := s.openEntrance(ctx, bound, data, log)
	if err != nil {
		return err
	}
	defer entrance.close()
	udp, err := s.listenUDP(ctx, bound, log)
	if err != nil {
		return err
	}
	if udp != nil {
		defer udp.Close()
	}

	game, err := s.newServer(log, admin.Monitor(), udp, data, entrance.here, entrance.others)
	if err != nil {
		return err
	}
	operator, err := s.newConsole(game, s.Admin, log)
	if err != nil {
		return err
	}
	adminAddress, err := s.serveAdmin(ctx, operator.beside(admin), log)
	if err != nil {
		return err
	}

	failed := make(chan error, 1)
	go func() { failed <- game.Serve(listener, entrance.secure, entrance.redirect...) }()
	entrance.open(ctx, c.out)
	operator.announce(c.out, adminAddress)

	select {
	case err = <-failed:
	case <-ctx.Done():
		log.Info("stopping")
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownLimit)
	defer cancel()
	if game.Shutdown(ctx) != nil {
		log.Warn("some sockets did not close in time, and were cut")
	}
	return err
}

// warnOfIdleFlags names the flags that do nothing without another. They are no error, since
// one environment may serve a node that has the other flag and a node that has not.
func (s *serveCommand) warnOfIdleFlags(log *slog.Logger) {
	for _, flag := range []struct {
		name, needs string
		idle        bool
	}{
		{"--nats-creds", "--nats", s.NATSCreds != "" && s.NATS == ""},
		{"--nats-ca", "--nats", s.NATSCA != "" && s.NATS == ""},
		{"--node-url", "--nats", s.NodeURL != "" && s.NATS == ""},
		{"--redirect", "--domain", s.Redirect != "" && len(s.Domain) == 0},
		{"--acme-directory", "--domain", s.ACMEDirectory != "" && len(s.Domain) == 0},
		{"--acme-ca", "--domain", s.ACMECA != "" && len(s.Domain) == 0},
		{"--admin-token", "--admin", s.AdminToken != "" && isOff(s.Admin)},
		{"--public-udp", "--udp", s.PublicUDP != "" && isOff(s.UDP)},
		{"--flight-threshold", "--flight-recorder", s.FlightThreshold != defaultFlightThreshold && s.FlightRecorder == ""},
	} {
		if flag.idle {
			log.Warn(flag.name + " does nothing without " + flag.needs)
		}
	}
}

func (s *serveCommand) newServer(log *slog.Logger, monitor transport.Monitor, udp net.PacketConn, data, here string, lan []string) (*transport.Server, error) {
	options, err := readOptions(s.Set)
	if err != nil {
		return nil, err
	}
	config := transport.Config{
		Options: options, Mode: string(s.Mode), Bots: s.Bots, Wire: string(s.Wire), JournalDir: s.Journal, Seed: s.Seed, PublicURL: s.PublicURL, Dev: s.Dev,
		DataDir: data, UDP: udp, PublicUDP: s.PublicUDP, Cluster: s.cluster(here, lan),
		AllowOrigins: s.AllowOrigin, TrustedProxies: s.TrustedProxies, Logger: log, Monitor: monitor,
		Password: s.Password, MaxBots: s.MaxBots,
	}
	if len(lan) > 0 {
		config.LANURL = lan[0]
	}
	// In a Config 0 means the default. Someone who types 0 means something else.
	for _, number := range []struct {
		field    string
		from, to *int
	}{
		{"ArenaSize", s.ArenaSize, &config.ArenaSize},
		{"MaxPlayers", s.MaxPlayers, &config.MaxPlayers},
		{"MaxRooms", s.MaxRooms, &config.MaxRooms},
		{"MaxConnections", s.MaxConnections, &config.MaxConnections},
		{"MaxConnectionsPerAddress", s.MaxConnectionsPerAddress, &config.MaxConnectionsPerAddress},
	} {
		if number.from == nil {
			continue
		}
		*number.to = *number.from
		if *number.to == 0 {
			return nil, &transport.ConfigError{Field: number.field, Problem: "cannot be 0; leave it out for the default"}
		}
	}
	return s.startServer(config)
}
