package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// contentTypes is spelled out because the system's own table varies, and a browser will
// not run a module that has the wrong type.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
	".jpg":  "image/jpeg",
	".wasm": "application/wasm",
}

// file is the body of a response, in both of its encodings.
type file struct {
	contentType string
	hash        string
	gzipped     []byte
	plain       func() []byte
}

// newFile compresses data, unless its name ends in ".gz" to say that it is compressed already.
func newFile(name string, data []byte) (*file, error) {
	name, compressed := strings.CutSuffix(name, ".gz")
	contentType, ok := contentTypes[path.Ext(name)]
	if !ok {
		return nil, fmt.Errorf("no content type is known for %s", name)
	}
	f := &file{contentType: contentType, hash: hashOf(data)}

	if compressed {
		unzipper, err := gzip.NewReader(bytes.NewReader(data))
		f.gzipped = data
		// Hardly any client needs the plain form, so it takes no memory until one does.
		f.plain = sync.OnceValue(func() []byte {
			plain, _ := io.ReadAll(unzipper) // A damaged file fails in the browser either way.
			return plain
		})
		return f, err
	}

	var gzipped bytes.Buffer
	zipper := gzip.NewWriter(&gzipped)
	_, _ = zipper.Write(data) // Close reports the error.
	err := zipper.Close()
	f.gzipped = gzipped.Bytes()
	f.plain = func() []byte { return data }
	return f, err
}

// hashOf returns 40 bits of a hash in hex, which is plenty to tell the versions of one file apart.
func hashOf(data []byte) string { return fmt.Sprintf("%.5x", sha256.Sum256(data)) }

func (f *file) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Type", f.contentType)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Vary", "Accept-Encoding")

	var body []byte
	if acceptsGzip(r.Header.Get("Accept-Encoding")) {
		body = f.gzipped
		header.Set("Content-Encoding", "gzip")
		header.Set("ETag", `"`+f.hash+`-gzip"`)
	} else {
		body = f.plain()
		header.Set("ETag", `"`+f.hash+`"`)
	}
	// Each range of a multipart answer costs a header and a write, and no browser asks for two.
	if strings.Contains(r.Header.Get("Range"), ",") {
		r = r.Clone(r.Context())
		r.Header.Del("Range")
	}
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
