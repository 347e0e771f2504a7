package main

import (
	"cmp"

	"tronio/transport"
)

type clusterFlags struct {
	NATS      string `name:"nats" env:"TRONIO_NATS" placeholder:"URL" help:"Join the cluster on this NATS server, such as nats://user:password@host:4222."`
	NATSCreds string `name:"nats-creds" env:"TRONIO_NATS_CREDS" placeholder:"FILE" help:"A NATS credentials file."`
	NATSCA    string `name:"nats-ca" env:"TRONIO_NATS_CA" placeholder:"FILE" help:"The certificates to trust for NATS over TLS."`
	NodeURL   string `name:"node-url" env:"TRONIO_NODE_URL" placeholder:"URL" help:"Where other nodes reach this one. Default: its LAN address."`
}

// cluster takes the URLs that pageURLs returns. By default other nodes reach this one at its first LAN address.
func (f *clusterFlags) cluster(here string, lan []string) transport.ClusterConfig {
	usualURL := here
	if len(lan) > 0 {
		usualURL = lan[0]
	}
	return transport.ClusterConfig{NATS: f.NATS, NATSCredentials: f.NATSCreds, NATSCA: f.NATSCA, NodeURL: cmp.Or(f.NodeURL, usualURL)}
}
