package transport

import (
	"bytes"
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"

	"tronio/internal/cluster"
	"tronio/internal/wire"
)

const (
	// peerHeader is how a node makes itself known to another.
	peerHeader = "X-Tronio-Node"
	// clientHeader names the client whose socket a node forwards.
	clientHeader = "X-Tronio-Client"
	// throttledHeader says that the forwarding node saw too many wrong room codes from that client.
	throttledHeader = "X-Tronio-Guesser"

	peerRooms = "/cluster/rooms"
	// peerTimeout bounds a request to another node.
	peerTimeout = time.Second
)

// peerClient keeps no connection, as nodes come and go, and goes through no proxy.
var peerClient = &http.Client{Timeout: peerTimeout, Transport: &http.Transport{DisableKeepAlives: true}}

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
		settings, refusal := s.readSettings(r)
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

// errNoNode marks a failure that a wrong --node-url would cause. A node that is slow, busy or
// stopping fails in other ways.
var errNoNode = errors.New("no node is there")

// reached reports whether a request to a node worked, and now and then warns of one that found nobody.
func (o *options) reached(node cluster.Node, err error) bool {
	switch {
	case errors.Is(err, errNoNode):
		o.peerWarning.Do(func() {
			o.Logger.Warn("another node did not answer; if it is running, check its --node-url", "url", node.URL, "error", err)
		})
	case err != nil:
		o.Logger.Debug("another node did not take a request", "url", node.URL, "error", err)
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
	var connected atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	request, err := http.NewRequestWithContext(traced, method, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set(peerHeader, node.Secret)
	response, err := peerClient.Do(request)
	if err != nil && !connected.Load() && ctx.Err() == nil {
		return fmt.Errorf("%w: %w", errNoNode, err)
	} else if err != nil {
		return err
	}
	defer response.Body.Close()

	switch {
	case response.Header.Get("Content-Type") != "application/json":
		return fmt.Errorf("%w: something else answered %s", errNoNode, response.Status)
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("the node answered %s", response.Status)
	case into == nil:
		return nil
	}
	return json.NewDecoder(io.LimitReader(response.Body, maxMessageBytes)).Decode(into)
}
