package static

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// build returns a small site, with some files replaced or added, and its page.
func build(t *testing.T, namesAndTexts ...string) (*Site, *Page) {
	t.Helper()
	files := fstest.MapFS{}
	all := append([]string{
		"index.html", `{{importMap}}{{preload "src/main.js"}}{{template "menu.html" .}}`,
		"html/menu.html", "<canvas>{{.}}",
		"src/main.js", "/** @import { T } from \"./types.js\" */\nimport {\n  a,\n} from \"./ui/a.js\";\nimport(\"./later.js\");\n",
		"src/ui/a.js", "import \"../b.js\";\nexport { a } from \"../main.js\";\n",
		"src/b.js", "let b",
		"src/later.js", "",
		"src/types.js", "",
	}, namesAndTexts...)
	for pair := range slices.Chunk(all, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	site, err := New(files)
	if err != nil {
		t.Fatal(err)
	}
	page, err := site.Page("index.html", "data")
	if err != nil {
		t.Fatal(err)
	}
	return site, page
}

func get(h http.Handler, path string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, "/"+path, nil)
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func TestPageHasAStrictPolicyAndIsAskedForOnEveryVisit(t *testing.T) {
	site, page := build(t)
	w := get(page, "")
	policy := w.Header().Get("Content-Security-Policy")
	if !strings.HasSuffix(w.Body.String(), "<canvas>data") || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "'unsafe") {
		t.Errorf("body %q, policy %q", w.Body, policy)
	}
	if w.Header().Get("Cache-Control") != "no-cache" || w.Header().Get(BuildHeader) != site.Build {
		t.Errorf("headers %v", w.Header())
	}

	tag := w.Header().Get("ETag")
	for script, want := range map[string]int{"let b": http.StatusNotModified, "let c": http.StatusOK} {
		_, page := build(t, "src/b.js", script)
		if code := get(page, "", "If-None-Match", tag).Code; code != want {
			t.Errorf("%s: status %d, want %d", script, code, want)
		}
	}
}

func TestPagePreloadsTheStaticImportsAndNoOthers(t *testing.T) {
	_, page := build(t)
	var got []string
	for _, found := range regexp.MustCompile(`modulepreload" href="(\S+)\.\w+\.js"`).FindAllStringSubmatch(get(page, "").Body.String(), -1) {
		got = append(got, found[1])
	}
	if want := []string{"src/main", "src/ui/a", "src/b"}; !slices.Equal(got, want) {
		t.Errorf("preloads %v, want %v", got, want)
	}
}

func TestAnotherBuildServesOnlyTheFilesThatAreTheSame(t *testing.T) {
	old, _ := build(t)
	next, _ := build(t, "src/b.js", "let c")
	if old.Build == next.Build {
		t.Error("the builds have one name")
	}
	if w := get(next, old.addresses["src/main.js"]); w.Code != http.StatusOK || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("an unchanged file: %d, %v", w.Code, w.Header())
	}
	for _, path := range []string{old.addresses["src/b.js"], "src/b.js", "src", "src/", "html/menu.html"} {
		if w := get(next, path); w.Code != http.StatusNotFound || w.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("%s: %d, %v", path, w.Code, w.Header())
		}
	}
}

func TestFilesAreCompressedForThoseWhoAsk(t *testing.T) {
	site, _ := build(t)
	for accepted, want := range map[string]bool{"": false, "br": false, "gzip;q=0": false, "br, GZIP": true, "gzip; q=0.5": true} {
		w := get(site, site.addresses["src/b.js"], "Accept-Encoding", accepted)
		var body io.Reader = w.Body
		zipped := w.Header().Get("Content-Encoding") == "gzip"
		if zipped {
			body, _ = gzip.NewReader(body)
		}
		if text, _ := io.ReadAll(body); zipped != want || string(text) != "let b" || w.Header().Get("Content-Type") != contentTypes[".js"] {
			t.Errorf("%q: body %q, headers %v", accepted, text, w.Header())
		}
	}
}

func TestFileThatIsCompressedAlreadyIsServedBothWays(t *testing.T) {
	var gzipped bytes.Buffer
	zipper := gzip.NewWriter(&gzipped)
	io.WriteString(zipper, "wasm")
	zipper.Close()
	site, _ := build(t, "sim.wasm.gz", gzipped.String())
	for accepts, want := range map[string]string{"gzip": gzipped.String(), "": "wasm"} {
		w := get(site, site.addresses["sim.wasm"], "Accept-Encoding", accepts)
		if w.Body.String() != want || w.Header().Get("Content-Type") != "application/wasm" {
			t.Errorf("accepting %q: %q, %v", accepts, w.Body, w.Header())
		}
	}
}

func TestManyRangesGetTheWholeFileOnce(t *testing.T) {
	site, _ := build(t)
	if w := get(site, site.addresses["src/b.js"], "Range", "bytes=0-0,1-1,2-2"); w.Body.String() != "let b" {
		t.Errorf("%d: %q", w.Code, w.Body)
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
