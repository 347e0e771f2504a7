package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"
)

const (
	peerRooms = "/cluster/rooms"
	// peerTimeout bounds a request to another node, and maxAnswerBytes its answer.
	peerTimeout    = time.Second
	maxAnswerBytes = 1 << 20
)

// peerClient keeps no connection, as nodes come and go, and goes through no proxy.
var peerClient = &http.Client{Timeout: peerTimeout, Transport: &http.Transport{DisableKeepAlives: true}}

func peerRoom(name string) string { return peerRooms + "/" + name }

type created struct {
	Code string `json:"code"`
}

// Route adds what other nodes ask of this one: to open a room, to describe one that it runs, and to
// take one over.
func (m *Member) Route(routes *http.ServeMux) {
	if !m.Shared() {
		return
	}
	routes.Handle("POST "+peerRooms, m.forPeers(func(r *http.Request) (any, int) {
		code, refusal := m.local.Create(r)
		if refusal != nil {
			return refusal, http.StatusServiceUnavailable
		}
		return created{code}, http.StatusOK
	}))
	routes.Handle("GET "+peerRoom("{name}"), m.forPeers(func(r *http.Request) (any, int) {
		listing := m.local.Listing(r.PathValue("name"))
		if listing == nil {
			return nil, http.StatusNotFound
		}
		return listing.Summary, http.StatusOK
	}))
	routes.Handle("PUT "+peerRoom("{name}"), m.forPeers(func(r *http.Request) (any, int) {
		if _, err := m.Locate(r.Context(), r.PathValue("name")); err != nil {
			return nil, http.StatusServiceUnavailable
		}
		return nil, http.StatusOK
	}))
}

// forPeers turns a function into a JSON route that strangers cannot see.
func (m *Member) forPeers(answer func(*http.Request) (body any, status int)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, fromPeer := CallerOf(r, m.self.Secret); !fromPeer {
			http.NotFound(w, r)
			return
		}
		body, status := answer(r)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // It fails only if the other node has gone.
	})
}

// errNoNode marks a failure that a wrong --node-url would cause. A node that is slow, busy or
// stopping fails in other ways.
var errNoNode = errors.New("no node is there")

// reached reports whether a request to a node worked, and now and then warns of one that found nobody.
func (m *Member) reached(node Node, err error) bool {
	switch {
	case errors.Is(err, errNoNode):
		m.peerWarning.Do(func() {
			m.log.Warn("another node did not answer; if it is running, check its --node-url", "url", node.URL, "error", err)
		})
	case err != nil:
		m.log.Debug("another node did not take a request", "url", node.URL, "error", err)
	}
	return err == nil
}

// askNode sends a value as JSON to one of another node's routes, and reads the answer into another.
func askNode(ctx context.Context, node Node, method, path string, value, into any) error {
	return askLimits{peerClient, maxAnswerBytes}.ask(ctx, node, method, path, value, into)
}

// askLimits bound a request to another node: its time, which the client has, and its answer.
type askLimits struct {
	client      *http.Client
	answerBytes int64
}

func (l askLimits) ask(ctx context.Context, node Node, method, path string, value, into any) error {
	body, _ := json.Marshal(value) // It is settings, an order or nothing, and none of those can fail.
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
	response, err := l.client.Do(request)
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
	return json.NewDecoder(io.LimitReader(response.Body, l.answerBytes)).Decode(into)
}
