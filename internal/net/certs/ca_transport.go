package certs

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"
)

const (
	// requestLimit is how long one request to the CA may take.
	requestLimit = 30 * time.Second
	// answerBytes is the most that is read of an answer. A chain of certificates has a few thousand.
	answerBytes = 1 << 20

	problemPrefix = "urn:ietf:params:acme:error:"
)

// caTransport carries the requests to the CA, and logs what goes wrong with them. autocert drops the
// CA's reason for failing a challenge, and says nothing at all when a renewal fails.
type caTransport struct {
	ctx  context.Context // autocert's renewals cannot be stopped, so their requests fail once this ends.
	next http.RoundTripper
	log  *slog.Logger

	mu     sync.Mutex
	logged map[string]string // For each name and type of challenge, this has the URL of the last failure.
}

// answer has the fields that are of interest in a problem or an authorization (RFC 8555).
type answer struct {
	problem
	Identifier struct{ Value string }
	Challenges []challenge
}

type challenge struct {
	Type  string
	URL   string
	Error *problem
}

type problem struct {
	Type   string
	Detail string
}

func newCATransport(ctx context.Context, roots *x509.CertPool, log *slog.Logger) *caTransport {
	next := &http.Transport{
		Proxy:           http.ProxyFromEnvironment,
		TLSClientConfig: &tls.Config{RootCAs: roots},
		IdleConnTimeout: requestLimit,
	}
	return &caTransport{ctx: ctx, next: next, log: log, logged: map[string]string{}}
}

func (t *caTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, body, err := t.fetch(request)
	if err != nil {
		if t.ctx.Err() == nil {
			t.log.Warn("cannot reach the certificate authority; check that this server can look up names and connect out",
				"host", request.URL.Host, "error", err)
		}
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))

	var said answer
	_ = json.Unmarshal(body, &said) // Certificates and nonces are not JSON, and leave it empty.
	// A stale nonce is routine, and the client asks again.
	if response.StatusCode >= http.StatusBadRequest && said.Type != problemPrefix+"badNonce" {
		t.log.Warn("the certificate authority refused a request", "status", response.Status, "reason", said.Detail)
	}
	for _, c := range said.Challenges {
		if c.Error != nil && t.isNews(said.Identifier.Value, c) {
			t.log.Warn("the certificate authority could not verify the name; "+advice(c),
				"name", said.Identifier.Value, "challenge", c.Type, "reason", c.Error.Detail)
		}
	}
	return response, nil
}

func (t *caTransport) fetch(request *http.Request) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(t.ctx, requestLimit)
	defer cancel()
	response, err := t.next.RoundTrip(request.WithContext(ctx))
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, answerBytes))
	return response, body, err
}

// isNews reports whether a failed challenge has yet to be logged. autocert fetches each twice.
func (t *caTransport) isNews(name string, c challenge) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	key := name + " " + c.Type
	if t.logged[key] == c.URL {
		return false
	}
	t.logged[key] = c.URL
	return true
}

// advice says what to do about a failed challenge.
func advice(c challenge) string {
	switch strings.TrimPrefix(c.Error.Type, problemPrefix) {
	case "dns":
		return "give it a DNS record (A or AAAA) with this server's public address"
	case "caa":
		return "change the name's CAA record in DNS to allow this authority"
	}
	port := "443"
	if c.Type == "http-01" {
		port = "80"
	}
	return "check that all its DNS records (A and AAAA) point at this server, and that port " + port + " is open to the Internet"
}
