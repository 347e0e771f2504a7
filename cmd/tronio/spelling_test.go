package main

import (
	"context"
	"io"
	"net"
	"os"
	"strings"
	"testing"
)

// printed runs a command line that should work, and returns its output and its log. A server stops at once.
func printed(t *testing.T, line string) string {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if strings.HasPrefix(line, "serve") {
		cancel()
	}
	t.Setenv("TRONIO_ADDR", "127.0.0.1:0")
	t.Setenv("TRONIO_ADMIN", "off")
	t.Setenv("TRONIO_UDP", "off")
	var out strings.Builder
	if err := run(ctx, strings.Fields(line), streams{&out, &out}); err != nil {
		t.Errorf("%s: %v", line, err)
	}
	return out.String()
}

func TestOrdinarySpellingsWork(t *testing.T) {
	for line, want := range map[string]string{
		"profile --riders 010 --seed 009 --ticks 01 --scenario BRAWL --json": `"riders":10,"ticks":1,"seed":9,`,

		"serve --arena-size 0600":                 "running",
		"serve --mode SNAKE --arena-size 5000":    "running",
		"serve --wire JSON --admin OFF --udp Off": "running",
		"serve --log-level warning":               "running",
		"serve --addr 127.0.0.1:0/":               "running",
		"serve --addr http://127.0.0.1:0/":        "running",
		"serve --nats-ca f":                       "--nats-ca does nothing without --nats",
		"--version":                               "tronio (devel)",
		"help":                                    "Commands:",
		"help loadtest":                           "--clients",
		"help replay info":                        "replay info <file>",
	} {
		if got := printed(t, line); !strings.Contains(got, want) {
			t.Errorf("%s: no %q in %s", line, want, got)
		}
	}
}

func TestClientsTakeTheAddressAsTheServerPrintsIt(t *testing.T) {
	address := "http://" + serve(t, "--addr=127.0.0.1:0") + "/"
	for _, line := range []string{"health --addr " + address, "loadtest --clients 1 --warm-up 0s --duration 200ms --wire JSON " + address} {
		if err := run(t.Context(), strings.Fields(line), streams{io.Discard, io.Discard}); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestPortInUseOnWindowsGetsTheSameAdvice(t *testing.T) {
	_, err := bind("--addr", "", "8080", func(string) (net.Listener, error) {
		return nil, &net.OpError{Op: "listen", Err: os.NewSyscallError("bind", winsockAddressInUse)}
	})
	if !strings.Contains(err.Error(), "choose another port") {
		t.Error(err)
	}
}
