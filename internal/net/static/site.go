// Package static serves the page from memory.
//
// Every file has a hash of its content in its address, and is served at no other address. So a
// browser can keep it for good, and a page cannot mix the files of two builds: a server that
// lacks the very file that a page names answers 404. Modules import each other by their plain
// names, which the page's import map turns into those addresses.
package static

import (
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// Site is a set of files, and the templates of the pages that use them.
type Site struct {
	// Build changes whenever a file or a template does.
	Build string

	sources   map[string][]byte // The keys are plain names, such as "src/main.js".
	addresses map[string]string // A plain name leads to an address, such as "src/main.0123456789.js".
	files     map[string]*file  // The keys are addresses.
}

// New reads every file. Those that end in ".html" are templates for [Site.Page]. One that
// ends in ".gz" is compressed already, and is known without that ending.
func New(folders ...fs.FS) (*Site, error) {
	s := &Site{sources: map[string][]byte{}, addresses: map[string]string{}, files: map[string]*file{}}
	for _, folder := range folders {
		err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				s.sources[name], err = fs.ReadFile(folder, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}

	var versions []byte
	for _, name := range slices.Sorted(maps.Keys(s.sources)) {
		versions = fmt.Appendln(versions, name, hashOf(s.sources[name]))
		if path.Ext(name) == ".html" {
			continue
		}
		if err := s.add(name, s.sources[name]); err != nil {
			return nil, err
		}
	}
	s.Build = hashOf(versions)
	return s, nil
}

func (s *Site) add(name string, data []byte) error {
	f, err := newFile(name, data)
	if err != nil {
		return err
	}
	name = strings.TrimSuffix(name, ".gz")
	extension := path.Ext(name)
	address := strings.TrimSuffix(name, extension) + "." + f.hash + extension
	s.addresses[name] = address
	s.files[address] = f
	return nil
}

// Join adds a file that is several others, one after another. Call it before serving.
func (s *Site) Join(name string, parts []string) error {
	var joined []byte
	for _, part := range parts {
		source, ok := s.sources[part]
		if !ok {
			return fmt.Errorf("there is no %s to put in %s", part, name)
		}
		joined = append(joined, source...)
	}
	return s.add(name, joined)
}

// ServeHTTP serves the files, by their versioned addresses.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f, ok := s.files[strings.TrimPrefix(r.URL.Path, "/")]
	if !ok {
		// During a rolling upgrade the next node may have it, so no cache may remember this.
		w.Header().Set("Cache-Control", "no-store")
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	f.serve(w, r)
}
