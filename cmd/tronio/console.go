package main

import (
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"

	"tronio/transport"
)

// safeTokenLength is where a token that somebody chose stops being easy to guess.
const safeTokenLength = 12

type consoleFlags struct {
	AdminToken string   `env:"TRONIO_ADMIN_TOKEN" placeholder:"SECRET" help:"The console's secret. Default: one is made up, and printed in the console's address."`
	AdminHosts []string `env:"TRONIO_ADMIN_HOSTS" placeholder:"NAME" help:"Names at which the console is reached, besides localhost and IP addresses."`
}

// operatorConsole is the console of a running server.
type operatorConsole struct {
	http.Handler
	madeUpToken string // It is empty if the operator gave one, which is then never printed.
}

// newConsole returns the console for the listener at adminAddress, as that was typed.
func (f *consoleFlags) newConsole(game *transport.Server, adminAddress string, log *slog.Logger) (*operatorConsole, error) {
	made := new(operatorConsole)
	token := strings.TrimSpace(f.AdminToken)
	if token == "" {
		token = rand.Text()
		made.madeUpToken = token
	}
	var err error
	made.Handler, err = game.Console(transport.ConsoleConfig{Token: token, Hosts: append([]string{adminAddress}, f.AdminHosts...)})
	if err == nil && len(token) < safeTokenLength {
		log.Warn(fmt.Sprintf("--admin-token is easy to guess; give it %d characters or more", safeTokenLength))
	}
	return made, err
}

// beside returns the console with pprof and metrics, which need no token, on their usual paths.
func (c *operatorConsole) beside(profiles http.Handler) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("/metrics", profiles)
	routes.Handle("/debug/", profiles)
	routes.Handle("/", c)
	return routes
}

// announce prints the console's address, if it is listening. The token follows a #, so that a browser
// sends it nowhere.
func (c *operatorConsole) announce(out io.Writer, listening *net.TCPAddr) {
	if listening == nil {
		return
	}
	reachable := *listening
	if reachable.IP.IsUnspecified() {
		reachable.IP = net.IPv4(127, 0, 0, 1)
	}
	address := "http://" + reachable.String() + "/"
	if c.madeUpToken != "" {
		address += "#token=" + c.madeUpToken
	}
	_, _ = fmt.Fprintln(out, "  Console:         "+address)
}
