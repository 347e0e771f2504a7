package cluster

import (
	"crypto/tls"
	"encoding/pem"
	"errors"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"

	"tronio/internal/room"
)

func startNATS(t *testing.T, options server.Options) string {
	options.Host, options.Port, options.StoreDir, options.NoSigs = "127.0.0.1", server.RANDOM_PORT, t.TempDir(), true
	s, err := server.NewServer(&options)
	if err != nil {
		t.Fatal(err)
	}
	s.Start()
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	if !s.ReadyForConnections(30 * time.Second) {
		t.Fatal("NATS did not start")
	}
	return s.Addr().String()
}

func connect(t *testing.T, config NATSConfig) (*Directory, error) {
	d, err := Connect(t.Context(), config, slog.New(slog.DiscardHandler))
	if err == nil {
		t.Cleanup(d.Close)
	}
	return d, err
}

// onBothStores runs a test with two nodes, in memory on a simulated clock and on a real NATS server.
func onBothStores(t *testing.T, test func(t *testing.T, a, b *Directory)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		leases, checkpoints := NewMemory(LeaseTTL), NewMemory(checkpointTTL)
		test(t, NewDirectory(leases, checkpoints), NewDirectory(leases, checkpoints))
	})
	t.Run("NATS", func(t *testing.T) {
		config := NATSConfig{URL: startNATS(t, server.Options{JetStream: true})}
		a, errA := connect(t, config)
		b, errB := connect(t, config)
		if err := errors.Join(errA, errB); err != nil {
			t.Fatal(err)
		}
		test(t, a, b)
	})
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatal("never true:", what)
		}
	}
}

func claim(t *testing.T, d *Directory, name string) *Lease {
	t.Helper()
	lease, err := d.Claim(t.Context(), name, room.Hosted)
	if err != nil {
		t.Fatal(err)
	}
	return lease
}

func TestOneOfManyClaimsWins(t *testing.T) {
	onBothStores(t, func(t *testing.T, a, b *Directory) {
		for range 2 { // the second time after a release
			var claims sync.WaitGroup
			var winner atomic.Pointer[Lease]
			for i := range 20 {
				claims.Go(func() {
					lease, err := []*Directory{a, b}[i%2].Claim(t.Context(), "K7QXM", room.Hosted)
					if err == nil && winner.Swap(lease) != nil || err != nil && !errors.Is(err, ErrTaken) {
						t.Errorf("a second winner, or %v", err)
					}
				})
			}
			claims.Wait()
			if lease := winner.Load(); !lease.Valid() || lease.Release(t.Context()) != nil || lease.Valid() {
				t.Error("the lease was not valid until its release")
			}
		}
	})
}

func TestLapsedLeaseIsTakenAgainOnlyIfItIsStillFree(t *testing.T) {
	onBothStores(t, func(t *testing.T, a, b *Directory) {
		ctx, lost, kept := t.Context(), claim(t, a, "LOST"), claim(t, a, "KEPT")
		lost.Save(ctx, []byte("seats"))
		passed := claim(t, a, "PASSED")
		eventually(t, "the leases lapse", func() bool {
			_, errLost := b.Room(ctx, "LOST")
			if errors.Is(errLost, ErrNotFound) && lost.Valid() {
				t.Fatal("a lease was trusted after it had lapsed")
			}
			_, errKept := b.Room(ctx, "KEPT")
			_, errPassed := b.Room(ctx, "PASSED")
			return errors.Is(errLost, ErrNotFound) && errors.Is(errKept, ErrNotFound) && errors.Is(errPassed, ErrNotFound) && len(b.Rooms()) == 0
		})
		taken := claim(t, b, "LOST")
		if err := lost.Renew(ctx, room.Listing{}); !errors.Is(err, ErrTaken) || lost.Save(ctx, []byte("stale")) == nil || lost.End(ctx) == nil {
			t.Errorf("the old owner could go on: %v", err)
		}
		if second := claim(t, b, "PASSED"); second.Save(ctx, []byte("newer")) != nil || second.Release(ctx) != nil || !errors.Is(passed.Renew(ctx, room.Listing{}), ErrTaken) {
			t.Error("the old owner took back a room that another had played on")
		}
		if err := kept.Renew(ctx, room.Listing{}); err != nil || !kept.Valid() {
			t.Error(err)
		}
		if data, _, err := b.Checkpoint(ctx, "LOST"); string(data) != "seats" || taken.End(ctx) != nil {
			t.Errorf("%q, %v", data, err)
		}
		for _, name := range []string{"LOST", "no such * room"} {
			if _, _, err := a.Checkpoint(ctx, name); !errors.Is(err, ErrNotFound) {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

func TestRoomsAndNodesAreListedWithTheLeastLoadedFirst(t *testing.T) {
	onBothStores(t, func(t *testing.T, a, b *Directory) {
		ctx := t.Context()
		lightest := func(want *Directory, nodes int) {
			t.Helper()
			eventually(t, "the order", func() bool {
				b.Announce(ctx, Node{URL: "b", Sockets: 3})
				all := b.Nodes()
				return len(all) == nodes && all[0].ID == want.ID
			})
		}
		a.Announce(ctx, Node{Sockets: 1})
		lightest(a, 2)
		claim(t, a, "K7QXM").Renew(ctx, room.Listing{Seats: 7})
		lightest(b, 2)
		eventually(t, "the listing", func() bool { rooms := b.Rooms(); return len(rooms) == 1 && rooms[0].Listing.Seats == 7 })
		a.Withdraw(ctx)
		lightest(b, 1)
		if node, err := a.Node(ctx, b.ID); node.URL != "b" {
			t.Error(err)
		}
	})
}

func write(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	os.WriteFile(path, data, 0o600)
	return path
}

func TestNATSWithAPasswordAndTLS(t *testing.T) {
	issuer := httptest.NewTLSServer(nil) // for its certificate
	defer issuer.Close()
	ca := write(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: issuer.Certificate().Raw}))
	address := startNATS(t, server.Options{
		JetStream: true, Username: "ada", Password: "sesame", TLSConfig: &tls.Config{Certificates: issuer.TLS.Certificates}, TLSTimeout: 30, AuthTimeout: 30,
	})
	for config, want := range map[NATSConfig]string{
		{URL: "tls://ada:sesame@" + address, CA: ca}: "",
		{URL: "tls://ada:guess@" + address, CA: ca}:  "Authorization",
		{URL: "tls://ada:sesame@" + address}:         "certificate",
		{URL: startNATS(t, server.Options{})}:        "JetStream",
	} {
		if _, err := connect(t, config); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", config, err, want)
		}
	}
}

func TestBucketWithAnotherTTLIsRefused(t *testing.T) {
	address := startNATS(t, server.Options{JetStream: true})
	conn, _ := nats.Connect(address)
	defer conn.Close()
	stream, _ := jetstream.New(conn)
	stream.CreateKeyValue(t.Context(), jetstream.KeyValueConfig{Bucket: "tronio-leases"})
	if _, err := connect(t, NATSConfig{URL: address}); err == nil || !strings.Contains(err.Error(), "TTL of 4s") {
		t.Error(err)
	}
}

func TestNATSWithACredentialsFile(t *testing.T) {
	public := func(pair nkeys.KeyPair) string { key, _ := pair.PublicKey(); return key }
	operator, _ := nkeys.CreateOperator()
	system, _ := nkeys.CreateAccount()
	account, _ := nkeys.CreateAccount()
	user, _ := nkeys.CreateUser()
	resolver := &server.MemAccResolver{}
	for _, pair := range []nkeys.KeyPair{system, account} {
		claims := jwt.NewAccountClaims(public(pair))
		if pair == account {
			claims.Limits.DiskStorage = -1
		}
		token, _ := claims.Encode(operator)
		resolver.Store(public(pair), token)
	}
	token, _ := jwt.NewUserClaims(public(user)).Encode(account)
	seed, _ := user.Seed()
	creds, _ := jwt.FormatUserConfig(token, seed)
	address := startNATS(t, server.Options{
		JetStream: true, TrustedKeys: []string{public(operator)}, AccountResolver: resolver, SystemAccount: public(system), AuthTimeout: 30,
	})
	if _, err := connect(t, NATSConfig{URL: address}); err == nil {
		t.Error("it got in with no credentials")
	}
	d, err := connect(t, NATSConfig{URL: address, Credentials: write(t, creds)})
	if err != nil {
		t.Fatal(err)
	}
	claim(t, d, "K7QXM")
}

// A replica that lags answers direct gets with what it has. This one has nothing.
func TestWriteIsReadBackThoughAReplicaLags(t *testing.T) {
	address := startNATS(t, server.Options{JetStream: true})
	d, err := connect(t, NATSConfig{URL: address})
	if err != nil {
		t.Fatal(err)
	}
	replica, _ := nats.Connect(address)
	defer replica.Close()
	var asked atomic.Int64
	replica.Subscribe("$JS.API.DIRECT.GET.>", func(m *nats.Msg) {
		asked.Add(1)
		m.RespondMsg(&nats.Msg{Header: nats.Header{"Status": {"404"}}})
	})
	replica.Flush()

	for range 20 {
		lease, err := d.Claim(t.Context(), "K7QXM", room.Hosted)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := d.Room(t.Context(), "K7QXM"); err != nil {
			t.Fatal(err)
		}
		if _, err := d.Room(t.Context(), "*"); !errors.Is(err, ErrNotFound) {
			t.Fatalf("a wildcard: %v", err)
		}
		lease.Release(t.Context())
	}
	if asked.Load() > 0 {
		t.Errorf("a replica was asked %d times", asked.Load())
	}
}
