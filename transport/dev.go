package transport

import (
	"net/http"

	"tronio/client"
	"tronio/internal/static"
)

// routeDev adds the dev page. It is /dev, and not /dev/, so that its relative URLs
// start where the game's do.
func (s *Server) routeDev() error {
	files, err := static.New(client.Dev)
	if err != nil {
		return err
	}
	s.routes.Handle("GET /dev/", files)
	s.routes.HandleFunc("GET /dev", func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.URL.Path = "/dev.html"
		files.ServeHTTP(framing{w}, r)
	})
	return nil
}

// framing lets a page hold frames of its own site, which the game's policy does not.
type framing struct{ http.ResponseWriter }

func (f framing) WriteHeader(status int) {
	const policy = "Content-Security-Policy"
	f.Header().Set(policy, f.Header().Get(policy)+"; frame-src 'self'")
	f.ResponseWriter.WriteHeader(status)
}
