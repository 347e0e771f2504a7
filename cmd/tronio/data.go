package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"tronio/transport"
)

const noFolderWarning = "going on without a data folder, so rooms, bans and high scores end with this process; choose one with --data"

// dataFolder returns the folder that outlasts the process, or "" for none. Nobody asked for the default
// one, so it is no failure if that cannot be made.
func (s *serveCommand) dataFolder(log *slog.Logger) string {
	typed := strings.TrimSpace(s.Data)
	switch {
	case isOff(typed):
		return ""
	case typed != "":
		return expandHome(typed)
	case s.NATS != "" && len(s.Domain) == 0:
		return "" // A node of a cluster keeps only certificates there.
	}

	folder, err := defaultDataFolder(s.Addr)
	if err == nil && folder != "" {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		log.Warn(noFolderWarning, "error", err)
		return ""
	}
	return folder
}

// defaultDataFolder returns "" for port 0, where nobody could find the server again after a restart.
func defaultDataFolder(addr string) (string, error) {
	address, err := hostAndPort("--addr", "", addr)
	if err != nil {
		return "", err
	}
	_, service, _ := net.SplitHostPort(address)
	port, err := net.LookupPort("tcp", service)
	if err != nil || port == 0 {
		return "", err
	}
	// systemd lists every folder that the unit names.
	if folders := filepath.SplitList(strings.TrimSpace(os.Getenv("STATE_DIRECTORY"))); len(folders) > 0 {
		return folders[0], nil
	}
	state, err := userStateFolder()
	if err != nil {
		return "", fmt.Errorf("finding the user's state folder: %w", err)
	}
	return filepath.Join(state, "port-"+strconv.Itoa(port)), nil
}

// expandHome does what a shell does not do in --data=~/tron, nor systemd in a variable.
func expandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || path != "~" && !strings.HasPrefix(path, "~/") {
		return path
	}
	return filepath.Join(home, path[1:])
}

// startServer is transport.NewServer, but goes on without a default folder that cannot be used.
func (s *serveCommand) startServer(config transport.Config) (*transport.Server, error) {
	server, err := transport.NewServer(config)
	wrong, isOfConfig := errors.AsType[*transport.ConfigError](err)
	if isOfConfig && wrong.Field == "DataDir" && strings.TrimSpace(s.Data) == "" {
		config.Logger.Warn(noFolderWarning, "error", "the default "+wrong.Problem)
		config.DataDir = ""
		return transport.NewServer(config)
	}
	if err == nil && config.DataDir != "" && s.NATS == "" {
		config.Logger.Info("rooms, bans and high scores are kept on disk", "folder", config.DataDir)
	}
	return server, err
}
