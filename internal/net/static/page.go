package static

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

// BuildHeader is the header in which a page's response has its Site.Build.
const BuildHeader = "X-Tronio-Build"

// Page is an HTML document. A browser asks for it on every visit, since it names the build.
type Page struct {
	// Policy is its Content-Security-Policy. It lets the page run its own scripts, load its own
	// files and open its own socket, and no more.
	Policy string

	build string
	file  *file
}

// Page runs the template of that name with some data. Templates include each other by their
// names, and have these functions:
//
//	build         Site.Build
//	address NAME  the versioned address of a file
//	importMap     the script tag that gives modules the addresses of each other and of WebAssembly
//	preload NAME  link tags for all that a module imports, so that no request waits for another
//	inline NAME   a script tag that holds a file
func (s *Site) Page(name string, data any) (*Page, error) {
	w := &pageWriter{site: s}
	templates := template.New("").Funcs(template.FuncMap{
		"build":     func() string { return s.Build },
		"address":   w.address,
		"importMap": w.importMap,
		"preload":   w.preload,
		"inline":    w.inline,
	})
	for name, source := range s.sources {
		if path.Ext(name) != ".html" {
			continue
		}
		if _, err := templates.New(path.Base(name)).Parse(string(source)); err != nil {
			return nil, err
		}
	}

	var html bytes.Buffer
	if err := templates.ExecuteTemplate(&html, name, data); err != nil {
		return nil, err
	}
	policy := "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'" + w.scriptHashes +
		"; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
	f, err := newFile(name, html.Bytes())
	return &Page{Policy: policy, build: s.Build, file: f}, err
}

func (p *Page) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", p.Policy)
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-cache")
	header.Set(BuildHeader, p.build)
	p.file.serve(w, r)
}

// pageWriter has the functions of one run of a template.
type pageWriter struct {
	site         *Site
	scriptHashes string // The policy's sources for the inline scripts so far, each after a space.
}

func (w *pageWriter) address(name string) (string, error) {
	address, ok := w.site.addresses[name]
	if !ok {
		return "", fmt.Errorf("there is no file %s", name)
	}
	return address, nil
}

func (w *pageWriter) importMap() (string, error) {
	imports := map[string]string{}
	for name, address := range w.site.addresses {
		if extension := path.Ext(name); extension == ".js" || extension == ".wasm" {
			imports["./"+name] = "./" + address
		}
	}
	text, err := json.Marshal(map[string]any{"imports": imports})
	return w.script(`<script type="importmap">`, text), err
}

func (w *pageWriter) inline(name string) (string, error) {
	_, err := w.address(name)
	// A browser reads a checkout's CRLF as LF, and checks the hash of what it has read.
	source := bytes.ReplaceAll(w.site.sources[name], []byte("\r\n"), []byte("\n"))
	return w.script("<script>", source), err
}

func (w *pageWriter) script(tag string, source []byte) string {
	hash := sha256.Sum256(source)
	w.scriptHashes += " 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	return tag + string(source) + "</script>"
}

// staticImport finds the specifier of an import or export statement, as Biome lays those out.
var staticImport = regexp.MustCompile(`(?m)^(?:import |(?:import|export) [^;"]*? from )"(\.[^"]+)";`)

func (w *pageWriter) preload(entry string) (string, error) {
	var tags []string
	modules := []string{entry}
	for i := 0; i < len(modules); i++ {
		address, err := w.address(modules[i])
		if err != nil {
			return "", err
		}
		tags = append(tags, `<link rel="modulepreload" href="`+address+`">`)

		for _, found := range staticImport.FindAllSubmatch(w.site.sources[modules[i]], -1) {
			imported := path.Join(path.Dir(modules[i]), string(found[1]))
			if !slices.Contains(modules, imported) {
				modules = append(modules, imported)
			}
		}
	}
	return strings.Join(tags, "\n  "), nil
}
