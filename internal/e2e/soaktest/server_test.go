//go:build linux

package soaktest

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"
)

const (
	// memoryCap is the most data that a process under trial may map, in KiB.
	memoryCap = 1 << 20
	// patience bounds the wait for something that must happen.
	patience = time.Minute
)

// binary is the path of the program.
type binary string

var prebuilt = flag.String("binary", "", "the absolute path of a program to try, in place of one built from this checkout")

func build(b *testing.B) binary {
	if *prebuilt != "" {
		return binary(*prebuilt)
	}
	path := filepath.Join(b.TempDir(), "tronio")
	if out, err := exec.Command("go", "build", "-o", path, "../../../cmd/tronio").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return binary(path)
}

// capped returns a command that dies if it passes memoryCap, or if this process does.
func (path binary) capped(args ...string) *exec.Cmd {
	cmd := exec.Command("sh", append([]string{"-c", fmt.Sprintf(`ulimit -d %d && exec "$0" "$@"`, memoryCap), string(path)}, args...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// server is a running `tronio serve`, on loopback.
type server struct {
	b           *testing.B
	host, admin string // with their ports
	process     procfs.Proc
}

// serve starts a server. When the benchmark ends, it must stop cleanly, and have logged no error.
func (path binary) serve(b *testing.B, flags ...string) *server {
	log, err := os.Create(filepath.Join(b.TempDir(), "log"))
	must(b, err)
	cmd := path.capped(append([]string{"--addr=127.0.0.1:0", "--admin=127.0.0.1:0", "--udp=127.0.0.1:0"}, flags...)...)
	cmd.Stderr = log
	printed, err := cmd.StdoutPipe()
	must(b, err)
	must(b, cmd.Start())
	logged := func() string { text, _ := os.ReadFile(log.Name()); return string(text) }
	b.Cleanup(func() {
		cmd.Process.Signal(syscall.SIGTERM)
		if err := cmd.Wait(); err != nil || strings.Contains(logged(), "level=ERROR") || strings.Contains(logged(), "panic") {
			b.Errorf("the server ended with %v, and logged:\n%.8000s", err, logged())
		}
		log.Close()
	})
	s := &server{b: b}
	for lines := bufio.NewScanner(printed); s.host == "" && lines.Scan(); {
		_, s.host, _ = strings.Cut(lines.Text(), "http://")
	}
	_, after, _ := strings.Cut(logged(), "url=http://")
	s.admin, _, _ = strings.Cut(after, "\n")
	s.process, err = procfs.NewProc(cmd.Process.Pid)
	must(b, err)
	return s
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (s *server) socket(query string) string { return "ws://" + s.host + "/socket?" + query }

// answer is one from the HTTP API. Code is a room's, or an error's.
type answer struct {
	Status        int
	Code, Message string
}

func (s *server) ask(method, path, body string, header http.Header) (a answer, err error) {
	request, _ := http.NewRequest(method, "http://"+s.host+path, strings.NewReader(body))
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return a, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	a.Status = response.StatusCode
	if json.Unmarshal(text, &a) != nil {
		a.Message = string(text)
	}
	return a, err
}

// metrics returns the server's, by name and labels, straight after a garbage collection.
func (s *server) metrics() map[string]float64 {
	var text []byte
	for _, path := range []string{"/debug/pprof/heap?gc=1", "/metrics"} {
		response, err := http.Get("http://" + s.admin + path)
		must(s.b, err)
		text, _ = io.ReadAll(response.Body)
		response.Body.Close()
	}
	values := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		values[name], _ = strconv.ParseFloat(value, 64)
	}
	return values
}

func (s *server) peakMB() float64 {
	status, err := s.process.NewStatus()
	must(s.b, err)
	return float64(status.VmHWM) / 1e6
}
