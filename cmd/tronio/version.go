package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

type versionCommand struct{}

func (versionCommand) Run(c streams) error {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = cmp.Or(build.Main.Version, version)
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" {
				version += " commit " + setting.Value
			}
		}
	}
	_, err := fmt.Fprintf(c.out, "tronio %s %s %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
