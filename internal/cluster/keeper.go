package cluster

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"tronio/internal/room"
)

const (
	// checkpointEvery is how many renewals there are to a checkpoint.
	checkpointEvery = 2
	// keeperBeat is what keepers keep time by. Rooms fall on a few beats, so that many share one write to disk.
	keeperBeat = RenewEvery / 2
	// maxSaved is the most bytes of a saved room, which is under what NATS takes by default.
	maxSaved = 1000 << 10
	// handOverLimit keeps a stop short when NATS or the other nodes do not answer.
	handOverLimit = 2 * time.Second
	// handOverPatience is how long clients are held for another node to take their room.
	handOverPatience = 200 * time.Millisecond
)

// Reserve implements Placement. The name of a room that is waiting for a node is taken too.
func (m *Member) Reserve(ctx context.Context, name string, kind room.Kind) (*Lease, error) {
	if _, _, err := m.Checkpoint(ctx, name); err == nil {
		return nil, ErrTaken
	}
	return m.Claim(ctx, name, kind)
}

// keeper looks after one room, off the room's goroutine.
type keeper struct {
	member *Member
	lease  *Lease
	room   Running
	log    *slog.Logger
	// written is the last checkpoint that the store took, or nil.
	written *room.Saving
}

// Keep implements Placement.
func (m *Member) Keep(ctx context.Context, lease *Lease, running Running) {
	k := &keeper{member: m, lease: lease, room: running, log: m.log.With("room", lease.room.Name)}
	if m.SavesRooms() && !k.tend(ctx) {
		k.log.Warn("another node has taken the room, so this one gives it up")
		running.Evict()
		<-running.Done()
		running.SendAway()
		return
	}
	<-running.Done()
	k.finish(ctx)
}

// tend renews the lease and writes checkpoints. It reports true when the room ends, and false if it is
// another node's.
func (k *keeper) tend(ctx context.Context) bool {
	began := time.Now()
	offBeat := began.Sub(began.Truncate(keeperBeat))
	due := time.NewTimer(0)
	defer due.Stop()
	renewals := 0
	for {
		select {
		case <-due.C:
			due.Reset(RenewEvery - (time.Since(began)+offBeat)%RenewEvery)
			if k.member.Shared() && !k.renew(ctx) {
				return false
			}
			if renewals%checkpointEvery == 0 {
				k.room.AskForCheckpoint()
			}
			renewals++
		case offered := <-k.lease.offers:
			k.write(ctx, offered.saving)
			close(offered.handled)
		case <-k.room.Done():
			return true
		}
	}
}

// renew reports false if the room is another node's. Any other failure is tried again next time.
func (k *keeper) renew(ctx context.Context) bool {
	listing, devices := k.room.Describe()
	k.lease.room.Devices = devices
	err := k.lease.Renew(ctx, listing)
	if err != nil {
		k.log.Debug("renewing the lease", "error", err)
	}
	return !errors.Is(err, ErrTaken)
}

// write saves a checkpoint. A cluster's expire so soon that even an unchanged one is written again.
func (k *keeper) write(ctx context.Context, saving room.Saving) {
	if !k.member.Shared() && k.written != nil && k.written.StandsFor(saving) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	k.written = &saving
	if err := k.lease.Save(ctx, saving.Bytes()); err != nil {
		k.written = nil
		k.log.Debug("writing a checkpoint", "error", err)
	}
}

// finish gives up the lease of a room that has ended.
func (k *keeper) finish(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, handOverLimit)
	defer cancel()
	if saving := k.room.Parting(); saving != nil {
		k.handOver(ctx, saving)
	} else if err := k.lease.End(ctx); err != nil {
		k.log.Debug("the lease is left to lapse", "error", err)
	}
}

// handOver saves a room that has stopped, has another node take it, and sends its clients there.
// If none does, it waits for the first node that one of them reaches.
func (k *keeper) handOver(ctx context.Context, saving *room.Saving) {
	sendAway := sync.OnceFunc(k.room.SendAway)
	defer sendAway()
	data := saving.Bytes()
	if len(data) > maxSaved {
		data = saving.WithoutWorld().Bytes()
	}
	err := errors.Join(k.lease.Save(ctx, data), k.lease.Release(ctx))
	if !k.member.Shared() {
		if err != nil { // A disk fails for all rooms alike, so one line is enough.
			k.member.saveWarning.Do(func() {
				k.member.log.Warn("rooms could not be saved, and will start from their last checkpoints", "error", err)
			})
		}
		return
	}
	if err != nil {
		k.log.Warn("the room could not be handed over, and will start from its last checkpoint", "error", err)
		return
	}

	defer time.AfterFunc(handOverPatience, sendAway).Stop()
	m := k.member
	for _, node := range m.Nodes() {
		if node.ID == m.ID {
			continue
		}
		m.Charge(node.ID)
		if m.reached(node, askNode(ctx, node, http.MethodPut, peerRoom(k.lease.room.Name), nil, nil)) {
			k.log.Info("room moved", "to", node.URL)
			return
		}
	}
	k.log.Info("room saved, for the first node that somebody asks for it")
}
