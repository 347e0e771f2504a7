package transport

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
)

const originRefusal = "pages from that origin may not connect; the host can permit them with --allow-origin"

// allowsOrigin reports whether the page that sent a request may play here. Without
// the check, any site that a player visits could reach a server on their network.
func (o *options) allowsOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	// Only browsers send an origin.
	if header == "" || slices.Contains(o.origins, "*") || o.knowsOrigin(header, r) {
		return true
	}
	if o.refusedOrigins.add(header) {
		o.Logger.Warn("a page was refused for its origin; if it is yours, set --public-url or --allow-origin",
			"origin", fmt.Sprintf("%.100s", header), "host", fmt.Sprintf("%.100s", r.Host))
	}
	return false
}

// maxRefusedOrigins bounds what strangers can add to the log.
const maxRefusedOrigins = 32

// originSet holds the origins that have been logged.
type originSet struct {
	mu      sync.Mutex
	origins []string
}

// add reports whether an origin is new, and there was room for it.
func (s *originSet) add(origin string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.origins) >= maxRefusedOrigins || slices.Contains(s.origins, origin) {
		return false
	}
	s.origins = append(s.origins, origin)
	return true
}

func (o *options) knowsOrigin(header string, r *http.Request) bool {
	scheme, host, ok := splitOrigin(header)
	if !ok {
		return false
	}
	own := r.Host
	if forwarded := r.Header.Get("X-Forwarded-Host"); forwarded != "" && o.trusts(peerAddress(r)) {
		own, _, _ = strings.Cut(forwarded, ",")
	}
	return host == plainHost(scheme, own) || slices.Contains(o.origins, scheme+"://"+host)
}

func parseOrigins(typed []string) (origins []string, err error) {
	for _, origin := range typed {
		origin = strings.TrimSpace(origin)
		if scheme, host, ok := splitOrigin(origin); ok {
			origins = append(origins, scheme+"://"+host)
		} else if origin == "*" {
			origins = append(origins, origin)
		} else if origin != "" {
			return nil, fmt.Errorf("must be origins such as https://example.org, or *, not %q", origin)
		}
	}
	return origins, nil
}

func splitOrigin(origin string) (scheme, host string, ok bool) {
	u, err := url.Parse(origin)
	if err != nil || u.Scheme == "" || u.Host == "" || strings.Contains(u.Host, "*") || u.Path != "" && u.Path != "/" {
		return "", "", false
	}
	return u.Scheme, plainHost(u.Scheme, u.Host), true
}

// plainHost returns a host as browsers write it: lower case, with no default port.
func plainHost(scheme, host string) string {
	port := ":80"
	if scheme == "https" {
		port = ":443"
	}
	return strings.TrimSuffix(strings.ToLower(strings.TrimSpace(host)), port)
}
