package main

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

func TestServerPlaysOverTLSAndIsHealthy(t *testing.T) {
	issuer := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer issuer.Close()
	cert, key := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	private, _ := x509.MarshalPKCS8PrivateKey(issuer.TLS.Certificates[0].PrivateKey)
	os.WriteFile(cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}), 0o600)
	os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600)
	address := serve(t, "--addr=127.0.0.1:0", "--tls-cert", cert, "--tls-key", key)

	socket, _, err := websocket.Dial(t.Context(), "wss://"+address+"/socket", &websocket.DialOptions{HTTPClient: issuer.Client()})
	if err != nil {
		t.Fatal(err)
	}
	defer socket.CloseNow()
	socket.Write(t.Context(), websocket.MessageText, []byte(`{"type":"login"}`))
	if _, text, err := socket.Read(t.Context()); !strings.Contains(string(text), `"token"`) {
		t.Errorf("%s, %v", text, err)
	}
	for line, healthy := range map[string]bool{"--tls-cert " + cert: true, "": false} {
		if err := run(t.Context(), strings.Fields("health --addr "+address+" "+line), streams{io.Discard, io.Discard}); (err == nil) != healthy {
			t.Errorf("health %s: %v", line, err)
		}
	}
}

func TestWrongNATSAddressIsNamedWithoutItsPassword(t *testing.T) {
	for _, url := range []string{"nats://ada:sesame@127.0.0.1:1", "nats://ada:sesame@127.0.0.1:port"} {
		if got := refusal(t, "serve --nats "+url); !strings.HasPrefix(got, "--nats ") || strings.Contains(got, "sesame") {
			t.Error(got)
		}
	}
}
