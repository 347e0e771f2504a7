package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
)

// serveConsole starts a server, and returns its console's address. The function stops it, and returns its log.
func serveConsole(t *testing.T, flags ...string) (address string, stop func() string) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	var log strings.Builder
	ended := make(chan error, 1)
	go func() {
		ended <- run(ctx, append(flags, "--addr=127.0.0.1:0", "--admin=127.0.0.1:0", "--udp=off"), streams{out, &log})
		out.Close()
	}()
	stop = func() string {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
		return log.String()
	}
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "Console:"); found {
			go io.Copy(io.Discard, printed)
			return strings.TrimSpace(address), stop
		}
	}
	t.Fatalf("no console was printed: %s", stop())
	return "", nil
}

func statusWith(t *testing.T, token, address string) int {
	t.Helper()
	request, _ := http.NewRequest(http.MethodGet, address, nil)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	return response.StatusCode
}

func TestMadeUpTokenIsPrintedAndProfilesNeedNone(t *testing.T) {
	printed, stop := serveConsole(t)
	address, token, _ := strings.Cut(printed, "#token=")
	if status := statusWith(t, token, address+"api/overview"); status != http.StatusOK || len(token) < 20 {
		t.Errorf("%s got %d", printed, status)
	}
	for path, want := range map[string]int{"": 200, "metrics": 200, "debug/pprof/": 200, "debug/pprof/heap": 200, "debug/pprof/cmdline": 404, "api/overview": 401} {
		if status := statusWith(t, "", address+path); status != want {
			t.Errorf("/%s with no token got %d", path, status)
		}
	}
	if log := stop(); strings.Contains(log, token) {
		t.Errorf("the log is %s", log)
	}
}

func TestGivenSecretsAreNeitherPrintedNorLogged(t *testing.T) {
	address, stop := serveConsole(t, "--admin-token= hunter2 ", "--password=sesame", "--max-rooms=1", "--max-bots=0", "--log-level=debug")
	if status := statusWith(t, "hunter2", address+"api/overview"); status != http.StatusOK || strings.Contains(address, "#") {
		t.Errorf("%s got %d", address, status)
	}
	if log := stop(); strings.Contains(log, "hunter2") || strings.Contains(log, "sesame") || !strings.Contains(log, "easy to guess") {
		t.Errorf("the log is %s", log)
	}
}

func TestWrongCapOrSecretIsNamedButNotRepeated(t *testing.T) {
	for _, line := range []string{"--max-rooms=0", "--max-rooms=-1", "--max-bots=-1", "--admin-token=sésame", "--password=" + strings.Repeat("same", 70)} {
		flag, _, _ := strings.Cut(line, "=")
		if got := refusal(t, line); !strings.HasPrefix(got, flag+" ") || strings.Contains(got, "same") {
			t.Errorf("%s: %s", flag, got)
		}
	}
}
