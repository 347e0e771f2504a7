// Command wasmgen builds the page's WebAssembly file, and records a hash of its sources.
// `go generate ./client` runs it, in that folder.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	source  = "tronio/cmd/simwasm"
	product = "sim.wasm.gz"
	record  = "sim.wasm.sum"
	// buildDigits is how much of the sources' hash names a build, as in client.SimBuild.
	buildDigits = 16
)

// inlined are the packages that are built with inlining. Everywhere, it would add 100 KB to the download.
var inlined = []string{
	"math", "tronio/ecs", "tronio/internal/game/bot", // Without these, bots take six times as long.
	"bytes", "internal/strconv", "tronio/internal/play/replica", // These speed up seeks in a replay.
	"tronio/systems", "tronio/systems/knockout", "tronio/internal/play/predict", "tronio/internal/wire", // These run in every frame.
}

func main() {
	if err := generate(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "wasmgen:", err)
		os.Exit(1)
	}
}

func generate(ctx context.Context) error {
	scratch, err := os.MkdirTemp("", "wasmgen")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	built := filepath.Join(scratch, "sim.wasm")
	sources, err := hashSources(ctx)
	if err != nil {
		return err
	}
	linking := "-ldflags=-s -w -buildid= -X main.simBuild=" + sources[:buildDigits]
	flags := []string{"build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", linking, "-gcflags=all=-l"}
	for _, hot := range inlined {
		flags = append(flags, "-gcflags="+hot+"=")
	}
	if _, err := goTool(ctx, append(flags, "-o", built, source)...); err != nil {
		return err
	}
	wasm, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	if wasm, err = shrink(wasm); err != nil {
		return err
	}
	gzipped, err := compress(ctx, wasm)
	if err != nil {
		return err
	}
	sum, err := sumOf(ctx, gzipped)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(product, gzipped, 0o644), os.WriteFile(record, []byte(sum), 0o644))
}

// compress uses libdeflate, whose gzip files are 5% smaller than those of Go's own package.
func compress(ctx context.Context, data []byte) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "libdeflate-gzip", "-12", "-c")
	cmd.Stdin = bytes.NewReader(data)
	gzipped, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w (it is in Debian's libdeflate-tools, and in libdeflate from Homebrew or conda-forge)", err)
	}
	return gzipped, nil
}

// goTool runs go for the browser's platform, and returns what it prints.
func goTool(ctx context.Context, args ...string) (string, error) {
	var problems bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0", "GOFLAGS=")
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &problems)
	}
	return string(out), nil
}
