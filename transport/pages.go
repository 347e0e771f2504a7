package transport

import (
	"io/fs"
	"net/http"
	"sync"

	"tronio/client"
	"tronio/internal/net/static"
)

// The files are the same for every server in a process, and compressing them takes a while.
var (
	loadSite    = sync.OnceValues(func() (*static.Site, error) { return newSite(client.Files) })
	loadDevSite = sync.OnceValues(func() (*static.Site, error) { return newSite(client.Files, client.Dev) })
)

func newSite(folders ...fs.FS) (*static.Site, error) {
	site, err := static.New(folders...)
	if err != nil {
		return nil, err
	}
	return site, site.Join("styles/all.css", client.Styles)
}

// pageData fills in the page's template.
type pageData struct {
	// Invitation is set for an address with a room's code, so that a chat app previews it as one.
	// The room is not looked up, as that would be a way round the limit on guessing codes.
	Invitation bool
	// PublicURL makes the preview's picture an absolute address, which some chat apps need.
	PublicURL string
}

// routePages adds the page and its files.
func (s *Server) routePages() error {
	load := loadSite
	if s.options.Dev {
		load = loadDevSite
	}
	site, err := load()
	if err != nil {
		return err
	}
	s.routes.Handle("GET /", site)

	var data pageData
	if s.options.publicPage != nil {
		data.PublicURL = s.options.publicPage.String()
	}
	front, err := site.Page("index.html", data)
	if err != nil {
		return err
	}
	data.Invitation = true
	invitation, err := site.Page("index.html", data)
	if err != nil {
		return err
	}
	serveGame := func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("room") {
			invitation.ServeHTTP(w, r)
		} else {
			front.ServeHTTP(w, r)
		}
	}
	s.routes.HandleFunc("GET /{$}", serveGame)
	s.routes.HandleFunc("GET /index.html", serveGame)

	if s.options.Dev {
		return s.routeDev(site)
	}
	return nil
}

// routeDev adds the dev page. It is /dev, and not /dev/, so that its relative URLs
// start where the game's do.
func (s *Server) routeDev(site *static.Site) error {
	grid, err := site.Page("dev.html", nil)
	if err != nil {
		return err
	}
	grid.Policy += "; frame-src 'self'"
	s.routes.Handle("GET /dev", grid)
	return nil
}
