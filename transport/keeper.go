package transport

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"tronio/internal/cluster"
	"tronio/internal/room"
	"tronio/internal/wire"
)

const (
	// checkpointEvery is how many renewals there are to a checkpoint.
	checkpointEvery = 2
	// maxSaved is the most bytes of a saved room, which is under what NATS takes by default.
	maxSaved = 1000 << 10
	// handOverLimit keeps a stop short when NATS or the other nodes do not answer.
	handOverLimit = 2 * time.Second
	// handOverPatience is how long clients are held for another node to take their room.
	handOverPatience = 200 * time.Millisecond
)

// keep renews a room's lease and saves its checkpoints, off its goroutine, and sees to it
// when the room ends.
func (d *directory) keep(ctx context.Context, r *runner) {
	var due <-chan time.Time
	if d.cluster.Shared() {
		ticker := time.NewTicker(cluster.RenewEvery)
		defer ticker.Stop()
		due = ticker.C
	}
	for round := 0; ; round++ {
		if due != nil && !d.renew(ctx, r, round%checkpointEvery == 0) {
			r.log.Warn("another node has taken the room, so this one gives it up")
			r.do(func() { r.evicted = true })
			<-r.done
			r.sendAway()
			return
		}
		select {
		case <-due:
		case <-r.done:
			ctx, cancel := context.WithTimeout(ctx, handOverLimit)
			defer cancel()
			if r.saving != nil {
				d.handOver(ctx, r)
			} else if err := r.lease.End(ctx); err != nil {
				r.log.Debug("the lease is left to lapse", "error", err)
			}
			return
		}
	}
}

// renew reports false if the room is another node's. Any other failure is tried again next time.
func (d *directory) renew(ctx context.Context, r *runner, checkpoint bool) bool {
	err := r.lease.Renew(ctx, *r.listing.Load())
	var saving room.Saving
	if err == nil && checkpoint && r.do(func() { saving = r.room.Checkpoint() }) {
		err = r.lease.Save(ctx, saving.Bytes())
	}
	if err != nil {
		r.log.Debug("renewing the lease", "error", err)
	}
	return !errors.Is(err, cluster.ErrTaken)
}

// handOver saves a room that has stopped, has another node take it, and sends its clients there.
// If none does, it waits for the first node that one of them reaches.
func (d *directory) handOver(ctx context.Context, r *runner) {
	sendAway := sync.OnceFunc(r.sendAway)
	defer sendAway()
	data := r.saving.Bytes()
	if len(data) > maxSaved {
		data = r.saving.WithoutWorld().Bytes()
	}
	if err := errors.Join(r.lease.Save(ctx, data), r.lease.Release(ctx)); err != nil {
		r.log.Warn("the room could not be handed over, and will start from its last checkpoint", "error", err)
		return
	}
	defer time.AfterFunc(handOverPatience, sendAway).Stop()
	for _, node := range d.cluster.Nodes() {
		if node.ID == d.cluster.ID {
			continue
		}
		d.cluster.Charge(node.ID)
		if d.options.reached(node, askNode(ctx, node, http.MethodPut, peerRooms+"/"+r.name, nil, nil)) {
			r.log.Info("room moved", "to", node.URL)
			return
		}
	}
	r.log.Info("room saved, for the first node that somebody asks for it")
}

// sendAway tells the clients of a room that has ended here to resume it wherever it is now.
func (r *runner) sendAway() {
	for _, c := range r.conns {
		c.sendAway()
	}
}

func (c *conn) sendAway() {
	c.reply(&wire.Moved{Type: wire.TypeMoved})
	c.close(closedMoved)
}
