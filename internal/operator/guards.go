package operator

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// CheckToken says what is wrong with a token, in words that follow its name.
func CheckToken(token string) error {
	if token == "" {
		return errors.New("cannot be empty")
	}
	if strings.ContainsFunc(token, func(r rune) bool { return r < ' ' || r > '~' }) {
		return errors.New("must be printable ASCII, since it is sent in a header")
	}
	return nil
}

// ServeHTTP refuses other hosts and origins, whatever the path.
func (c *console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Frame-Options", "DENY")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	switch {
	case !c.answersTo(r.Host):
		refuse(w, forbidden("The console answers only to localhost, an IP address, or a name in --admin-hosts."))
	case isFromElsewhere(r):
		refuse(w, forbidden("The console takes no request from another origin's page."))
	default:
		c.routes.ServeHTTP(w, r)
	}
}

// answersTo refuses a name that a stranger's DNS could point here, which would make their page's
// requests same-origin.
func (c *console) answersTo(host string) bool {
	name := hostName(host)
	isListed := slices.ContainsFunc(c.Hosts, func(listed string) bool { return hostName(listed) == name })
	return name != "" && (isListed || name == "localhost" || net.ParseIP(name) != nil)
}

// hostName returns the name in a Host header, or in an address that somebody has pasted.
func hostName(host string) string {
	host = strings.TrimSpace(host)
	if !strings.Contains(host, "://") {
		host = "http://" + host
	}
	address, err := url.Parse(host)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
}

// isFromElsewhere reports whether a browser says that another origin's page has made a request. Another
// port of the same host is another origin: the game's own page is one.
func isFromElsewhere(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		page, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(page.Host, r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	followsLink := r.Header.Get("Sec-Fetch-Dest") == "document" && !strings.HasPrefix(r.URL.Path, "/api/")
	return (site == "cross-site" || site == "same-site") && !followsLink
}

// withToken turns a function into a JSON route that needs the token.
func (c *console) withToken(success int, answer route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !c.hasToken(r) {
			w.Header().Set("WWW-Authenticate", `Bearer realm="Tron.io console"`)
			refuse(w, fail(http.StatusUnauthorized, "unauthorized", "The console's token is missing or wrong. It is --admin-token, or else the server printed it when it started."))
			return
		}
		body, refusal := answer(r)
		if refusal != nil {
			refuse(w, refusal)
			return
		}
		respond(w, success, body)
	})
}

// hasToken compares digests, so that the time tells nothing of the token, not even its length.
func (c *console) hasToken(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	sum := sha256.Sum256([]byte(strings.TrimSpace(token)))
	return subtle.ConstantTimeCompare(sum[:], c.tokenSum[:]) == 1 && strings.EqualFold(scheme, "Bearer")
}
