package main

import (
	"os"
	"path/filepath"
	"runtime"
)

// userStateFolder returns the folder in which this program keeps things for the user who runs it. It may not exist yet.
func userStateFolder() (string, error) {
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "tronio"), nil
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		applications, err := os.UserConfigDir()
		return filepath.Join(applications, "tronio"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", "tronio"), err
}
