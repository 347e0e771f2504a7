package enginetest

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"tronio/internal/e2e/missing"
)

// firefox drives Firefox by WebDriver BiDi, which it speaks with no driver program.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	lastID int
	// tab is the id of the browsing context.
	tab string
	// downloads is the folder in which it saves files.
	downloads string
}

func startFirefox(t *testing.T, s *server) *firefox {
	t.Helper()
	program := missing.Program(t, "firefox-esr", "firefox-esr", "firefox")
	f := &firefox{t: t, downloads: t.TempDir()}
	profile := newProfile(t, s, f.downloads)
	process := start(t, nil, program, "--headless", "--new-instance", "--profile", profile, "--remote-debugging-port", "0", "about:blank")

	address := process.announced(`WebDriver BiDi listening on (ws://\S+)\n`)
	var err error
	f.socket, _, err = websocket.Dial(t.Context(), address+"/session", nil)
	if err != nil {
		t.Fatal(err)
	}
	f.socket.SetReadLimit(-1)
	f.call("session.new", object{"capabilities": object{}}, nil)
	t.Cleanup(f.close)

	var tree struct{ Contexts []struct{ Context string } }
	f.call("browsingContext.getTree", object{}, &tree)
	f.tab = tree.Contexts[0].Context
	// The window is small, because the picture is drawn in software.
	f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": 800, "height": 450}}, nil)
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": []string{f.tab}}, nil)
	return f
}

// newProfile returns a profile whose only way out is the test's server.
func newProfile(t *testing.T, s *server, downloads string) string {
	t.Helper()
	proxy := s.Listener.Addr().(*net.TCPAddr)
	preferences := object{
		"network.proxy.type":                         1,
		"network.proxy.http":                         proxy.IP,
		"network.proxy.http_port":                    proxy.Port,
		"network.proxy.ssl":                          proxy.IP,
		"network.proxy.ssl_port":                     proxy.Port,
		"network.proxy.failover_direct":              false,
		"network.proxy.allow_bypass":                 false,
		"network.dns.disabled":                       true,
		"network.trr.mode":                           5, // This turns DNS over HTTPS off.
		"network.connectivity-service.enabled":       false,
		"media.peerconnection.ice.proxy_only":        true,
		"browser.download.folderList":                2, // This chooses the folder below.
		"browser.download.dir":                       downloads,
		"browser.download.alwaysOpenPanel":           false,
		"dom.ipc.processPrelaunch.enabled":           false,
		"browser.newtabpage.activity-stream.enabled": false,
	}
	var script strings.Builder
	for name, value := range preferences {
		encoded, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&script, "user_pref(%q, %s);\n", name, encoded)
	}
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(script.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return profile
}

// call sends a command and decodes its result, if one is wanted. An error or warning that the
// console reports meanwhile fails the test.
func (f *firefox) call(method string, params object, result any) {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	f.lastID++
	if err := wsjson.Write(ctx, f.socket, object{"id": f.lastID, "method": method, "params": params}); err != nil {
		f.t.Fatalf("%s: %v", method, err)
	}

	for {
		var reply struct {
			Type    string
			Message string
			Result  json.RawMessage
			Params  struct{ Level, Text string }
		}
		if err := wsjson.Read(ctx, f.socket, &reply); err != nil {
			f.t.Fatalf("%s: %v", method, err)
		}
		switch {
		case reply.Type == "error":
			f.t.Fatalf("%s: %s", method, reply.Message)
		case reply.Type == "success":
			decode(f.t, reply.Result, result)
			return
		case reply.Params.Level == "error" || reply.Params.Level == "warn":
			f.t.Errorf("console: %s", reply.Params.Text)
		}
	}
}

// close returns once Firefox has let go of its socket, late in its shutdown.
func (f *firefox) close() {
	defer f.socket.CloseNow()
	f.call("browser.close", object{}, nil)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	<-f.socket.CloseRead(ctx).Done()
}

func (f *firefox) navigate(url string) {
	f.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) evaluate(promise string) string {
	f.t.Helper()
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	f.call("script.evaluate", object{"expression": promise, "target": object{"context": f.tab}, "awaitPromise": true}, &outcome)
	if outcome.ExceptionDetails != nil {
		f.t.Fatalf("%s, in %s", outcome.ExceptionDetails.Text, promise)
	}
	return outcome.Result.Value
}

func (f *firefox) perform(input object) {
	f.t.Helper()
	f.call("input.performActions", object{"context": f.tab, "actions": []object{input}}, nil)
}
