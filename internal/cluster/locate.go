package cluster

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"tronio/internal/wire"
)

// maxNameBytes is more than any room's name has. Clients can put any text where a name belongs.
const maxNameBytes = 32

// ErrUnsettled is the error for a room that has no lease just now, but is not yet free to be adopted.
var ErrUnsettled = errors.New("the room's node may yet renew its lease")

// Locate implements Placement.
func (m *Member) Locate(ctx context.Context, name string) (Room, error) {
	if !m.SavesRooms() || name == "" || len(name) > maxNameBytes {
		return Room{}, nil
	}
	if !m.Shared() {
		return Room{}, m.revive(ctx, name)
	}
	if remote, err := m.Room(ctx, name); !errors.Is(err, ErrNotFound) {
		return remote, err
	}
	saved, writer, err := m.Checkpoint(ctx, name)
	if errors.Is(err, ErrNotFound) && m.Settled() {
		return Room{}, nil
	} else if err != nil || !m.Settled() {
		return Room{}, cmp.Or(err, ErrUnsettled)
	}
	// Its node may have lost only NATS, and still have people playing in it.
	if writer.ID != m.ID && askNode(ctx, writer, http.MethodGet, peerRoom(name), nil, nil) == nil {
		return Room{}, ErrUnsettled
	}
	if ctx.Err() != nil {
		return Room{}, ctx.Err() // That node's silence then proves nothing.
	}

	err = m.local.Adopt(ctx, name, saved)
	if errors.Is(err, ErrTaken) {
		return m.Room(ctx, name)
	}
	return Room{}, err
}

// revive runs a room that an earlier process has saved, if there is one of that name.
func (m *Member) revive(ctx context.Context, name string) error {
	saved, _, err := m.Checkpoint(ctx, name)
	if err == nil {
		err = m.local.Adopt(ctx, name, saved)
	}
	// With no other node, a lease that is taken belongs to a room that has just ended.
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrTaken) {
		return nil
	}
	return err
}

// Elsewhere implements Placement.
func (m *Member) Elsewhere(yield func(*Room) bool) {
	if !m.Shared() {
		return
	}
	rooms := m.Rooms()
	for i := range rooms {
		if rooms[i].Node != m.ID && !yield(&rooms[i]) {
			return
		}
	}
}

// Summary implements Placement. If the room's node does not answer, the summary has no result.
func (m *Member) Summary(ctx context.Context, remote Room) wire.Summary {
	summary := remote.Listing.Summary
	summary.Code = remote.Name // The name is known before the room has its first listing.
	if !remote.HasResult {
		return summary
	}
	var latest wire.Summary
	node, err := m.Node(ctx, remote.Node)
	if err == nil && m.reached(node, askNode(ctx, node, http.MethodGet, peerRoom(remote.Name), nil, &latest)) {
		return latest
	}
	return summary
}

// BetterNode implements Placement.
func (m *Member) BetterNode(playersHere int, suits func(*Room) bool) (id string) {
	most := playersHere
	for r := range m.Elsewhere {
		if r.Listing.Players > most && suits(r) && !m.Busy(r.Node) {
			id = r.Node
			most = r.Listing.Players
		}
	}
	if most < 0 {
		return m.lighterNode().ID
	}
	return id
}

// CreateElsewhere implements Placement.
func (m *Member) CreateElsewhere(ctx context.Context, settings wire.RoomSettings) (code string) {
	if !m.Shared() {
		return ""
	}
	node := m.lighterNode()
	m.Charge(cmp.Or(node.ID, m.ID))
	var answer created
	if node.ID == "" || !m.reached(node, askNode(ctx, node, http.MethodPost, peerRooms, settings, &answer)) {
		return ""
	}
	return answer.Code
}

// lighterNode returns the node with the least load, unless that is this one.
func (m *Member) lighterNode() Node {
	if m.Shared() {
		if nodes := m.Nodes(); len(nodes) > 0 && nodes[0].ID != m.ID {
			return nodes[0]
		}
	}
	return Node{}
}
