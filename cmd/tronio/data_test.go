package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tronio/internal/datafile"
	"tronio/transport"
)

// TestMain keeps every test of this package out of the real state folder.
func TestMain(m *testing.M) {
	state, err := os.MkdirTemp("", "tronio-state")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(state)
	os.Setenv("XDG_STATE_HOME", state)
	os.Unsetenv("STATE_DIRECTORY")
	os.Unsetenv("TRONIO_DATA")
	m.Run()
}

func TestWhichDataFolderIsUsed(t *testing.T) {
	state := t.TempDir()
	unit := filepath.Join(t.TempDir(), "unit")
	t.Setenv("XDG_STATE_HOME", state)
	t.Setenv("HOME", state)
	for _, c := range []struct{ addr, data, nats, stateDirectory, want string }{
		{addr: ":8080", want: filepath.Join(state, "tronio", "port-8080")},
		{addr: "http://127.0.0.1:09000/", data: " ", want: filepath.Join(state, "tronio", "port-9000")},
		{addr: ":8080", stateDirectory: unit + string(filepath.ListSeparator) + "other", want: unit},
		{addr: ":8080", data: " OFF ", stateDirectory: unit},
		{addr: "127.0.0.1:0", stateDirectory: unit},
		{addr: ":8080", nats: "nats://127.0.0.1:4222"},
		{addr: ":0", data: "here", stateDirectory: unit, want: "here"},
		{addr: ":0", data: "~/tron", want: filepath.Join(state, "tron")},
	} {
		t.Setenv("STATE_DIRECTORY", c.stateDirectory)
		s := serveCommand{Addr: c.addr, Data: c.data}
		s.NATS = c.nats
		if got := s.dataFolder(slog.New(slog.DiscardHandler)); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestOnlyAChosenDataFolderMustBeUsable(t *testing.T) {
	held := t.TempDir()
	serve(t, "--addr=127.0.0.1:0", "--data", held)
	for folder, want := range map[string]string{held: "another server", filepath.Join(held, datafile.Name): "not a directory"} {
		if got := refusal(t, "--data "+folder); !strings.HasPrefix(got, "--data") || !strings.Contains(got, want) {
			t.Errorf("for %s: %s", folder, got)
		}

		t.Setenv("STATE_DIRECTORY", folder)
		var logged strings.Builder
		log := slog.New(slog.NewTextHandler(&logged, nil))
		s := serveCommand{Addr: ":8080"}
		server, err := s.startServer(transport.Config{DataDir: s.dataFolder(log), Logger: log})
		if err != nil {
			t.Fatal(err)
		}
		server.Shutdown(context.Background())
		if got := logged.String(); !strings.Contains(got, "without a data folder") || !strings.Contains(got, want) {
			t.Errorf("with %s as the default, it logged %s", folder, got)
		}
	}
}
