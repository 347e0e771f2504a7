package cluster

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// catchUpPoll is how often a writer looks whether its write has come back from NATS.
const catchUpPoll = time.Millisecond

// recordBucket is a bucket whose entries never expire. Its list is whole from the start, and has this
// node's own writes by the time that they return.
type recordBucket struct {
	bucket
	replica atomic.Pointer[replica]
}

// replica is what one watcher has been told of a bucket.
type replica struct {
	*Memory
	revision atomic.Uint64 // This is that of the latest write, to any key.
}

func newRecordBucket() *recordBucket {
	return &recordBucket{bucket: bucket{config: jetstream.KeyValueConfig{Bucket: "tronio-records"}}}
}

// open reads the bucket afresh, since NATS may have lost its data and begun its revisions again.
func (b *recordBucket) open(ctx context.Context) error {
	if err := b.bucket.open(ctx); err != nil {
		return err
	}
	watching, unwatch := context.WithCancel(context.WithoutCancel(ctx))
	b.mu.Lock()
	b.unwatch = unwatch
	kv := b.kv
	b.mu.Unlock()
	watcher, err := kv.WatchAll(watching)
	if err != nil {
		return err
	}

	fresh := &replica{Memory: NewMemory(0)}
	loaded := make(chan struct{}, 1)
	go fresh.follow(watcher, loaded)
	select {
	case <-loaded:
		b.replica.Store(fresh)
		return nil
	case <-time.After(4 * requestTimeout):
		return errors.New("it did not send the bans and high scores in time")
	}
}

// follow applies writes until the watcher stops. It signals once it has all that were there at first.
func (r *replica) follow(watcher jetstream.KeyWatcher, loaded chan<- struct{}) {
	for e := range watcher.Updates() {
		if e == nil {
			loaded <- struct{}{}
			continue
		}
		mirrorUpdate(r.Memory, e)
		r.revision.Store(e.Revision())
	}
}

func (b *recordBucket) Swap(ctx context.Context, key string, revision uint64, value []byte) (uint64, error) {
	next, err := b.bucket.Swap(ctx, key, revision, value)
	if err == nil {
		b.await(func(r *replica) bool { return r.revision.Load() >= next })
	}
	return next, err
}

func (b *recordBucket) Delete(ctx context.Context, key string, revision uint64) error {
	err := b.bucket.Delete(ctx, key, revision)
	if err == nil {
		b.await(func(r *replica) bool {
			isPast := r.revision.Load() > revision
			_, listed, _ := r.Get(ctx, key)
			return isPast && listed != revision
		})
	}
	return err
}

// await gives the replica some time to catch up. The write has succeeded whether or not it does.
func (b *recordBucket) await(caughtUp func(*replica) bool) {
	deadline := time.Now().Add(requestTimeout)
	for !caughtUp(b.replica.Load()) && time.Now().Before(deadline) {
		time.Sleep(catchUpPoll)
	}
}

func (b *recordBucket) List(prefix string) [][]byte { return b.replica.Load().List(prefix) }
