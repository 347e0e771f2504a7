package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// LetsEncrypt is the URL of Let's Encrypt's ACME directory.
const LetsEncrypt = autocert.DefaultACMEDirectory

// firstVisitorsWait is how long a handshake waits for the first attempt to get its certificate.
const firstVisitorsWait = 8 * time.Second

// retryDelays follow each failed attempt, and the last one repeats. autocert remembers a failure
// for a minute, and a CA allows a name only a few failures an hour.
var retryDelays = []time.Duration{2 * time.Minute, 15 * time.Minute, 30 * time.Minute, time.Hour}

// DomainsConfig describes a Domains.
type DomainsConfig struct {
	// Names come from [ParseNames]. Each gets a certificate of its own.
	Names []string
	// Directory is the URL of the CA's ACME directory.
	Directory string
	// Roots are trusted for that URL. If it is nil, the system's are.
	Roots *x509.CertPool
	// Folder keeps the keys and certificates. If it is empty, nothing is kept.
	Folder string
	Log    *slog.Logger
}

// Domains gets and renews certificates by ACME. Using it accepts the CA's terms of service.
//
// Left to itself, autocert places an order whenever a visitor asks for a certificate that it
// lacks, so strangers could use up the CA's rate limits. Here only [Domains.Start] places one.
type Domains struct {
	names      []string
	domains    map[string]*domain
	manager    *autocert.Manager
	selfSigned *tls.Certificate
	log        *slog.Logger
}

// domain is the progress of one name.
type domain struct {
	tried    chan struct{} // It is closed when the first attempt has ended.
	obtained atomic.Bool   // The manager has a certificate, and renews it.
}

// NewDomains prepares to get certificates. Nothing is sent before Start, or after ctx ends.
func NewDomains(ctx context.Context, config DomainsConfig) (*Domains, error) {
	cache, err := newCache(config)
	if err != nil {
		return nil, err
	}
	selfSigned, err := newSelfSigned()
	if err != nil {
		return nil, err
	}
	d := &Domains{names: config.Names, domains: map[string]*domain{}, selfSigned: selfSigned, log: config.Log}
	for _, name := range config.Names {
		d.domains[name] = &domain{tried: make(chan struct{})}
	}
	d.manager = &autocert.Manager{
		Prompt:     d.acceptTerms,
		Cache:      cache,
		HostPolicy: d.checkHost,
		Client: &acme.Client{
			DirectoryURL: config.Directory,
			HTTPClient:   &http.Client{Transport: newCATransport(ctx, config.Roots, config.Log)},
			RetryBackoff: requestBackoff,
			UserAgent:    "tronio",
		},
	}
	return d, nil
}

// Start loads or orders each certificate in the background, and tries until it has one or ctx
// ends. Call it once, when the listeners are open: the CA connects to them.
func (d *Domains) Start(ctx context.Context) {
	for name, progress := range d.domains {
		go func() {
			err := d.obtain(name)
			close(progress.tried)
			retry(ctx, err, d.log.With("name", name), func() error { return d.obtain(name) })
		}()
	}
}

func (d *Domains) obtain(name string) error {
	cert, err := d.manager.GetCertificate(helloFor(name))
	if err != nil {
		return err
	}
	d.domains[name].obtained.Store(true)
	d.log.Info("HTTPS is ready", "name", name, "expires", cert.Leaf.NotAfter)
	return nil
}

// retry repeats an attempt that failed with err, until it succeeds or ctx ends.
func retry(ctx context.Context, err error, log *slog.Logger, attempt func() error) {
	for failures := 0; err != nil && ctx.Err() == nil; failures++ {
		delay := retryDelays[min(failures, len(retryDelays)-1)]
		if asked, limited := acme.RateLimit(err); limited {
			delay = max(delay, asked)
		}
		log.Error("there is no certificate, so players cannot connect yet", "retry", delay, "error", err)
		select {
		case <-ctx.Done():
		case <-time.After(delay):
			err = attempt()
		}
	}
}

// requestBackoff repeats a request after a stale nonce or a server's error. By default the client
// would also wait out a rate limit, for minutes and without a word.
func requestBackoff(failures int, _ *http.Request, response *http.Response) time.Duration {
	if failures > 3 || response != nil && response.StatusCode == http.StatusTooManyRequests {
		return 0
	}
	return time.Duration(failures) * time.Second
}

// TLSConfig returns a server's configuration, which also answers the CA's tls-alpn-01 challenge.
func (d *Domains) TLSConfig() *tls.Config {
	config := d.manager.TLSConfig()
	config.GetCertificate = d.certificate
	return config
}

func (d *Domains) certificate(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	name := strings.ToLower(hello.ServerName)
	progress := d.domains[name]
	if progress == nil {
		return d.selfSigned, nil
	}
	if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) {
		return d.manager.GetCertificate(hello)
	}

	select {
	case <-progress.tried:
	case <-time.After(firstVisitorsWait):
	}
	if !progress.obtained.Load() {
		return nil, fmt.Errorf("there is no certificate for %s yet", name)
	}
	return d.manager.GetCertificate(helloFor(name))
}

// helloFor asks for a name's ECDSA certificate. For a client that knows only RSA, autocert would
// order a second one.
func helloFor(name string) *tls.ClientHelloInfo {
	return &tls.ClientHelloInfo{ServerName: name, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
}

func (d *Domains) checkHost(_ context.Context, host string) error {
	if d.domains[nameOf(host)] == nil {
		return errors.New("this server does not have that name")
	}
	return nil
}

func (d *Domains) acceptTerms(url string) bool {
	d.log.Info("accepting the certificate authority's terms of service", "url", url)
	return true
}
