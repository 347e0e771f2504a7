package certs

import (
	"crypto/x509"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// cmd/tronio tests issuing and renewal against a real ACME server.

func TestRetriesSlowDownAndHonourARateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		failed := errors.New("failed")
		limited := &acme.Error{ProblemType: problemPrefix + "rateLimited", Header: http.Header{"Retry-After": {"18000"}}}
		results := []error{failed, failed, failed, failed, limited, nil}
		var minutes []float64
		last := time.Now()
		retry(t.Context(), failed, slog.New(slog.DiscardHandler), func() error {
			minutes = append(minutes, time.Since(last).Minutes())
			last = time.Now()
			return results[len(minutes)-1]
		})
		if !slices.Equal(minutes, []float64{2, 15, 30, 60, 60, 300}) {
			t.Errorf("waited %v minutes", minutes)
		}
	})
}

// logLines passes on each line of a log.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func (l logLines) await(t *testing.T, text string) {
	t.Helper()
	for deadline := time.After(time.Minute); ; {
		select {
		case line := <-l:
			if strings.Contains(line, text) {
				return
			}
		case <-deadline:
			t.Fatalf("%q was not logged", text)
		}
	}
}

func TestFailedRenewalIsLoggedAndKeepsTheCertificate(t *testing.T) {
	authority := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusTooManyRequests)
		io.WriteString(w, `{"type":"urn:ietf:params:acme:error:rateLimited","detail":"too many certificates"}`)
	}))
	defer authority.Close()
	trusted := x509.NewCertPool()
	trusted.AddCert(authority.Certificate())

	for want, roots := range map[string]*x509.CertPool{
		`reason="too many certificates"`:         trusted,
		"cannot reach the certificate authority": x509.NewCertPool(),
	} {
		log := make(logLines, 16)
		config := DomainsConfig{
			Names: []string{"tron.test"}, Directory: authority.URL, Roots: roots, Folder: t.TempDir(), Log: slog.New(slog.NewTextHandler(log, nil)),
		}
		domains, err := NewDomains(t.Context(), config)
		if err != nil {
			t.Fatal(err)
		}
		cert, key := newPair("tron.test", 10)
		domains.manager.Cache.Put(t.Context(), "tron.test", slices.Concat(key, cert))
		domains.Start(t.Context())
		log.await(t, want)
		if got := servedName(t, domains.TLSConfig(), "tron.test"); got != "tron.test" {
			t.Errorf("serving %s", got)
		}
	}
}

func TestCacheKeepsAuthoritiesApartAndOutlastsTroubleWithTheDisk(t *testing.T) {
	var log strings.Builder
	open := func(folder, directory string) *cache {
		c, _ := newCache(DomainsConfig{Names: []string{"tron.test"}, Directory: directory, Folder: folder, Log: slog.New(slog.NewTextHandler(&log, nil))})
		return c
	}
	has := func(c *cache) bool {
		_, err := c.Get(t.Context(), "tron.test")
		if err != nil && !errors.Is(err, autocert.ErrCacheMiss) {
			t.Errorf("autocert would never get past %v", err)
		}
		return err == nil
	}
	folder := t.TempDir()
	cert, key := newPair("tron.test", 60)
	staging := open(folder, "https://ca.test/staging")
	staging.Put(t.Context(), "tron.test", slices.Concat(key, cert))
	if !has(staging) || has(open(folder, "https://ca.test/real")) {
		t.Error("a certificate should be found under its own authority alone")
	}

	file := filepath.Join(folder, "ca.test_staging", "tron.test")
	os.WriteFile(file, key, 0o600)
	if has(staging) || !strings.Contains(log.String(), "cannot be read") {
		t.Errorf("with half of the file: %s", &log)
	}

	err := open(file, "https://ca.test/").Put(t.Context(), "acme_account+key", key)
	if err != nil || !strings.Contains(log.String(), "cannot be stored") {
		t.Errorf("with a file in place of the folder: %v, %s", err, &log)
	}
}
