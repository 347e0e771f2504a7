package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/alecthomas/kong"
)

// healthCommand is for a container, which has no other program to ask with.
type healthCommand struct {
	Addr    string   `env:"TRONIO_ADDR" default:"${addr}" help:"The server's --addr."`
	Domain  []string `env:"TRONIO_DOMAIN" placeholder:"NAME" help:"The server's --domain."`
	TLSCert string   `name:"tls-cert" env:"TRONIO_TLS_CERT" placeholder:"FILE" help:"The server's --tls-cert."`
}

func (h *healthCommand) Run(ctx context.Context, c *kong.Context) error {
	address, err := hostAndPort("--addr", "", addressFor(c, h.Addr, h.Domain))
	if err != nil {
		return err
	}
	host, port, _ := net.SplitHostPort(address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1" // A container may not be able to resolve localhost.
	}
	scheme := "http"
	if h.TLSCert != "" || len(h.Domain) > 0 {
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
