package certs

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// Redirect returns the handler for port 80. It answers the CA's http-01 challenge, and sends all
// else to HTTPS on a port. Call it before [Domains.Start].
func (d *Domains) Redirect(httpsPort string) http.Handler {
	return d.manager.HTTPHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The Host header is anybody's to choose, so it can only pick among our own names.
		name := nameOf(r.Host)
		if d.domains[name] == nil {
			name = d.names[0]
		}
		target := URL(name, httpsPort)
		target.Path = r.URL.Path
		target.RawPath = r.URL.RawPath
		target.RawQuery = r.URL.RawQuery
		// A browser would remember a permanent redirect after the server had gone back to HTTP.
		http.Redirect(w, r, target.String(), http.StatusTemporaryRedirect)
	}))
}

// URL returns the HTTPS address of a name. It leaves out the port if that is 443 or empty.
func URL(name, port string) *url.URL {
	if port == "" || port == "443" {
		return &url.URL{Scheme: "https", Host: name}
	}
	return &url.URL{Scheme: "https", Host: net.JoinHostPort(name, port)}
}

// nameOf returns the DNS name in a Host header.
func nameOf(host string) string {
	name := (&url.URL{Host: host}).Hostname()
	return strings.ToLower(strings.TrimSuffix(name, "."))
}
