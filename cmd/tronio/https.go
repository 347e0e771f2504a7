package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"tronio/internal/net/certs"
	"tronio/transport"
)

type httpsFlags struct {
	Domain        []string `env:"TRONIO_DOMAIN" placeholder:"NAME" help:"Serve HTTPS for this DNS name, on port 443, with a certificate from Let's Encrypt that renews itself. Using it accepts the certificate authority's terms of service."`
	Redirect      string   `env:"TRONIO_REDIRECT" placeholder:":80" help:"With --domain, the address that redirects HTTP to HTTPS, or off. Default: port 80 on the host of --addr."`
	ACMEDirectory string   `name:"acme-directory" env:"TRONIO_ACME_DIRECTORY" placeholder:"URL" help:"The ACME directory of another certificate authority."`
	ACMECA        string   `name:"acme-ca" env:"TRONIO_ACME_CA" placeholder:"FILE" help:"The certificates to trust for that directory."`

	TLSCert string `name:"tls-cert" env:"TRONIO_TLS_CERT" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate chain. It is read again when it changes."`
	TLSKey  string `name:"tls-key" env:"TRONIO_TLS_KEY" placeholder:"FILE" help:"Its private key."`
}

// AfterApply is kong's hook for defaults that depend on other flags.
func (s *serveCommand) AfterApply(c *kong.Context) error { //nolint:unparam // kong needs a hook to return an error.
	s.Addr = addressFor(c, s.Addr, s.Domain)
	return nil
}

// addressFor returns --addr, whose default is port 443 if there is a --domain.
func addressFor(c *kong.Context, addr string, domain []string) string {
	chosen := wasTyped(c, "addr") || os.Getenv("TRONIO_ADDR") != ""
	if chosen || len(domain) == 0 {
		return addr
	}
	return ":443"
}

// entrance is how players reach the server: by which addresses, and with which certificates.
type entrance struct {
	here   string   // This is the page's URL for this computer, if it has one of its own.
	others []string // These are the page's URLs for everybody else.
	secure *tls.Config

	// These are set only with --domain.
	domains  *certs.Domains
	redirect []transport.Side // It is empty if port 80 is not served.
}

// openEntrance prepares HTTP or HTTPS for the address that the server has bound. It may set
// --public-url. The data folder is empty if there is none.
func (s *serveCommand) openEntrance(ctx context.Context, bound *net.TCPAddr, dataFolder string, log *slog.Logger) (*entrance, error) {
	hasFiles := s.TLSCert != "" || s.TLSKey != ""
	switch {
	case len(s.Domain) > 0 && hasFiles:
		return nil, errors.New("--domain gets a certificate by itself; leave out either --domain, or --tls-cert and --tls-key")
	case len(s.Domain) > 0:
		return s.openDomains(ctx, bound, dataFolder, log)
	case !hasFiles:
		here, lan := pageURLs("http", bound.AddrPort(), lanAddresses())
		return &entrance{here: here, others: lan}, nil
	case s.TLSCert == "" || s.TLSKey == "":
		return nil, errors.New("--tls-cert and --tls-key go together")
	}

	files, err := certs.OpenFiles(s.TLSCert, s.TLSKey, log)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	here, lan := pageURLs("https", bound.AddrPort(), lanAddresses())
	return &entrance{here: here, others: lan, secure: files.TLSConfig()}, nil
}

func (s *serveCommand) openDomains(ctx context.Context, bound *net.TCPAddr, dataFolder string, log *slog.Logger) (*entrance, error) {
	config, err := s.domainsConfig(dataFolder, log)
	if err != nil {
		return nil, err
	}
	domains, err := certs.NewDomains(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("--domain: %w", err)
	}
	e := &entrance{domains: domains, secure: domains.TLSConfig()}

	// Behind a router or a container's port mapping, only --public-url knows the port that players use.
	port := strconv.Itoa(bound.Port)
	if public, err := url.Parse(strings.TrimSpace(s.PublicURL)); err == nil && public.Scheme == "https" {
		port = public.Port()
	}
	for _, name := range config.Names {
		e.others = append(e.others, certs.URL(name, port).String())
	}
	s.PublicURL = cmp.Or(s.PublicURL, e.others[0])

	plain, err := s.listenForRedirect(ctx, bound, log)
	if err != nil {
		return nil, err
	}
	if plain != nil {
		e.redirect = []transport.Side{{Listener: plain, Handler: domains.Redirect(port)}}
	}
	return e, nil
}

func (f *httpsFlags) domainsConfig(dataFolder string, log *slog.Logger) (certs.DomainsConfig, error) {
	names, err := certs.ParseNames(f.Domain)
	if err != nil {
		return certs.DomainsConfig{}, fmt.Errorf("--domain %w", err)
	}
	config := certs.DomainsConfig{Names: names, Directory: cmp.Or(strings.TrimSpace(f.ACMEDirectory), certs.LetsEncrypt), Log: log}
	if directory, err := url.Parse(config.Directory); err != nil || directory.Scheme != "https" || directory.Host == "" {
		return config, fmt.Errorf("--acme-directory must be a URL that starts with https://, not %.80q", f.ACMEDirectory)
	}

	if f.ACMECA != "" {
		roots, err := os.ReadFile(f.ACMECA)
		if err != nil {
			return config, fmt.Errorf("--acme-ca: %w", err)
		}
		config.Roots = x509.NewCertPool()
		if !config.Roots.AppendCertsFromPEM(roots) {
			return config, fmt.Errorf("--acme-ca %s holds no PEM certificate", f.ACMECA)
		}
	}

	if dataFolder == "" {
		log.Warn("with no data folder each start orders a new certificate, and the certificate authority allows only a few a week; set --data")
	} else {
		config.Folder = filepath.Join(dataFolder, "certificates")
	}
	return config, nil
}

// listenForRedirect returns nil if there is to be no port. Nobody asked for the default one, so
// it is no failure if that cannot be had.
func (f *httpsFlags) listenForRedirect(ctx context.Context, web *net.TCPAddr, log *slog.Logger) (net.Listener, error) {
	if isOff(f.Redirect) {
		return nil, nil
	}
	listener, err := listen(ctx, "--redirect", hostOf(web), cmp.Or(f.Redirect, "80"))
	if err != nil && f.Redirect == "" {
		log.Warn("going on without the redirect from HTTP to HTTPS", "error", err)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	log.Info("redirecting to HTTPS", "from", listener.Addr())
	return listener, nil
}

// open prints where people can play, and sets about getting certificates. It comes last in a
// start, so that a server which keeps failing to start does not use up the CA's rate limits.
func (e *entrance) open(ctx context.Context, out io.Writer) {
	if e.domains == nil {
		announce(out, e.here, e.others)
		return
	}
	e.domains.Start(ctx)
	announceDomains(out, e.others)
}

func (e *entrance) close() {
	for _, side := range e.redirect {
		_ = side.Listener.Close() // The server has closed it already, unless that failed to start.
	}
}
