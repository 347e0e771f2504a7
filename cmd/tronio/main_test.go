package main

import (
	"bufio"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// refusal runs a command line that should fail at once, and returns the error.
func refusal(t *testing.T, line string) string {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cancel() // a server that does start stops again
	t.Setenv("TRONIO_ADDR", "127.0.0.1:0")
	t.Setenv("TRONIO_ADMIN", "off")
	t.Setenv("TRONIO_UDP", "127.0.0.1:0")
	err := run(ctx, strings.Fields(line), streams{io.Discard, io.Discard})
	if err == nil {
		t.Fatalf("%q was accepted", line)
	}
	return err.Error()
}

// serve starts the server, and returns the address that it prints.
func serve(t *testing.T, args ...string) string {
	t.Helper()
	t.Setenv("TRONIO_ADMIN", "off")
	t.Setenv("TRONIO_UDP", "127.0.0.1:0")
	printed, out := io.Pipe()
	ended := make(chan error)
	go func() { err := run(t.Context(), args, streams{out, io.Discard}); out.Close(); ended <- err }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if _, address, ok := strings.Cut(lines.Text(), "://"); ok {
			go io.Copy(io.Discard, printed)
			return address
		}
	}
	t.Fatal("no address was printed")
	return ""
}

func TestWrongFlagOrValueIsNamedInOneLine(t *testing.T) {
	for _, line := range []string{
		"--arena-size 499", "--arena-size 4001", "--arena-size 0", "--arena-size 1,000", "--arena-size 1e3", "--bots=-1", "--bots 32",
		"--max-players 0", "--max-players 257", "--mode chess", "--seed=-1", "--allow-origin example.org",
		"--allow-origin https://*.example.org", "--trusted-proxies proxy.test", "--max-connections 0",
		"--max-connections-per-address=-2", "--addr localhost", "--addr 127.0.0.1:99999", "--log-level loud", "--colour",
		"--public-url example.org", "--admin nowhere", "--flight-recorder main.go", "--flight-threshold 0s",
		"--wire binary", "--journal main.go", "--udp nowhere", "--public-udp example.org",
		"--tls-cert main.go", "--tls-key main.go --tls-cert main.go", "--node-url nowhere --nats nats://127.0.0.1:1",
	} {
		flag, _, _ := strings.Cut(strings.Fields(line)[0], "=")
		if got := refusal(t, "serve "+line); !strings.Contains(got, flag) || strings.Contains(got, "\n") {
			t.Errorf("%s: %s", line, got)
		}
	}
}

func TestEveryServeFlagReadsItsEnvironmentVariable(t *testing.T) {
	parser, err := kong.New(&serveCommand{}, defaults())
	if err != nil {
		t.Fatal(err)
	}
	for _, flag := range parser.Model.Flags[1:] { // after --help
		if want := "TRONIO_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")); !reflect.DeepEqual(flag.Envs, []string{want}) {
			t.Errorf("--%s reads %v", flag.Name, flag.Envs)
		}
	}
	t.Setenv("TRONIO_BOTS", "many")
	if got := refusal(t, ""); !strings.Contains(got, "TRONIO_BOTS") {
		t.Errorf("got %s", got)
	}
	t.Setenv("PORT", "5000")
	if got := defaults()["addr"]; got != ":5000" {
		t.Errorf("with PORT set the default address is %s", got)
	}
}

func TestBlankEnvironmentVariablesCountAsUnset(t *testing.T) {
	t.Setenv("TRONIO_SEED", "")
	t.Setenv("TRONIO_BOTS", " 2\r")
	if address := serve(t, "--addr", "127.0.0.1:0"); !strings.HasPrefix(address, "127.0.0.1:") {
		t.Errorf("serving at %s", address)
	}
}

func TestServeIsTheDefaultAndPrintsAnAddressThatWorks(t *testing.T) {
	address := serve(t, "--addr", "127.0.0.1:0")
	response, err := http.Get("http://" + address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "<canvas") {
		t.Errorf("got %.80s", page)
	}
	if got := refusal(t, "--addr "+address); !strings.Contains(got, "--addr") || !strings.Contains(got, "in use") {
		t.Errorf("a second server on that port: %s", got)
	}
}

func TestAnnouncementOffersOnlyAddressesThatAreBound(t *testing.T) {
	lan := []netip.Addr{netip.MustParseAddr("192.0.2.7")}
	for bound, want := range map[string][]string{
		"[::]:8080":      {"http://localhost:8080", "http://192.0.2.7:8080"},
		"127.0.0.1:80":   {"http://127.0.0.1:80"},
		"192.0.2.9:9000": {"http://192.0.2.9:9000"},
	} {
		var out strings.Builder
		here, others := pageURLs("http", netip.MustParseAddrPort(bound), lan)
		announce(&out, here, others)
		var got []string
		for word := range strings.FieldsSeq(out.String()) {
			if strings.HasPrefix(word, "http") {
				got = append(got, word)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("bound to %s: %v", bound, got)
		}
	}
	for _, address := range lanAddresses() {
		if ip := net.IP(address.AsSlice()); ip.IsLoopback() || ip.IsLinkLocalUnicast() {
			t.Errorf("%s is offered to friends", address)
		}
	}
}

func TestAdminHasItsOwnPortAndOnlyAChosenOneMustBeFree(t *testing.T) {
	taken := serve(t, "--addr", "127.0.0.1:0")
	if got := refusal(t, "--admin "+taken); !strings.Contains(got, "--admin") {
		t.Errorf("got %s", got)
	}
	if holder, err := net.Listen("tcp", defaultAdmin); err == nil { // or else something holds it already
		defer holder.Close()
	}
	var log strings.Builder
	_, err := new(adminFlags).serveAdmin(t.Context(), nil, slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil || !strings.Contains(log.String(), "WARN") {
		t.Errorf("with the default port taken: %v, log %q", err, &log)
	}
}
