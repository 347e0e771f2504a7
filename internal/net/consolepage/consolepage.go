// Package consolepage serves the files of the operator's console. They hold no secret and no
// data, so they need no token: the page asks for one, and sends it to the operator's routes.
package consolepage

import (
	"net/http"
	"strings"
	"sync"

	"tronio/client"
	"tronio/internal/net/static"
)

// stricter narrows the game's policy. The console runs no WebAssembly, and no page may frame it
// to steer the operator's clicks.
var stricter = strings.NewReplacer(" 'wasm-unsafe-eval'", "", "frame-ancestors 'self'", "frame-ancestors 'none'")

// noMarkup makes the browser refuse to turn any string into markup or script.
const noMarkup = "; require-trusted-types-for 'script'; trusted-types 'none'"

// The files are the same for every server in a process, and compressing them takes a while.
var load = sync.OnceValues(build)

// New returns a handler that has the console at "/", and its files.
func New() (http.Handler, error) { return load() }

func build() (http.Handler, error) {
	site, err := static.New(client.Console)
	if err != nil {
		return nil, err
	}
	if err := site.Join("console/all.css", client.ConsoleStyles); err != nil {
		return nil, err
	}
	page, err := site.Page("console.html", nil)
	if err != nil {
		return nil, err
	}
	page.Policy = stricter.Replace(page.Policy) + noMarkup

	routes := http.NewServeMux()
	routes.Handle("GET /{$}", page)
	routes.Handle("GET /", site)
	return routes, nil
}
