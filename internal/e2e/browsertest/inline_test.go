package browsertest

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"sync"

	"tronio/client"
)

var (
	importMapTag = regexp.MustCompile(`<script type="importmap">(.*?)</script>`)
	preloadTag   = regexp.MustCompile(`<link rel="modulepreload"[^>]*>`)
)

func fetchPage(game http.Handler, address string) *httptest.ResponseRecorder {
	page := httptest.NewRecorder()
	game.ServeHTTP(page, httptest.NewRequest(http.MethodGet, address, nil))
	return page
}

// blankPage is a page of the site on which the game does not start, but its modules can be imported.
func blankPage(game http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		importMap := importMapTag.FindString(fetchPage(game, "/").Body.String())
		io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`+importMap)
	}
}

// inlineModules sends the page with its modules inside it, since fetching them one by one is a
// quarter of the cost of opening it. Each is still a module of its own, under the same name. A page
// behind a proxy, under the prefix, on a cluster's node or in a benchmark fetches the real files.
func inlineModules(game http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Forwarded-For") != "" || r.Method != http.MethodGet {
			game.ServeHTTP(w, r)
			return
		}
		page := fetchPage(game, r.RequestURI)
		maps.Copy(w.Header(), page.Header())
		w.Header().Del("Content-Length")
		const policy = "Content-Security-Policy"
		w.Header().Set(policy, strings.Replace(page.Header().Get(policy), "script-src", "script-src data: 'nonce-inline'", 1))

		html := preloadTag.ReplaceAllString(page.Body.String(), "")
		tag := importMapTag.FindStringSubmatch(html)
		inlined := `<script type="importmap" nonce="inline">` + inlinedImportMap(tag[1]) + "</script>"
		io.WriteString(w, strings.Replace(html, tag[0], inlined, 1))
	}
}

// inlinedImportMap gives each file of the page's import map a bare name too, since nothing can
// be relative to a data URL, and puts data URLs in the place of the modules' addresses.
func inlinedImportMap(original string) string {
	var importMap struct {
		Imports map[string]string `json:"imports"`
	}
	if err := json.Unmarshal([]byte(original), &importMap); err != nil {
		panic(err)
	}
	for relative, address := range maps.Clone(importMap.Imports) {
		name := strings.TrimPrefix(relative, "./")
		if dataURL, ok := moduleDataURLs()[name]; ok {
			address = dataURL
		}
		importMap.Imports[name] = address
		importMap.Imports[relative] = address
	}
	text, _ := json.Marshal(importMap)
	return string(text)
}

// moduleDataURLs has one for each module but front.js, which the page names in a tag.
var moduleDataURLs = sync.OnceValue(func() map[string]string {
	urls := map[string]string{}
	specifier := regexp.MustCompile(`"\.\.?/[\w./]+\.(js|wasm)"`)
	err := fs.WalkDir(client.Files, "src", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "src/front.js" {
			return err
		}
		source, err := client.Files.ReadFile(name)
		code := specifier.ReplaceAllStringFunc(string(source), func(quoted string) string {
			return `"` + path.Join(path.Dir(name), strings.Trim(quoted, `"`)) + `"`
		})
		urls[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(code+"//# sourceURL="+name))
		return err
	})
	if err != nil {
		panic(err)
	}
	return urls
})
