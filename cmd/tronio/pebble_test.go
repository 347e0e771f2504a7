package main

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// pebble is Let's Encrypt's test CA, on loopback and with a DNS server of its own. It checks
// challenges for real, by connecting to the server under test.
type pebble struct {
	flags  []string       // These point a server at the CA.
	roots  *x509.CertPool // The certificates that it issues lead to these.
	orders atomic.Int32

	store    *db.MemoryStore
	issuer   *ca.CAImpl
	resolver string

	mu      sync.Mutex
	handler http.Handler
	aimed   chan struct{} // Requests wait until this is closed.
}

var noLog = log.New(io.Discard, "", 0)

func startPebble(t *testing.T) *pebble {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	t.Setenv("PEBBLE_AUTHZREUSE", "100")
	p := &pebble{roots: x509.NewCertPool(), store: db.NewMemoryStore(), resolver: startDNS(t), aimed: make(chan struct{})}
	p.issuer = ca.New(noLog, p.store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {}})
	p.roots.AddCert(p.issuer.GetRootCert(0).Cert)

	web := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		aimed := p.aimed
		p.mu.Unlock()
		select {
		case <-aimed:
			p.answer(w, r)
		case <-t.Context().Done():
		}
	}))
	web.Config.ErrorLog = noLog
	web.StartTLS()
	t.Cleanup(web.Close)

	trusted := filepath.Join(t.TempDir(), "pebble.pem")
	os.WriteFile(trusted, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: web.Certificate().Raw}), 0o600)
	p.flags = []string{"--acme-directory", web.URL + wfe.DirectoryPath, "--acme-ca", trusted}
	return p
}

func (p *pebble) answer(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/order-plz" {
		p.orders.Add(1)
	}
	p.mu.Lock()
	handler := p.handler
	p.mu.Unlock()
	handler.ServeHTTP(w, r)
}

// aim gives the CA the addresses that stand for ports 80 and 443, and lets it answer. A server's
// ports are known only once it has started.
func (p *pebble) aim(plain, secure string) {
	portOf := func(address string) int { return int(netip.MustParseAddrPort(address).Port()) }
	validator := va.New(noLog, portOf(plain), portOf(secure), false, p.resolver, p.store)
	front := wfe.New(noLog, p.store, validator, p.issuer, []string{"pebble.test"}, false, false, 0, 0)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.handler = front.Handler()
	close(p.aimed)
}

// hold makes requests wait for the next call of aim.
func (p *pebble) hold() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.aimed = make(chan struct{})
}

// startDNS serves 127.0.0.1 for the names in tron.test, and nothing for the rest.
func startDNS(t *testing.T) string {
	listener := listenOnLoopback(t)
	server := &dns.Server{Listener: listener, Handler: dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		question := query.Question[0]
		if question.Qtype == dns.TypeA && strings.HasSuffix(question.Name, "tron.test.") {
			header := dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}
			reply.Answer = []dns.RR{&dns.A{Hdr: header, A: net.IPv4(127, 0, 0, 1)}}
		}
		w.WriteMsg(reply)
	})}
	go server.ActivateAndServe()
	return listener.Addr().String()
}

// blockedPort returns an address that hangs up on everybody, as a firewall might.
func blockedPort(t *testing.T) string {
	listener := listenOnLoopback(t)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			conn.Close()
		}
	}()
	return listener.Addr().String()
}

func listenOnLoopback(t *testing.T) net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}
