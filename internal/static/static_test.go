package static

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

func get(t *testing.T, script, path string, headers ...string) *httptest.ResponseRecorder {
	t.Helper()
	h, err := New(fstest.MapFS{"index.html": {Data: []byte("<canvas>")}, "html/menu.html": {}, "src/main.js": {Data: []byte(script)}})
	if err != nil {
		t.Fatal(err)
	}
	r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	h.ServeHTTP(w, r)
	return w
}

func TestIndexIsServedWithAStrictPolicy(t *testing.T) {
	w := get(t, "", "/?room=ABCDE")
	policy := w.Header().Get("Content-Security-Policy")
	if w.Body.String() != "<canvas>" || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "'unsafe") {
		t.Errorf("body %q, policy %q", w.Body, policy)
	}
	for _, path := range []string{"/src", "/src/", "/embed.go"} {
		if code := get(t, "", path).Code; code != http.StatusNotFound {
			t.Errorf("%s: status %d", path, code)
		}
	}
}

func TestFilesAreCompressedForThoseWhoAsk(t *testing.T) {
	for accepted, want := range map[string]bool{"": false, "br": false, "gzip;q=0": false, "br, GZIP": true, "gzip; q=0.5": true} {
		w := get(t, "let a", "/src/main.js", "Accept-Encoding", accepted)
		var body io.Reader = w.Body
		zipped := w.Header().Get("Content-Encoding") == "gzip"
		if zipped {
			body, _ = gzip.NewReader(body)
		}
		if text, _ := io.ReadAll(body); zipped != want || string(text) != "let a" || w.Header().Get("Content-Type") != types[".js"] {
			t.Errorf("%q: body %q, headers %v", accepted, text, w.Header())
		}
	}
}

func TestETagHoldsUntilTheFileChanges(t *testing.T) {
	tag := get(t, "let a", "/src/main.js").Header().Get("ETag")
	for script, want := range map[string]int{"let a": http.StatusNotModified, "let b": http.StatusOK} {
		if code := get(t, script, "/src/main.js", "If-None-Match", tag).Code; code != want {
			t.Errorf("%s: status %d, want %d", script, code, want)
		}
	}
}

func TestFileThatIsCompressedAlreadyIsServedBothWays(t *testing.T) {
	gzipped := get(t, "wasm", "/src/main.js", "Accept-Encoding", "gzip").Body.String()
	h, err := New(fstest.MapFS{"sim.wasm.gz": {Data: []byte(gzipped)}})
	for accepts, want := range map[string]string{"gzip": gzipped, "": "wasm"} {
		r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/sim.wasm", nil), httptest.NewRecorder()
		r.Header.Set("Accept-Encoding", accepts)
		if h.ServeHTTP(w, r); err != nil || w.Body.String() != want || w.Header().Get("Content-Type") != "application/wasm" {
			t.Errorf("accepting %q: %v, %q, %v", accepts, err, w.Body, w.Header())
		}
	}
}

// FuzzAcceptEncoding checks that a client never gets gzip unless it has named it.
func FuzzAcceptEncoding(f *testing.F) {
	f.Add("br;q=1.0, GZIP; q=0.5, *;q=0")
	f.Fuzz(func(t *testing.T, accepted string) {
		named := strings.Contains(strings.ToLower(strings.ReplaceAll(accepted, " ", "")), "gzip")
		if !named && (acceptsGzip(accepted) || acceptsGzip(accepted+",gzip;q=0") || !acceptsGzip(accepted+",gzip")) {
			t.Errorf("%q was misread", accepted)
		}
	})
}
