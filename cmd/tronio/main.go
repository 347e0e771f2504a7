// Command tronio is the Tron.io server, and the tools that come with it.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve    serveCommand    `cmd:"" default:"withargs" help:"Run the game server. This is the default."`
	Play     playCommand     `cmd:"" help:"Play in this terminal."`
	Profile  profileCommand  `cmd:"" help:"Time each system on a scripted game, with no sockets."`
	Compare  compareCommand  `cmd:"" help:"Say whether a change made the simulation faster, and where."`
	Loadtest loadtestCommand `cmd:"" help:"Load a server with real WebSocket clients."`
	Replay   replayCommands  `cmd:"" help:"Look into a .tron file."`
	Health   healthCommand   `cmd:"" help:"Exit with 0 if the server on this computer is alive."`
	Version  versionCommand  `cmd:"" help:"Print the version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	if err := run(ctx, os.Args[1:], streams{os.Stdout, os.Stderr}); err != nil {
		fmt.Fprintln(os.Stderr, "tronio:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, c streams) error {
	tidyEnvironment()
	helped := false
	parser, err := kong.New(&commands{}, append(spellings(),
		kong.Name("tronio"),
		kong.Description("A multiplayer light-cycle game for the browser. See tronio serve --help for the server's flags."),
		kong.Writers(c.out, c.log),
		kong.Exit(func(int) { helped = true }),
		defaults(),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(c),
	)...)
	if err != nil {
		return err
	}
	command, err := parser.Parse(tidyArguments(args))
	if helped {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}
	return asFlag(command.Run())
}
