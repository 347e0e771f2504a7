package main

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestDeviceOutlastsARunAndDiffersForEachServerAndUser(t *testing.T) {
	device := func(address string) string {
		t.Helper()
		got, err := storedDevice(address)
		if err != nil {
			t.Fatal(err)
		}
		return got
	}
	state := t.TempDir()
	t.Setenv("XDG_STATE_HOME", state)
	first := device("wss://game.test/socket")
	if again := device("wss://GAME.test:443/socket?room=K7QXM"); again != first {
		t.Errorf("the same server got %s, and then %s", first, again)
	}
	if device("wss://other.test/socket") == first || device("ws://game.test/socket") == first {
		t.Error("another origin got the same device")
	}
	info, err := os.Stat(filepath.Join(state, "tronio", deviceFile))
	if err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the secret's file is %v, %v", info, err)
	}

	t.Setenv("XDG_STATE_HOME", t.TempDir())
	if device("wss://game.test/socket") == first {
		t.Error("another user got the same device")
	}
	t.Setenv("XDG_STATE_HOME", filepath.Join(state, "tronio", deviceFile))
	if _, err := storedDevice("wss://game.test/socket"); err == nil {
		t.Error("a file was taken for the state folder")
	}
}
