package cluster

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
)

const (
	// peerHeader is how a node makes itself known to another.
	peerHeader = "X-Tronio-Node"
	// These carry a Caller. Nodes of different releases meet in a rolling upgrade, so the names must stay.
	addressHeader, throttledHeader, overLimitHeader = "X-Tronio-Client", "X-Tronio-Guesser", "X-Tronio-Over-Limit"
	watcherHeader                                   = "X-Tronio-Watcher"
)

// Caller is what the node that forwards a socket knows of its client.
type Caller struct {
	// Address is invalid for loopback.
	Address netip.Prefix
	// CodesThrottled is set after too many wrong room codes from that address.
	CodesThrottled bool
	// OverLimit is set if the forwarding node has no place for the socket, so that its login may only
	// return to a seat.
	OverLimit bool
	// Watcher is set for the operator's console, which only watches a room.
	Watcher bool
}

// CallerOf reports whether a request shows a node's secret, and if so for whom it is made. The empty
// secret is that of a server with no other nodes.
func CallerOf(r *http.Request, secret string) (caller Caller, fromPeer bool) {
	if secret == "" || subtle.ConstantTimeCompare([]byte(r.Header.Get(peerHeader)), []byte(secret)) != 1 {
		return caller, false
	}
	caller.Address, _ = netip.ParsePrefix(r.Header.Get(addressHeader))
	caller.CodesThrottled = r.Header.Get(throttledHeader) != ""
	caller.OverLimit = r.Header.Get(overLimitHeader) != ""
	caller.Watcher = r.Header.Get(watcherHeader) != ""
	return caller, true
}

// header is the reverse of CallerOf.
func (c Caller) header(secret string) http.Header {
	header := http.Header{peerHeader: {secret}}
	if c.Address.IsValid() {
		header.Set(addressHeader, c.Address.String())
	}
	if c.CodesThrottled {
		header.Set(throttledHeader, "1")
	}
	if c.OverLimit {
		header.Set(overLimitHeader, "1")
	}
	if c.Watcher {
		header.Set(watcherHeader, "1")
	}
	return header
}
