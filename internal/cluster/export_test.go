package cluster

import (
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

// OnNATS starts a NATS server, and returns a function that connects one more node to it.
func OnNATS(t *testing.T) (join func() *Directory) {
	config := NATSConfig{URL: startNATS(t, server.Options{JetStream: true})}
	return func() *Directory {
		d, err := connect(t, config)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
}
