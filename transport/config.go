package transport

import (
	"log/slog"
	"net"

	"tronio/systems"
)

// Config describes a server. The zero value is a classic server with no bots.
type Config struct {
	// Modes are the program's own, which it serves beside the built-in ones. One of the same name
	// takes the place of a built-in mode. Every node of a cluster needs the same.
	Modes []*systems.Mode
	// Options gives the options of rules other defaults, by name, in each mode that has them.
	// A switch is 0 or 1. A room's host can still set them.
	Options map[string]float64

	// Mode is the mode of the drop-in arenas, unless a client asks for another: "classic", the
	// default, "snake", or one of Modes that has no rounds.
	Mode string
	// ArenaSize is the side of a drop-in arena of that mode, from 500 to 4,000. By default a
	// classic arena grows with its crowd, from 1,000 to 4,000, and a snake arena has 2,000. A
	// snake arena may be large, up to 64,000: then each client is sent only what is near it.
	ArenaSize int
	// MaxPlayers is the number of people in a drop-in arena, up to 256, or 10,000 in a
	// large one; when all are full another opens. The default is 32 in an arena that grows,
	// one per 600² of floor in a large one, and otherwise 8 per 1,000², at most 32.
	MaxPlayers int
	// Bots is the number of bots in a drop-in arena with one person, up to 31, or
	// 10,000 in a large one. One leaves for each further person.
	Bots int
	// Wire is "auto", the default, which gives the binary codec and datagrams to
	// clients that ask, or "json".
	Wire string
	// Seed seeds the simulation, and never tokens. If it is nil, one is drawn.
	Seed *uint64

	// UDP, if set, is a socket for datagrams, which clients on lossy networks ask for.
	// Shutdown closes it.
	UDP net.PacketConn
	// PublicUDP is where clients reach that socket, if it is behind NAT: an IP address,
	// with a port if that differs too.
	PublicUDP string

	// PublicURL is the address of the page for invitation links. By default they use
	// the address at which the person who invites has it open.
	PublicURL string
	// LANURL takes the place of that address where it is localhost.
	LANURL string

	// AllowOrigins lists the origins besides the server's own whose pages may
	// connect, such as "https://example.org". "*" allows all.
	AllowOrigins []string
	// TrustedProxies lists the addresses or CIDR ranges of the proxies whose
	// X-Forwarded-For and X-Forwarded-Host headers count.
	TrustedProxies []string
	// MaxConnections limits the WebSockets of the server. The default is 10,000.
	MaxConnections int
	// MaxConnectionsPerAddress limits those of one IPv4 address or IPv6 /64, except
	// loopback. The default is 256.
	MaxConnectionsPerAddress int

	// MaxRooms limits the rooms of the server, drop-in arenas included. By default there may be 1,000
	// with a code, and as many arenas. In a cluster this and MaxBots are each node's own.
	MaxRooms int
	// MaxBots, if set, limits the bots of all rooms together. A room gets fewer than it asks for
	// until others let some go.
	MaxBots *int
	// Password, if set, is needed to play, to watch, and to make or list rooms. Blanks around it and
	// its Unicode form do not count.
	Password string

	// DataDir, if set, is the folder in which rooms, bans and high scores outlast the process. It is made
	// if need be, and one server at a time can use it. A cluster keeps these in NATS instead.
	DataDir string
	// Cluster, if set, makes this one of several nodes.
	Cluster ClusterConfig

	// Dev adds /dev, a grid of game frames on slow links of their own.
	Dev bool

	// JournalDir, if set, is a folder in which to log each room's seed, inputs and hashes,
	// so that package profiling can run its ticks again.
	JournalDir string
	// Logger receives the server's log. The default is slog.Default().
	Logger *slog.Logger
	// Monitor, if set, is told of ticks and sockets.
	Monitor Monitor
	// Hooks follow and steer the rooms.
	Hooks Hooks
}

// ConfigError is the error for a Config with a wrong value.
type ConfigError struct {
	// Field is the name of the field in Config.
	Field string
	// Problem completes a sentence that starts with that name.
	Problem string
}

func (e *ConfigError) Error() string { return e.Field + " " + e.Problem }
