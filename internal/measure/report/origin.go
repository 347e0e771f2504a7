package report

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/klauspost/cpuid/v2"
)

// Machine describes this computer. It has no name of a host or a person, as reports get passed around.
func Machine() string {
	machine := fmt.Sprintf("%d cores, %s/%s, %s", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	if cpuid.CPU.BrandName == "" {
		return machine
	}
	return cpuid.CPU.BrandName + ", " + machine
}

// OwnCommit is the Commit of the running program.
func OwnCommit() string {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return ""
	}
	return Commit(build)
}

// Commit returns the commit that a program was built from, or "" if it does not say. `go run` leaves it out.
func Commit(build *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, setting := range build.Settings {
		settings[setting.Key] = setting.Value
	}
	return DescribeCommit(settings["vcs.revision"], settings["vcs.modified"] == "true")
}

// DescribeCommit shortens a commit's hash, and says if the files had been changed since.
func DescribeCommit(hash string, modified bool) string {
	if modified {
		return fmt.Sprintf("%.10s with changes", hash)
	}
	return fmt.Sprintf("%.10s", hash)
}
