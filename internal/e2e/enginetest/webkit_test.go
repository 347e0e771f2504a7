package enginetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"testing"

	"tronio/internal/e2e/missing"
)

// webkit drives WebKitGTK, which shares its engine with Safari, by classic WebDriver.
type webkit struct {
	t *testing.T
	// url is the driver's address, and then the session's.
	url string
}

// driverClient has no proxy, whatever the environment says.
var driverClient = &http.Client{Transport: &http.Transport{}, Timeout: patience}

// listenForFaults runs once a page has loaded, because this driver gives no access to the console.
const listenForFaults = `(async () => {
	globalThis.faults = [];
	addEventListener("error", (event) => faults.push(event.message));
	addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
	addEventListener("securitypolicyviolation", (event) => faults.push("the policy's " + event.violatedDirective + " was violated"));
})()`

func startWebKit(t *testing.T, s *server) *webkit {
	t.Helper()
	program := missing.Program(t, "webkit2gtk-driver", "WebKitWebDriver")
	// WebKitGTK has no headless mode, so it gets a screen that nobody sees.
	screen := start(t, nil, missing.Program(t, "xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x768x24")
	display := screen.announced(`(?m)^(\d+)\n`)

	port := freePort(t)
	// Plain software drawing is several times faster than an emulated GPU.
	environment := []string{"DISPLAY=:" + display, "WEBKIT_DISABLE_COMPOSITING_MODE=1"}
	start(t, environment, program, "--host=127.0.0.1", fmt.Sprintf("--port=%d", port))
	w := &webkit{t: t, url: fmt.Sprintf("http://127.0.0.1:%d", port)}
	if !eventually(w.listens) {
		t.Fatal("the driver never listened")
	}

	proxy := s.Listener.Addr().String()
	capabilities := object{
		"proxy": object{"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy, "noProxy": []string{"127.0.0.1"}},
	}
	var session struct{ SessionID string }
	w.call(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &session)
	w.url += "/session/" + session.SessionID
	t.Cleanup(func() { w.call(http.MethodDelete, "", object{}, nil) })
	t.Cleanup(w.reportFaults)
	return w
}

// freePort finds one for the driver, which cannot choose its own.
func freePort(t *testing.T) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func (w *webkit) listens() bool {
	response, err := driverClient.Get(w.url + "/status")
	if err != nil {
		return false
	}
	response.Body.Close()
	return true
}

// call sends a command and decodes its result, if one is wanted.
func (w *webkit) call(method, path string, params object, result any) {
	w.t.Helper()
	body, err := json.Marshal(params)
	if err != nil {
		w.t.Fatal(err)
	}
	request, err := http.NewRequest(method, w.url+path, bytes.NewReader(body))
	if err != nil {
		w.t.Fatal(err)
	}
	response, err := driverClient.Do(request)
	if err != nil {
		w.t.Fatal(err)
	}
	defer response.Body.Close()

	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
		w.t.Fatalf("%s: %s %s, %v\nthe request was %s", path, response.Status, reply.Value, err, body)
	}
	decode(w.t, reply.Value, result)
}

func (w *webkit) navigate(url string) {
	w.t.Helper()
	w.reportFaults()
	w.call(http.MethodPost, "/url", object{"url": url}, nil)
	w.evaluate(listenForFaults)
}

// reportFaults fails the test if the present page has had any.
func (w *webkit) reportFaults() {
	w.t.Helper()
	if faults := w.evaluate(`Promise.resolve(globalThis.faults?.join("; "))`); faults != "" {
		w.t.Errorf("the page had faults: %s", faults)
	}
}

func (w *webkit) evaluate(promise string) string {
	w.t.Helper()
	var value string
	w.call(http.MethodPost, "/execute/sync", object{"script": "return " + promise, "args": []any{}}, &value)
	return value
}

func (w *webkit) perform(input object) {
	w.t.Helper()
	w.call(http.MethodPost, "/actions", object{"actions": []object{input}}, nil)
}
