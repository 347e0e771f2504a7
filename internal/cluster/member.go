package cluster

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Member is this node's part in the cluster. It implements Placement.
type Member struct {
	*Directory
	self  Node
	local Local
	log   *slog.Logger

	peerWarning rate.Sometimes
	saveWarning sync.Once

	stopAnnouncing context.CancelFunc
	announcer      sync.WaitGroup
}

// NewMember returns the member for a node, of which it needs the URL, the secret and any public URL.
func NewMember(directory *Directory, self Node, local Local, log *slog.Logger) *Member {
	return &Member{Directory: directory, self: self, local: local, log: log, peerWarning: rate.Sometimes{Interval: 10 * time.Second}}
}

// Join keeps this node in a shared directory until Leave.
func (m *Member) Join() {
	if !m.Shared() {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	m.stopAnnouncing = stop
	m.announce(ctx)
	m.announcer.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(RenewEvery):
				m.announce(ctx)
			}
		}
	})
}

func (m *Member) announce(ctx context.Context) {
	node := m.self
	node.Sockets, node.Busy = m.local.Load()
	if err := m.Announce(ctx, node); err != nil {
		m.log.Debug("announcing the node", "error", err)
	}
}

// Leave has the other nodes send nothing more this way.
func (m *Member) Leave(ctx context.Context) {
	if !m.Shared() {
		return
	}
	m.stopAnnouncing()
	m.announcer.Wait()
	_ = m.Withdraw(ctx) // If this fails, the node's announcement lapses by itself.
}
