package transport

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"

	"tronio/internal/cluster"
	"tronio/internal/datafile"
)

// ClusterConfig joins servers into one, behind any load balancer. docs/cluster.md explains it.
type ClusterConfig struct {
	// NATS is the URL of a NATS server with JetStream, or several with commas between. It
	// may hold a user and password, or a token. If it is empty the server is alone.
	NATS string
	// NATSCredentials is a .creds file, and NATSCA a file of the certificates to trust.
	NATSCredentials, NATSCA string
	// NodeURL is where the other nodes reach this one's handler, such as "http://10.0.0.5:8080".
	NodeURL string
}

// clustered reports whether there may be other nodes.
func (o *options) clustered() bool { return o.Cluster.NATS != "" }

// savesRooms reports whether rooms outlast this process.
func (o *options) savesRooms() bool { return o.clustered() || o.DataDir != "" }

// openDirectory returns the directory: on NATS, in the data folder, or else in memory.
func (o *options) openDirectory() (*cluster.Directory, error) {
	if o.clustered() {
		return o.joinCluster()
	}
	if o.DataDir == "" {
		return cluster.NewDirectory(cluster.NewMemory(0), nil), nil
	}
	file, err := datafile.Open(o.DataDir, o.Logger)
	if err != nil {
		return nil, &ConfigError{"DataDir", fmt.Sprint("cannot be used: ", err)}
	}
	return cluster.NewLoneDirectory(file.Rooms(), file.Records(), file.Close), nil
}

func (o *options) joinCluster() (*cluster.Directory, error) {
	c := o.Cluster
	if _, err := parsePage("Cluster.NodeURL", c.NodeURL); err != nil || c.NodeURL == "" {
		return nil, &ConfigError{"Cluster.NodeURL", fmt.Sprintf("must be an address such as http://10.0.0.5:8080, not %.80q", c.NodeURL)}
	}
	nodes, err := cluster.Connect(context.Background(), cluster.NATSConfig{URL: c.NATS, Credentials: c.NATSCredentials, CA: c.NATSCA}, o.Logger)
	if _, unparsed := errors.AsType[*url.Error](err); unparsed { // Its text would repeat any password in the URL.
		return nil, &ConfigError{"Cluster.NATS", "must be an address such as nats://10.0.0.2:4222"}
	} else if err != nil {
		return nil, &ConfigError{"Cluster.NATS", fmt.Sprint("could not be joined: ", err)}
	}
	o.secret = rand.Text()
	return nodes, nil
}

// newMember returns the server's part in a directory.
func (s *Server) newMember(nodes *cluster.Directory) *cluster.Member {
	o := s.options
	return cluster.NewMember(nodes, cluster.Node{URL: o.Cluster.NodeURL, Secret: o.secret, PublicURL: o.PublicURL}, localNode{s}, o.Logger)
}
