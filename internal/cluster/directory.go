package cluster

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tronio/internal/room"
)

const (
	// LeaseTTL is how long a node's entry and its leases outlast their last renewal.
	LeaseTTL = 4 * time.Second
	// RenewEvery leaves time for two renewals to fail.
	RenewEvery = time.Second
	// checkpointTTL is how long a room that has lost its node waits for somebody to come back.
	checkpointTTL = 2 * time.Minute

	nodePrefix, roomPrefix = "node.", "room."
	// viewAge is how long the lists of rooms and nodes are used before they are read again.
	viewAge = 250 * time.Millisecond
	// roomLoad is the load that a room counts for, in sockets.
	roomLoad = 4
	// busyLoad is added for a node that is busy. It is more than any other node can have.
	busyLoad = 1 << 30
)

// Node is one server process.
type Node struct {
	ID string `json:"id"`
	// URL is where other nodes reach it, and Secret what they must show.
	URL    string `json:"url"`
	Secret string `json:"secret"`
	// PublicURL is where players reach it, if that is set.
	PublicURL string `json:"publicUrl,omitempty"`
	Sockets   int    `json:"sockets"`
	// Busy is set while it refuses newcomers.
	Busy bool `json:"busy,omitempty"`
}

// Room is what a lease says.
type Room struct {
	Name    string       `json:"name"`
	Node    string       `json:"node"`
	Kind    room.Kind    `json:"kind"`
	Listing room.Listing `json:"listing"`
	// HasResult stands for the listing's result. Every node reads every lease, and a result takes kilobytes.
	HasResult bool `json:"hasResult,omitempty"`
	// Devices are those that have a seat or a place.
	Devices Devices `json:"devices,omitempty"`
}

// Directory is one node's view. It is safe for concurrent use.
type Directory struct {
	// ID is this node's, and new for each process.
	ID string

	leases, checkpoints Store
	records             Store
	shared              bool
	settlesAt           atomic.Pointer[time.Time]
	announceFailed      atomic.Bool
	close               func()

	mu   sync.Mutex
	self Node // This is the node as it was last announced.
	view view
}

// view is the lists, decoded. That takes milliseconds in a large cluster, and any client can ask.
type view struct {
	at    time.Time
	rooms []Room
	nodes []Node
	load  map[string]int // The keys are the nodes' IDs.
}

// NewDirectory returns a new node's directory. With no store for checkpoints the node is
// alone: its leases never lapse, and its rooms end with it.
func NewDirectory(leases, checkpoints Store) *Directory {
	return &Directory{ID: rand.Text(), leases: leases, checkpoints: checkpoints, records: NewMemory(0), shared: checkpoints != nil, close: func() {}}
}

// NewLoneDirectory returns that of a node which is alone, and whose rooms and records outlast it.
// Close calls closeStores.
func NewLoneDirectory(checkpoints, records Store, closeStores func()) *Directory {
	return &Directory{ID: rand.Text(), leases: NewMemory(0), checkpoints: checkpoints, records: records, close: closeStores}
}

// Records returns the store of what never expires, such as bans and high scores. Its List does no I/O,
// and has every write of this node that has returned. Its other methods may wait for a disk or for NATS.
func (d *Directory) Records() Store { return d.records }

// Shared reports whether there may be other nodes.
func (d *Directory) Shared() bool { return d.shared }

// SavesRooms reports whether a room can outlast this process.
func (d *Directory) SavesRooms() bool { return d.checkpoints != nil }

// Close lets go of the stores.
func (d *Directory) Close() { d.close() }

// unsettle is for when the store has been away. Leases have lapsed whose nodes are well,
// and those get time to renew them.
func (d *Directory) unsettle() { d.settlesAt.Store(new(time.Now().Add(2 * RenewEvery))) }

// Settled reports whether a room that has no lease has really lost its node.
func (d *Directory) Settled() bool {
	at := d.settlesAt.Load()
	return at == nil || time.Now().After(*at)
}

// Announce writes this node's entry. Call it every RenewEvery.
func (d *Directory) Announce(ctx context.Context, node Node) error {
	node.ID = d.ID
	d.mu.Lock()
	d.self = node
	d.mu.Unlock()
	err := put(ctx, d.leases, nodePrefix+d.ID, encode(node))
	d.announceFailed.Store(err != nil)
	return err
}

// InTouch reports whether the store took this node's latest announcement. Without the store, a
// node can neither open a room nor take a login.
func (d *Directory) InTouch() bool { return !d.announceFailed.Load() }

// Busy reports whether a node has announced that it refuses newcomers.
func (d *Directory) Busy(id string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.currentView().load[id] >= busyLoad
}

// Withdraw removes this node's entry, so that nothing more is sent its way.
func (d *Directory) Withdraw(ctx context.Context) error {
	return Remove(ctx, d.leases, nodePrefix+d.ID)
}

// Node returns a node's entry, or ErrNotFound.
func (d *Directory) Node(ctx context.Context, id string) (Node, error) {
	return get[Node](ctx, d.leases, nodePrefix+id)
}

// currentView returns the view, which it makes afresh once it is viewAge old. The caller holds d.mu.
func (d *Directory) currentView() *view {
	if v := &d.view; time.Since(v.at) >= viewAge {
		*v = view{time.Now(), list[Room](d.leases, roomPrefix), list[Node](d.leases, nodePrefix), map[string]int{}}
		slices.SortFunc(v.rooms, func(a, b Room) int { return cmp.Compare(a.Name, b.Name) })
		for _, node := range v.nodes {
			v.load[node.ID] = node.Sockets
			if node.Busy {
				v.load[node.ID] += busyLoad
			}
		}
		for _, r := range v.rooms {
			v.load[r.Node] += roomLoad
		}
	}
	return &d.view
}

// Nodes returns the nodes, the least loaded first.
func (d *Directory) Nodes() []Node {
	d.mu.Lock()
	defer d.mu.Unlock()
	v := d.currentView()
	return slices.SortedFunc(slices.Values(v.nodes), func(a, b Node) int {
		return cmp.Or(cmp.Compare(v.load[a.ID], v.load[b.ID]), cmp.Compare(a.ID, b.ID))
	})
}

// Charge counts a room that is being sent to a node, so that a burst of them is spread.
func (d *Directory) Charge(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.currentView().load[id] += roomLoad
}

// Room returns a room's lease, or ErrNotFound.
func (d *Directory) Room(ctx context.Context, name string) (Room, error) {
	return get[Room](ctx, d.leases, roomPrefix+name)
}

// Rooms returns every room that has a lease, by name. The slice is shared.
func (d *Directory) Rooms() []Room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.currentView().rooms
}

// Checkpoint returns what was last saved of a room and by which node, or ErrNotFound.
func (d *Directory) Checkpoint(ctx context.Context, name string) (data []byte, writer Node, err error) {
	if !d.SavesRooms() {
		return nil, writer, ErrNotFound
	}
	text, _, err := d.checkpoints.Get(ctx, name)
	first, data, _ := bytes.Cut(text, []byte("\n"))
	_ = json.Unmarshal(first, &writer) // A checkpoint whose first line cannot be read has no writer.
	return data, writer, err
}

func (d *Directory) save(ctx context.Context, name string, data []byte) error {
	d.mu.Lock()
	writer := d.self
	d.mu.Unlock()
	writer.ID = d.ID
	value := slices.Concat(encode(writer), []byte("\n"), data)
	err := put(ctx, d.checkpoints, name, value)
	if errors.Is(err, ErrConflict) && !d.Shared() { // A write that was given up on has reached the disk meanwhile.
		err = put(ctx, d.checkpoints, name, value)
	}
	return err
}
