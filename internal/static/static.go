// Package static serves the page's files from memory, compressed and with ETags.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"text/template"
	"time"
)

// policy lets the page load its own files and open its own socket, and no more.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

// types is spelled out because the system's own table varies, and a browser will
// not run a module that has the wrong type.
var types = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
	".wasm": "application/wasm",
}

type file struct {
	contentType, hash string
	gzipped           []byte
	plain             func() []byte // which hardly any client needs
}

// Handler serves files by their path, and index.html as "/".
type Handler struct{ files map[string]file }

// New reads and compresses every file. One that ends in ".gz" is compressed already, and
// is served without that ending.
func New(files fs.FS) (*Handler, error) {
	h := &Handler{files: map[string]file{}}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Dir(name) == "html" {
			return err
		}
		h.files["/"+strings.TrimSuffix(name, ".gz")], err = load(files, name)
		return err
	})
	h.files["/"] = h.files["/index.html"]
	return h, err
}

func load(files fs.FS, name string) (file, error) {
	contentType, ok := types[path.Ext(strings.TrimSuffix(name, ".gz"))]
	if !ok {
		return file{}, fmt.Errorf("no content type is known for %s", name)
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return file{}, err
	}
	if name == "index.html" {
		var page bytes.Buffer
		if err := template.Must(template.ParseFS(files, name, "html/*")).Execute(&page, nil); err != nil {
			return file{}, err
		}
		data = page.Bytes()
	}
	f := file{contentType, fmt.Sprintf("%.12x", sha256.Sum256(data)), data, func() []byte { return data }}
	if path.Ext(name) == ".gz" {
		unzipper, err := gzip.NewReader(bytes.NewReader(data))
		f.plain = sync.OnceValue(func() []byte {
			plain, _ := io.ReadAll(unzipper) // a damaged file fails in the browser either way
			return plain
		})
		return f, err
	}
	var gzipped bytes.Buffer
	zipper := gzip.NewWriter(&gzipped)
	_, _ = zipper.Write(data) // Close reports the error
	err = zipper.Close()
	f.gzipped = gzipped.Bytes()
	return f, err
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f, ok := h.files[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", f.contentType)
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-cache") // ask each time, so that page and server always match
	header.Set("Vary", "Accept-Encoding")
	body, tag := f.gzipped, f.hash+"-gzip"
	if acceptsGzip(r.Header.Get("Accept-Encoding")) {
		header.Set("Content-Encoding", "gzip")
	} else {
		body, tag = f.plain(), f.hash
	}
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func acceptsGzip(accepted string) bool {
	for choice := range strings.SplitSeq(strings.ToLower(strings.ReplaceAll(accepted, " ", "")), ",") {
		if coding, weight, weighted := strings.Cut(choice, ";q="); coding == "gzip" {
			q, _ := strconv.ParseFloat(weight, 64)
			return !weighted || q > 0
		}
	}
	return false
}
