package cluster

import (
	"bytes"
	"errors"
	"testing"

	"tronio/internal/room"
)

// FuzzRecords has somebody else write over a node's lease, its room's checkpoint and another node's entry.
func FuzzRecords(f *testing.F) {
	f.Add(encode(Room{Name: "K7QXM", Node: "other", Kind: room.Hosted, Listing: room.Listing{Seats: 2}}))
	f.Add(append(encode(Node{ID: "other", URL: "http://b", Sockets: 3}), "\nseats"...))
	f.Add([]byte("null"))
	f.Fuzz(func(t *testing.T, record []byte) {
		ctx, leases, checkpoints := t.Context(), NewMemory(0), NewMemory(0)
		d := NewDirectory(leases, checkpoints)
		lease := claim(t, d, "K7QXM")
		d.Announce(ctx, Node{})
		put(ctx, leases, roomPrefix+"K7QXM", record)
		put(ctx, leases, nodePrefix+"other", record)
		put(ctx, checkpoints, "K7QXM", record)

		if err := lease.Renew(ctx, room.Listing{}); !errors.Is(err, ErrTaken) {
			t.Errorf("renewing gave %v", err)
		}
		_, noRoom := d.Room(ctx, "K7QXM")
		_, noNode := d.Node(ctx, "other")
		if rooms, nodes := d.Rooms(), d.Nodes(); (len(rooms) == 1) != (noRoom == nil) || (len(nodes) == 2) != (noNode == nil) || len(nodes) == 0 {
			t.Errorf("it lists %+v and %+v, but looks up %v and %v", rooms, nodes, noRoom, noNode)
		}
		if data, writer, err := d.Checkpoint(ctx, "K7QXM"); err != nil || writer.ID == d.ID || !bytes.HasSuffix(record, data) {
			t.Errorf("the checkpoint is %q by %+v, %v", data, writer, err)
		}
	})
}
