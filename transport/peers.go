package transport

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"tronio/internal/cluster"
	"tronio/internal/wire"
)

// ClusterConfig joins servers into one, behind any load balancer. docs/hosting.md explains it.
type ClusterConfig struct {
	// NATS is the URL of a NATS server with JetStream, or several with commas between. It
	// may hold a user and password, or a token. If it is empty the server is alone.
	NATS string
	// NATSCredentials is a .creds file, and NATSCA a file of the certificates to trust.
	NATSCredentials, NATSCA string
	// NodeURL is where the other nodes reach this one's handler, such as "http://10.0.0.5:8080".
	NodeURL string
}

const (
	// Nodes make themselves known to each other with the first header, and name the client
	// whose socket they forward with the second. The third says that it has guessed too often.
	peerHeader, clientHeader, guesserHeader = "X-Tronio-Node", "X-Tronio-Client", "X-Tronio-Guesser"
	peerRooms                               = "/cluster/rooms"
	// peerTimeout bounds a request to another node.
	peerTimeout = time.Second
)

// peerClient keeps no connection, as nodes come and go, and goes through no proxy.
var peerClient = &http.Client{Timeout: peerTimeout, Transport: &http.Transport{DisableKeepAlives: true}}

// clustered reports whether there may be other nodes.
func (o *options) clustered() bool { return o.Cluster.NATS != "" }

// joinCluster returns the directory, which for a server that is alone is in memory.
func (o *options) joinCluster() (*cluster.Directory, error) {
	c := o.Cluster
	if !o.clustered() {
		return cluster.NewDirectory(cluster.NewMemory(0), nil), nil
	}
	if _, err := parsePage("Cluster.NodeURL", c.NodeURL); err != nil || c.NodeURL == "" {
		return nil, &ConfigError{"Cluster.NodeURL", fmt.Sprintf("must be an address such as http://10.0.0.5:8080, not %.80q", c.NodeURL)}
	}
	nodes, err := cluster.Connect(context.Background(), cluster.NATSConfig{URL: c.NATS, Credentials: c.NATSCredentials, CA: c.NATSCA}, o.Logger)
	if _, unparsed := errors.AsType[*url.Error](err); unparsed { // which would repeat a password
		return nil, &ConfigError{"Cluster.NATS", "must be an address such as nats://10.0.0.2:4222"}
	} else if err != nil {
		return nil, &ConfigError{"Cluster.NATS", fmt.Sprint("could not be joined: ", err)}
	}
	o.secret, o.peerWarning.Interval = rand.Text(), 10*time.Second
	return nodes, nil
}

// announce keeps this node in the directory until the function that it returns is called.
func (s *Server) announce() (withdraw func(context.Context)) {
	nodes := s.rooms.cluster
	say := func(ctx context.Context) {
		node := cluster.Node{URL: s.options.Cluster.NodeURL, Secret: s.options.secret, PublicURL: s.options.PublicURL, Sockets: s.conns.count()}
		if err := nodes.Announce(ctx, node); err != nil {
			s.options.Logger.Debug("announcing the node", "error", err)
		}
	}
	running, stop := context.WithCancel(context.Background())
	var announcer sync.WaitGroup
	say(running)
	announcer.Go(func() {
		for {
			select {
			case <-running.Done():
				return
			case <-time.After(cluster.RenewEvery):
				say(running)
			}
		}
	})
	return func(ctx context.Context) {
		stop()
		announcer.Wait()
		_ = nodes.Withdraw(ctx) // or it lapses
	}
}

func (o *options) fromPeer(r *http.Request) bool {
	return o.secret != "" && subtle.ConstantTimeCompare([]byte(r.Header.Get(peerHeader)), []byte(o.secret)) == 1
}

// routePeers adds what other nodes ask of this one: to open a room, to take one over,
// and whether it still runs one.
func (s *Server) routePeers() {
	route := func(pattern string, answer func(*http.Request) (any, *wire.Error)) {
		s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if s.options.fromPeer(r) {
				s.api(http.StatusOK, answer).ServeHTTP(w, r)
			} else {
				http.NotFound(w, r)
			}
		})
	}
	route("POST "+peerRooms, func(r *http.Request) (any, *wire.Error) {
		settings, refusal := readSettings(r)
		if refusal != nil {
			return nil, refusal
		}
		return s.createHere(r.Context(), settings)
	})
	route("GET "+peerRooms+"/{name}", func(r *http.Request) (any, *wire.Error) {
		if s.rooms.find(r.PathValue("name")) == nil {
			return nil, notFound()
		}
		return struct{}{}, nil
	})
	route("PUT "+peerRooms+"/{name}", func(r *http.Request) (any, *wire.Error) {
		_, err := s.rooms.locate(r.Context(), r.PathValue("name"))
		return struct{}{}, refusalFor(err)
	})
}

// reached reports whether a request to a node worked, and now and then warns of one that did not.
func (o *options) reached(node cluster.Node, err error) bool {
	if err != nil {
		o.peerWarning.Do(func() {
			o.Logger.Warn("another node did not answer; if it is running, check its --node-url", "url", node.URL, "error", err)
		})
	}
	return err == nil
}

// askNode sends a value as JSON to one of another node's routes, and reads the answer into another.
func askNode(ctx context.Context, node cluster.Node, method, path string, value, into any) error {
	body, _ := json.Marshal(value) // it is settings, or nothing
	address, err := url.JoinPath(node.URL, path)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set(peerHeader, node.Secret)
	response, err := peerClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the node answered %s", response.Status)
	} else if into == nil {
		return nil
	}
	return json.NewDecoder(io.LimitReader(response.Body, maxMessageBytes)).Decode(into)
}
