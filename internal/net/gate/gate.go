// Package gate keeps an HTTP server's connections within its memory and its file descriptors.
//
// It weighs each connection by what it can be holding. Over a limit it does not turn newcomers
// away, which would let anybody lock the door by standing in it. It closes a connection of the
// address that weighs most instead: an idle one if there is one, or else the oldest.
package gate

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"tronio/internal/net/budget"
)

const (
	// The most that connections may weigh, in bytes: those of one address, and all. A classroom
	// of 60 that loads the page at one moment weighs up to 80 MB.
	addressBytes = 96 << 20
	totalBytes   = 160 << 20

	// grace is how long a connection may keep its file descriptor while others wait for one.
	grace = time.Second
	// filePoll is how often a gate with no file descriptor left looks for one.
	filePoll = 10 * time.Millisecond
)

// Config describes a Gate.
type Config struct {
	// Files is the most connections that may be open, including those that have been promoted.
	Files int
	// AddressOf says whom a connection counts against. The invalid address, for loopback and for
	// proxies, has only the limit on all connections.
	AddressOf func(net.Conn) netip.Prefix
	// Work is charged for connections that bring no request.
	Work *budget.Rate[time.Duration]
}

// Gate is a net.Listener. Serve it with an http.Server that has been through [Gate.Attach].
type Gate struct {
	net.Listener
	config Config

	mu      sync.Mutex
	holders map[netip.Prefix]*holder
	weight  int // This is the sum over all holders, in bytes.
	open    int // This counts the connections, promoted or not.
	closed  bool
}

// holder is the connections of one address that have not been promoted.
type holder struct {
	conns  map[*Conn]struct{}
	weight int
}

// New puts a gate in front of a listener.
func New(listener net.Listener, config Config) *Gate {
	return &Gate{Listener: listener, config: config, holders: map[netip.Prefix]*holder{}}
}

// Accept returns the next connection that is let in.
func (g *Gate) Accept() (net.Conn, error) { return g.acceptFrom(g.Listener) }

// Side puts the gate in front of a further listener, whose connections count against the same limits.
func (g *Gate) Side(listener net.Listener) net.Listener { return side{listener, g} }

type side struct {
	net.Listener
	gate *Gate
}

func (s side) Accept() (net.Conn, error) { return s.gate.acceptFrom(s.Listener) }

func (g *Gate) acceptFrom(listener net.Listener) (net.Conn, error) {
	for {
		accepted, err := listener.Accept()
		if err != nil {
			return nil, err
		}
		address := g.config.AddressOf(accepted)
		if g.config.Work.Covers(address, budget.WastedConnection) {
			c := newConn(g, accepted, address)
			for !g.admit(c) {
				time.Sleep(filePoll) // Those behind it wait in the kernel's queue.
			}
			return c, nil
		}
		_ = accepted.Close() // Even words of refusal would cost a handshake.
	}
}

// Close closes the listener.
func (g *Gate) Close() error {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	return g.Listener.Close()
}

// admit starts to count a connection, and reports false if it must wait for a file descriptor.
func (g *Gate) admit(c *Conn) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.open >= g.config.Files && !g.closed {
		victim := g.heaviest().victim()
		// A full address loses its place at once, or its queue would keep the others waiting.
		crowding := victim != nil && victim.address.IsValid() && len(g.holders[victim.address].conns) > g.config.Files/2
		if victim == nil || !victim.idle && !crowding && time.Since(victim.since) < grace {
			return false
		}
		g.evict(victim)
	}

	g.open++
	if g.holders[c.address] == nil {
		g.holders[c.address] = &holder{conns: map[*Conn]struct{}{}}
	}
	g.holders[c.address].conns[c] = struct{}{}
	g.reweigh(c)
	return true
}

// reweigh takes note of a connection's new weight, and closes connections until all fit.
// The caller holds g.mu.
func (g *Gate) reweigh(c *Conn) {
	h := g.holders[c.address]
	gain := c.currentWeight() - c.weight
	c.weight += gain
	h.weight += gain
	g.weight += gain

	for c.address.IsValid() && h.weight > addressBytes {
		g.evict(h.victim())
	}
	for g.weight > totalBytes {
		g.evict(g.heaviest().victim())
	}
}

// heaviest returns an empty holder if there is none.
func (g *Gate) heaviest() *holder {
	heaviest := &holder{}
	for _, h := range g.holders {
		if h.weight > heaviest.weight {
			heaviest = h
		}
	}
	return heaviest
}

// victim returns the connection that would be missed least, or nil if there is none.
func (h *holder) victim() (victim *Conn) {
	for c := range h.conns {
		if victim == nil || c.idle && !victim.idle || c.idle == victim.idle && c.since.Before(victim.since) {
			victim = c
		}
	}
	return victim
}

// evict closes a connection. The caller holds g.mu.
func (g *Gate) evict(c *Conn) {
	// A reset frees what the kernel still holds for a peer that does not read.
	if c.tcp != nil && !c.idle {
		_ = c.tcp.SetLinger(0) // It fails only once closed.
	}
	g.forget(c)
	if c.evicted != nil {
		c.evicted()
	}
	_ = c.Conn.Close() // The server's own Close follows, once its read or write has failed.
}

// unweigh stops weighing a connection, if it still is. The caller holds g.mu.
func (g *Gate) unweigh(c *Conn) {
	if c.unweighed.Swap(true) {
		return
	}
	h := g.holders[c.address]
	h.weight -= c.weight
	g.weight -= c.weight
	delete(h.conns, c)
	if len(h.conns) == 0 {
		delete(g.holders, c.address)
	}
}

// forget stops counting a connection in any way, if it still is. The caller holds g.mu.
func (g *Gate) forget(c *Conn) {
	if c.forgotten {
		return
	}
	c.forgotten = true
	g.unweigh(c)
	g.open--
	if !c.served {
		g.config.Work.Spend(c.address, budget.WastedConnection)
	}
}
