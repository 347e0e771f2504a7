package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"tronio/transport"
)

type hostingFlags struct {
	TLSCert string `name:"tls-cert" env:"TRONIO_TLS_CERT" placeholder:"FILE" help:"Serve HTTPS with this PEM certificate chain."`
	TLSKey  string `name:"tls-key" env:"TRONIO_TLS_KEY" placeholder:"FILE" help:"Its private key."`

	NATS      string `name:"nats" env:"TRONIO_NATS" placeholder:"URL" help:"Join the cluster on this NATS server, such as nats://user:password@host:4222."`
	NATSCreds string `name:"nats-creds" env:"TRONIO_NATS_CREDS" placeholder:"FILE" help:"A NATS credentials file."`
	NATSCA    string `name:"nats-ca" env:"TRONIO_NATS_CA" placeholder:"FILE" help:"The certificates to trust for NATS over TLS."`
	NodeURL   string `name:"node-url" env:"TRONIO_NODE_URL" placeholder:"URL" help:"Where other nodes reach this one. Default: its LAN address."`
}

// tlsConfig returns nil unless HTTPS was asked for, and the scheme of the server's URLs.
func (f *hostingFlags) tlsConfig() (*tls.Config, string, error) {
	if f.TLSCert == "" && f.TLSKey == "" {
		return nil, "http", nil
	} else if f.TLSCert == "" || f.TLSKey == "" {
		return nil, "", errors.New("--tls-cert and --tls-key go together")
	}
	pair, err := tls.LoadX509KeyPair(f.TLSCert, f.TLSKey)
	if err != nil {
		return nil, "", fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{pair}}, "https", nil
}

func (f *hostingFlags) cluster(here string, lan []string) transport.ClusterConfig {
	return transport.ClusterConfig{NATS: f.NATS, NATSCredentials: f.NATSCreds, NATSCA: f.NATSCA, NodeURL: cmp.Or(f.NodeURL, append(lan, here)[0])}
}

// healthCommand is for a container, which has no other program to ask with.
type healthCommand struct {
	Addr    string `env:"TRONIO_ADDR" default:"${addr}" help:"The server's --addr."`
	TLSCert string `name:"tls-cert" env:"TRONIO_TLS_CERT" placeholder:"FILE" help:"The server's --tls-cert."`
}

func (h *healthCommand) Run(ctx context.Context) error {
	address, err := hostAndPort("--addr", "", h.Addr)
	if err != nil {
		return err
	}
	host, port, _ := net.SplitHostPort(address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1" // a container may have no name for it
	}
	scheme := "http"
	if h.TLSCert != "" {
		scheme = "https"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, scheme+"://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return fmt.Errorf("--addr: %w", err)
	}
	// The certificate is for the server's public name, and nothing secret is sent.
	client := http.Client{Timeout: 2 * time.Second, Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return nil
}
