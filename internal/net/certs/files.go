// Package certs keeps a server's TLS certificates current: [Files] follows a pair of files, and
// [Domains] gets certificates from a certificate authority (CA) by ACME.
package certs

import (
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// Files serves the certificate in a pair of PEM files, and follows their changes.
//
// It reads both for each handshake, which costs far less than the handshake does. So no change
// is missed, whether a file was rewritten, renamed or reached through another symlink.
type Files struct {
	certPath string
	keyPath  string
	log      *slog.Logger
	follow   bool // It is false for pipes, which can be read only once.

	mu      sync.Mutex
	serving *tls.Certificate
	last    reading // This is the latest reading, good or bad, so that each is parsed and logged once.
}

// reading tells one state of the files from another.
type reading struct {
	cert    [sha256.Size]byte
	key     [sha256.Size]byte
	problem string
}

// OpenFiles reads a certificate chain and its private key.
func OpenFiles(certPath, keyPath string, log *slog.Logger) (*Files, error) {
	f := &Files{certPath: certPath, keyPath: keyPath, log: log, follow: isRegular(certPath) && isRegular(keyPath)}
	cert, key, err := f.read()
	if err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return nil, err
	}
	f.serving = &pair
	f.last = readingOf(cert, key, nil)
	return f, nil
}

// TLSConfig returns a server's configuration.
func (f *Files) TLSConfig() *tls.Config {
	return &tls.Config{GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.follow {
			f.refresh()
		}
		return f.serving, nil
	}}
}

// refresh takes the files' certificate if it is new and good. The caller holds f.mu.
func (f *Files) refresh() {
	cert, key, err := f.read()
	now := readingOf(cert, key, err)
	if now == f.last {
		return
	}
	f.last = now

	var pair *tls.Certificate
	if err == nil {
		pair, err = unexpiredPair(cert, key)
	}
	if err != nil {
		f.log.Warn("the certificate's files have changed and cannot be used; the old certificate stays until they change again",
			"cert", f.certPath, "key", f.keyPath, "error", err)
		return
	}
	f.serving = pair
	f.log.Info("read the certificate again", "cert", f.certPath, "expires", pair.Leaf.NotAfter)
}

func (f *Files) read() (cert, key []byte, err error) {
	cert, err = os.ReadFile(f.certPath)
	if err != nil {
		return nil, nil, err
	}
	key, err = os.ReadFile(f.keyPath)
	return cert, key, err
}

func readingOf(cert, key []byte, err error) reading {
	if err != nil {
		return reading{problem: err.Error()}
	}
	return reading{cert: sha256.Sum256(cert), key: sha256.Sum256(key)}
}

func unexpiredPair(cert, key []byte) (*tls.Certificate, error) {
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return nil, err
	}
	if time.Now().After(pair.Leaf.NotAfter) {
		return nil, fmt.Errorf("the certificate expired on %s", pair.Leaf.NotAfter.Format(time.DateOnly))
	}
	return &pair, nil
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
