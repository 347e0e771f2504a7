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

// inlineModules sends the page with its modules inside it, since fetching them one by one is a
// quarter of the cost of opening it. Each is still a module of its own, under the same URL. A page
// behind a proxy, under the prefix, on a cluster's node or in a benchmark fetches the real files.
func inlineModules(game http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Forwarded-For") != "" {
			game.ServeHTTP(w, r)
			return
		}
		page := httptest.NewRecorder()
		game.ServeHTTP(page, httptest.NewRequest(r.Method, r.RequestURI, nil))
		maps.Copy(w.Header(), page.Header())
		w.Header().Del("Content-Length")
		const policy = "Content-Security-Policy"
		w.Header().Set(policy, strings.Replace(page.Header().Get(policy), "script-src", "script-src data: 'nonce-inline'", 1))
		io.WriteString(w, strings.Replace(page.Body.String(), "<script", `<script type="importmap" nonce="inline">`+importMap()+"</script><script", 1))
	}
}

// importMap gives a data URL for each module but main.js, which the page names in a tag.
var importMap = sync.OnceValue(func() string {
	imports, specifier := map[string]string{}, regexp.MustCompile(`from "\.[^"]+"`)
	err := fs.WalkDir(client.Files, "src", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "src/main.js" {
			return err
		}
		source, err := client.Files.ReadFile(name)
		// Nothing can be relative to a data URL, so these modules import each other by bare names.
		code := specifier.ReplaceAllStringFunc(string(source), func(from string) string {
			return `from "` + path.Join(path.Dir(name), strings.Split(from, `"`)[1]) + `"`
		})
		imports[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(code+"//# sourceURL="+name))
		imports["/"+name] = imports[name]
		return err
	})
	if err != nil {
		panic(err)
	}
	text, _ := json.Marshal(map[string]any{"imports": imports})
	return string(text)
})
