package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// requestTimeout bounds each request to NATS.
const requestTimeout = 1500 * time.Millisecond

var errDisconnected = errors.New("NATS cannot be reached")

// NATSConfig says how to reach NATS.
type NATSConfig struct {
	// URL may name several servers, and hold a password or a token.
	URL string
	// Credentials and CA are files, if set.
	Credentials, CA string
}

// bucket is a Store on JetStream's key-value store.
type bucket struct {
	conn   *nats.Conn
	stream jetstream.JetStream
	leader nats.JetStreamManager // Only this older API can insist on the stream's leader.
	config jetstream.KeyValueConfig
	// copy serves List, and is nil if nobody lists. Its entries expire by its own clock, as
	// only the newest servers tell watchers of that.
	copy *Memory

	mu      sync.Mutex
	kv      jetstream.KeyValue
	unwatch context.CancelFunc
}

// Connect returns the directory on a NATS server. If the connection breaks it is made again.
func Connect(ctx context.Context, config NATSConfig, log *slog.Logger) (*Directory, error) {
	leases := &bucket{config: jetstream.KeyValueConfig{Bucket: "tronio-leases", TTL: LeaseTTL}, copy: NewMemory(LeaseTTL)}
	checkpoints := &bucket{config: jetstream.KeyValueConfig{Bucket: "tronio-rooms", TTL: checkpointTTL}}
	records := newRecordBucket()
	d := NewDirectory(leases, checkpoints)
	d.records = records
	open := func(ctx context.Context) error {
		if err := leases.open(ctx); err != nil {
			return err
		}
		if err := records.open(ctx); err != nil {
			return err
		}
		return checkpoints.open(ctx)
	}
	options := []nats.Option{
		nats.Name("tronio"), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // A buffered renewal could reach NATS long after it was meant to.
		nats.PingInterval(2 * time.Second), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			log.Warn("NATS is down: rooms go on, but none opens and nobody new gets in", "error", err)
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Debug("NATS", "error", err) }),
		nats.ReconnectHandler(func(conn *nats.Conn) {
			d.unsettle()
			for conn.IsConnected() && open(context.WithoutCancel(ctx)) != nil { // JetStream starts later than NATS, and may have lost its data.
				time.Sleep(250 * time.Millisecond)
			}
			d.unsettle()
			log.Info("NATS is back")
		}),
	}
	if config.Credentials != "" {
		options = append(options, nats.UserCredentials(config.Credentials))
	}
	if config.CA != "" {
		options = append(options, nats.RootCAs(config.CA))
	}
	conn, err := nats.Connect(config.URL, options...)
	if err != nil {
		return nil, err
	}
	for _, b := range []*bucket{leases, checkpoints, &records.bucket} {
		b.conn = conn
		// These fail only on a wrong option.
		b.stream, _ = jetstream.New(conn)
		b.leader, _ = conn.JetStream()
	}
	d.close = func() {
		leases.stopWatching()
		records.stopWatching()
		conn.Close()
	}
	if err := open(ctx); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// open finds or makes the bucket. One that exists is left as it is, so an operator can give it replicas.
func (b *bucket) open(ctx context.Context) error {
	request, cancel := context.WithTimeout(ctx, 4*requestTimeout)
	defer cancel()
	kv, err := b.stream.KeyValue(request, b.config.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		kv, err = b.stream.CreateKeyValue(request, b.config)
	}
	if err != nil {
		return fmt.Errorf("it needs JetStream (nats-server -js): %w", err)
	}
	// With another time, leases would never lapse, or would lapse while they are trusted.
	if status, err := kv.Status(request); err != nil {
		return err
	} else if status.TTL() != b.config.TTL {
		return fmt.Errorf("its bucket %s must have a TTL of %v, not %v", b.config.Bucket, b.config.TTL, status.TTL())
	}
	b.stopWatching()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.kv = kv
	if b.copy == nil {
		return nil
	}
	watching, unwatch := context.WithCancel(context.WithoutCancel(ctx))
	b.unwatch = unwatch
	watcher, err := kv.WatchAll(watching)
	if err == nil {
		go func() {
			for e := range watcher.Updates() {
				if e != nil {
					mirrorUpdate(b.copy, e)
				}
			}
		}()
	}
	return err
}

// mirrorUpdate applies a write or a deletion that a watcher has reported.
func mirrorUpdate(to *Memory, e jetstream.KeyValueEntry) {
	if e.Operation() == jetstream.KeyValuePut {
		to.mirror(e.Key(), e.Value(), e.Revision())
	} else {
		to.mirror(e.Key(), nil, 0)
	}
}

func (b *bucket) stopWatching() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.unwatch != nil {
		b.unwatch()
	}
}

func (b *bucket) request(ctx context.Context, do func(context.Context, jetstream.KeyValue) error) error {
	if !b.conn.IsConnected() {
		return errDisconnected
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	b.mu.Lock()
	kv := b.kv
	b.mu.Unlock()
	switch err := do(ctx, kv); {
	case errors.Is(err, jetstream.ErrKeyNotFound), errors.Is(err, jetstream.ErrInvalidKey):
		return ErrNotFound
	case errors.Is(err, jetstream.ErrKeyExists), errors.Is(err, jetstream.ErrKeyRevisionMismatch):
		return ErrConflict
	default:
		return err
	}
}

// latest returns the last message for a key, which may mark its deletion. It asks the stream's
// leader. KeyValue.Get may ask any replica, and so miss a write that has been confirmed.
func (b *bucket) latest(ctx context.Context, key string) (message *nats.RawStreamMsg, deleted bool, err error) {
	if !validKey.MatchString(key) {
		return nil, false, jetstream.ErrInvalidKey
	}
	name := b.config.Bucket
	message, err = b.leader.GetLastMsg("KV_"+name, "$KV."+name+"."+key, nats.Context(ctx))
	if errors.Is(err, nats.ErrMsgNotFound) {
		return nil, false, jetstream.ErrKeyNotFound
	} else if err != nil {
		return nil, false, err
	}
	return message, message.Header.Get("KV-Operation") != "" || message.Header.Get(jetstream.MarkerReasonHeader) != "", nil
}

func (b *bucket) Get(ctx context.Context, key string) (value []byte, revision uint64, err error) {
	err = b.request(ctx, func(ctx context.Context, _ jetstream.KeyValue) error {
		message, deleted, err := b.latest(ctx, key)
		if err != nil || deleted {
			return cmp.Or[error](err, jetstream.ErrKeyNotFound)
		}
		value, revision = message.Data, message.Sequence
		return nil
	})
	return value, revision, err
}

func (b *bucket) Swap(ctx context.Context, key string, revision uint64, value []byte) (next uint64, err error) {
	err = b.request(ctx, func(ctx context.Context, kv jetstream.KeyValue) (err error) {
		next, err = kv.Update(ctx, key, value, revision)
		if err == nil || revision != 0 {
			return err
		}
		// A key that has been deleted still has a revision. KeyValue.Create would ask any replica for it.
		if message, deleted, _ := b.latest(ctx, key); deleted {
			next, err = kv.Update(ctx, key, value, message.Sequence)
		}
		return err
	})
	return next, err
}

func (b *bucket) Delete(ctx context.Context, key string, revision uint64) error {
	return b.request(ctx, func(ctx context.Context, kv jetstream.KeyValue) error {
		return kv.Delete(ctx, key, jetstream.LastRevision(revision))
	})
}

func (b *bucket) List(prefix string) [][]byte { return b.copy.List(prefix) }
