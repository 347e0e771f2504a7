package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/coder/websocket"
)

// domainServer is a server with --domain, and all that it has printed and logged.
type domainServer struct {
	t      *testing.T
	roots  *x509.CertPool
	secure string
	plain  string
	stop   func()

	mu      sync.Mutex
	output  strings.Builder
	written chan struct{}
}

func serveDomain(t *testing.T, authority *pebble, domain, data string) *domainServer {
	s := &domainServer{t: t, roots: authority.roots, written: make(chan struct{}, 1)}
	args := []string{"--domain", domain, "--data", data, "--addr=127.0.0.1:0", "--redirect=127.0.0.1:0", "--udp=off", "--admin=off"}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- run(ctx, slices.Concat(args, authority.flags), streams{s, s}) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(s.stop)
	s.plain = s.await(`redirecting to HTTPS" from=(\S+)`)
	s.secure = "127.0.0.1:" + s.await(`Play at: https://\S+:(\d+)`)
	return s
}

func (s *domainServer) Write(text []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.output.Write(text)
	select {
	case s.written <- struct{}{}:
	default:
	}
	return len(text), nil
}

func (s *domainServer) said() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.String()
}

// await waits for the server to say something, and returns the pattern's last group.
func (s *domainServer) await(pattern string) string {
	s.t.Helper()
	for deadline := time.After(time.Minute); ; {
		if found := regexp.MustCompile(pattern).FindStringSubmatch(s.said()); found != nil {
			return found[len(found)-1]
		}
		select {
		case <-s.written:
		case <-deadline:
			s.t.Fatalf("no %q in:\n%s", pattern, s.said())
		}
	}
}

// urlOf returns the address that the server should give out for a name.
func (s *domainServer) urlOf(name string) string {
	return "https://" + strings.Replace(s.secure, "127.0.0.1", name, 1)
}

// client reaches the server whatever a URL's host is, trusts only the CA, and follows no redirect.
func (s *domainServer) client() *http.Client {
	dial := func(ctx context.Context, _, address string) (net.Conn, error) {
		if strings.HasSuffix(address, ":80") {
			return new(net.Dialer).DialContext(ctx, "tcp", s.plain)
		}
		return new(net.Dialer).DialContext(ctx, "tcp", s.secure)
	}
	return &http.Client{
		Transport:     &http.Transport{DialContext: dial, TLSClientConfig: &tls.Config{RootCAs: s.roots}, ForceAttemptHTTP2: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

func (s *domainServer) get(url string) (*http.Response, string) {
	s.t.Helper()
	response, err := s.client().Get(url)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

// certificate shakes hands and returns the server's certificate, or nil if it gives none.
func (s *domainServer) certificate(name string) *x509.Certificate {
	conn, err := tls.Dial("tcp", s.secure, &tls.Config{ServerName: name, InsecureSkipVerify: true})
	if err != nil {
		return nil
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0]
}

func (s *domainServer) checkHealth() {
	s.t.Helper()
	if err := run(s.t.Context(), []string{"health", "--domain=tron.test", "--addr", s.secure}, streams{io.Discard, io.Discard}); err != nil {
		s.t.Errorf("health: %v", err)
	}
}

// age replaces a name's stored certificate with one that is 80 days into its 90, and returns that.
func age(t *testing.T, data, name string) *x509.Certificate {
	stored, _ := filepath.Glob(filepath.Join(data, "certificates", "*", name))
	if len(stored) != 1 {
		t.Fatalf("the certificate is stored in %v", stored)
	}
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{DNSNames: []string{name}, NotBefore: time.Now().AddDate(0, 0, -80), NotAfter: time.Now().AddDate(0, 0, 10)}
	der, _ := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, _ := x509.MarshalECPrivateKey(key)
	text := slices.Concat(
		pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: private}),
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}),
	)
	os.WriteFile(stored[0], text, 0o600)
	old, _ := x509.ParseCertificate(der)
	return old
}

func TestDomainGetsCertificatesAtStartAndReusesThemAfterARestart(t *testing.T) {
	const typed = "HTTPS://Tron.Test./, bücher.tron.test"
	authority := startPebble(t)
	data := t.TempDir()
	s := serveDomain(t, authority, typed, data)
	authority.aim(blockedPort(t), s.secure)
	s.await(`HTTPS is ready" name=tron.test`)
	s.await(`HTTPS is ready" name=xn--bcher-kva.tron.test`)
	s.await(`accepting the certificate authority's terms`)
	s.checkHealth()

	response, page := s.get(s.urlOf("xn--bcher-kva.tron.test"))
	if response.ProtoMajor != 2 || !strings.Contains(page, s.urlOf("tron.test")) {
		t.Errorf("the page should come by HTTP/2 with the first name as its public URL: %s %.900s", response.Proto, page)
	}
	socket, _, err := websocket.Dial(t.Context(), s.urlOf("tron.test")+"/socket", &websocket.DialOptions{HTTPClient: s.client()})
	if err != nil {
		t.Fatal(err)
	}
	socket.Write(t.Context(), websocket.MessageText, []byte(`{"type":"login"}`))
	if _, text, err := socket.Read(t.Context()); !strings.Contains(string(text), `"token"`) {
		t.Errorf("%s, %v", text, err)
	}
	socket.CloseNow()
	first := s.certificate("tron.test")
	s.stop()

	filepath.WalkDir(filepath.Join(data, "certificates"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			t.Fatal(err)
		}
		if info, _ := entry.Info(); info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is %s", path, info.Mode())
		}
		return nil
	})

	authority.hold()
	s = serveDomain(t, authority, typed, data)
	s.await(`HTTPS is ready" name=tron.test`)
	if !first.Equal(s.certificate("tron.test")) || authority.orders.Load() != 2 {
		t.Errorf("after a restart and %d orders:\n%s", authority.orders.Load(), s.said())
	}
}

func TestDomainRenewsAnOldCertificateWhileItServes(t *testing.T) {
	authority := startPebble(t)
	data := t.TempDir()
	s := serveDomain(t, authority, "tron.test", data)
	authority.aim(s.plain, s.secure)
	s.await(`HTTPS is ready`)
	s.stop()

	old := age(t, data, "tron.test")
	authority.hold()
	s = serveDomain(t, authority, "tron.test", data)
	s.await(`HTTPS is ready`)
	if !old.Equal(s.certificate("tron.test")) {
		t.Fatal("the old certificate is not served while the new one is awaited")
	}
	authority.aim(s.plain, s.secure)
	s.await(`got a new certificate" name=tron.test`)
	// That line is logged just before the new certificate is put to use.
	for deadline := time.Now().Add(time.Minute); old.Equal(s.certificate("tron.test")); {
		if time.Now().After(deadline) {
			t.Fatal("the old certificate is still served")
		}
	}
	response, _ := s.get(s.urlOf("tron.test"))
	s.stop()

	authority.hold()
	s = serveDomain(t, authority, "tron.test", data)
	s.await(`HTTPS is ready`)
	if !response.TLS.PeerCertificates[0].Equal(s.certificate("tron.test")) {
		t.Error("the renewed certificate was not stored")
	}
}

func TestPort80RedirectsAndProvesTheNameIf443IsClosed(t *testing.T) {
	authority := startPebble(t)
	s := serveDomain(t, authority, "tron.test www.tron.test", "off")
	authority.aim(s.plain, blockedPort(t))
	s.await(`WARN.*each start orders a new certificate`)
	s.await(`WARN.*port 443 is open.* name=tron.test challenge=tls-alpn-01 reason="Failed to connect`)
	s.await(`HTTPS is ready" name=tron.test`)

	for from, want := range map[string]string{
		"http://tron.test/?room=ABCD":      s.urlOf("tron.test") + "/?room=ABCD",
		"http://WWW.tron.test/a%2Fb":       s.urlOf("www.tron.test") + "/a%2Fb",
		"http://other.test//other.test/go": s.urlOf("tron.test") + "//other.test/go",
	} {
		if response, _ := s.get(from); response.Header.Get("Location") != want {
			t.Errorf("%s: %s to %s", from, response.Status, response.Header.Get("Location"))
		}
	}
}

func TestNameThatIsNotInDNSIsExplainedAndVisitorsOrderNothing(t *testing.T) {
	authority := startPebble(t)
	s := serveDomain(t, authority, "nowhere.test", t.TempDir())
	authority.aim(s.plain, s.secure)
	s.await(`WARN.*DNS records.* name=nowhere.test .*not resolve`)
	s.await(`ERROR.*there is no certificate.* name=nowhere.test retry=2m0s`)
	s.checkHealth()

	orders := authority.orders.Load()
	if s.certificate("nowhere.test") != nil {
		t.Error("there is a certificate")
	}
	if standIn := s.certificate("other.tron.test"); standIn == nil || len(standIn.DNSNames) > 0 {
		t.Errorf("a name that is not the server's got %v", standIn)
	}
	onlyRSA := &tls.Config{ServerName: "nowhere.test", MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}}
	if _, err := tls.Dial("tcp", s.secure, onlyRSA); err == nil {
		t.Error("there is an RSA certificate")
	}
	if authority.orders.Load() != orders || strings.Count(s.said(), "could not verify") != 2 {
		t.Errorf("%d orders became %d:\n%s", orders, authority.orders.Load(), s.said())
	}
}

func TestWrongDomainFlagsAreExplained(t *testing.T) {
	// Even a line that is accepted by mistake reaches no real CA.
	t.Setenv("TRONIO_ACME_DIRECTORY", "https://"+blockedPort(t))
	t.Setenv("TRONIO_REDIRECT", "off")
	t.Setenv("TRONIO_DATA", "off")
	taken := blockedPort(t)
	for line, want := range map[string]string{
		"--domain 192.0.2.7":                                  `--domain "192.0.2.7" is an IP address`,
		"--domain localhost":                                  `--domain "localhost" means this computer`,
		"--domain tron.test --tls-cert main.go":               "either --domain, or --tls-cert",
		"--domain tron.test --acme-directory http://" + taken: "--acme-directory must be a URL that starts with https://",
		"--domain tron.test --acme-ca main.go":                "--acme-ca main.go holds no PEM certificate",
		"--domain tron.test --redirect " + taken:              "--redirect " + taken + ": address already in use",
	} {
		if got := refusal(t, "serve "+line); !strings.Contains(got, want) {
			t.Errorf("%s: %s", line, got)
		}
	}
}

func TestDomainMovesOnlyTheDefaultAddressTo443(t *testing.T) {
	t.Setenv("PORT", "")
	addressOf := func(line string) string {
		var parsed commands
		if _, err := kong.Must(&parsed, defaults()).Parse(strings.Fields(line)); err != nil {
			t.Fatal(err)
		}
		return parsed.Serve.Addr
	}
	for line, want := range map[string]string{
		"serve":                           ":8080",
		"--domain tron.test":              ":443",
		"serve --domain tron.test":        ":443",
		"--domain tron.test --addr :8080": ":8080",
	} {
		if got := addressOf(line); got != want {
			t.Errorf("%s: %s", line, got)
		}
	}
	t.Setenv("TRONIO_DOMAIN", "tron.test")
	if got := addressOf(""); got != ":443" {
		t.Errorf("with TRONIO_DOMAIN: %s", got)
	}
	t.Setenv("TRONIO_ADDR", ":8443")
	if got := addressOf(""); got != ":8443" {
		t.Errorf("with TRONIO_ADDR too: %s", got)
	}
}

func TestServerGoesOnWithoutTheDefaultRedirectPort(t *testing.T) {
	if holder, err := net.Listen("tcp", "127.0.0.1:80"); err == nil { // Otherwise the server cannot have it either.
		defer holder.Close()
	}
	var log strings.Builder
	web := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}
	listener, err := new(httpsFlags).listenForRedirect(t.Context(), web, slog.New(slog.NewTextHandler(&log, nil)))
	if listener != nil || err != nil || !strings.Contains(log.String(), "127.0.0.1:80") {
		t.Errorf("%v, %v, log %q", listener, err, &log)
	}
}
