package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// newPair returns a self-signed certificate with some days left of its 90, and its key, as PEM.
func newPair(name string, daysLeft int) (cert, key []byte) {
	signer, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	end := time.Now().AddDate(0, 0, daysLeft)
	template := &x509.Certificate{DNSNames: []string{name}, NotBefore: end.AddDate(0, 0, -90), NotAfter: end}
	der, _ := x509.CreateCertificate(rand.Reader, template, template, signer.Public(), signer)
	private, _ := x509.MarshalECPrivateKey(signer)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: private})
}

func writePair(dir, name string, daysLeft int) {
	cert, key := newPair(name, daysLeft)
	os.MkdirAll(dir, 0o700)
	os.WriteFile(filepath.Join(dir, "cert.pem"), cert, 0o600)
	os.WriteFile(filepath.Join(dir, "key.pem"), key, 0o600)
}

// servedName shakes hands with a server, and returns the name in its certificate.
func servedName(t *testing.T, server *tls.Config, asked string) string {
	t.Helper()
	near, far := net.Pipe()
	defer near.Close()
	defer far.Close()
	go tls.Server(far, server).Handshake()
	client := tls.Client(near, &tls.Config{ServerName: asked, InsecureSkipVerify: true})
	if err := client.Handshake(); err != nil {
		t.Fatal(err)
	}
	return client.ConnectionState().PeerCertificates[0].DNSNames[0]
}

func TestFilesAreFollowedAndABadPairKeepsTheOldCertificate(t *testing.T) {
	dir := t.TempDir()
	certPath := filepath.Join(dir, "cert.pem")
	keyPath := filepath.Join(dir, "key.pem")
	writePair(dir, "first.test", 60)
	var log strings.Builder
	files, err := OpenFiles(certPath, keyPath, slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil {
		t.Fatal(err)
	}

	cert, key := newPair("third.test", 60)
	for _, step := range []struct {
		change func()
		serves string
		logs   string
	}{
		{func() { writePair(dir, "second.test", 60) }, "second.test", "read the certificate again"},
		{func() { os.WriteFile(certPath, cert[:100], 0o600) }, "second.test", "failed to find any PEM data"},
		{func() { os.WriteFile(certPath, cert, 0o600) }, "second.test", "does not match"},
		{func() { os.Remove(keyPath) }, "second.test", `error="open `},
		{func() { os.WriteFile(keyPath, key, 0o600) }, "third.test", "read the certificate again"},
		{func() { writePair(dir, "expired.test", -1) }, "third.test", "expired on"},
	} {
		log.Reset()
		step.change()
		for range 2 {
			if got := servedName(t, files.TLSConfig(), ""); got != step.serves {
				t.Errorf("%s is served in place of %s", got, step.serves)
			}
		}
		if got := log.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, step.logs) {
			t.Errorf("want one line with %q, got:\n%s", step.logs, got)
		}
	}
}

// Kubernetes and certbot both renew by pointing a symlink elsewhere.
func TestFilesAreFollowedThroughASymlinkSwap(t *testing.T) {
	dir := t.TempDir()
	live := filepath.Join(dir, "live")
	writePair(filepath.Join(dir, "a"), "a.test", 60)
	writePair(filepath.Join(dir, "b"), "b.test", 60)
	if err := os.Symlink("a", live); err != nil {
		t.Skip(err)
	}
	files, err := OpenFiles(filepath.Join(live, "cert.pem"), filepath.Join(live, "key.pem"), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	before := servedName(t, files.TLSConfig(), "")
	os.Symlink("b", live+".new")
	os.Rename(live+".new", live)
	if after := servedName(t, files.TLSConfig(), ""); before != "a.test" || after != "b.test" {
		t.Errorf("%s, then %s", before, after)
	}
}

// A shell's <(...) gives a pipe, so that a key need never be on the disk.
func TestKeyFromAPipeIsReadOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no /dev/fd")
	}
	cert, key := newPair("pipe.test", 60)
	certPath := filepath.Join(t.TempDir(), "cert.pem")
	os.WriteFile(certPath, cert, 0o600)
	out, in, _ := os.Pipe()
	defer out.Close()
	in.Write(key)
	in.Close()

	var log strings.Builder
	files, err := OpenFiles(certPath, fmt.Sprint("/dev/fd/", out.Fd()), slog.New(slog.NewTextHandler(&log, nil)))
	if err != nil {
		t.Fatal(err)
	}
	if got := servedName(t, files.TLSConfig(), ""); got != "pipe.test" || log.Len() > 0 {
		t.Errorf("%s, log %q", got, &log)
	}
}
