package transport

import (
	"maps"
	"net/http"
	"net/netip"
	"slices"

	"tronio/internal/bans"
	"tronio/internal/operator"
	"tronio/internal/room"
)

var kindNames = map[room.Kind]string{room.DropIn: "dropIn", room.Hosted: "hosted", room.Quick: "quick"}

func (s *Server) describeNode() operator.Node {
	status := s.options.governor.Status()
	node := operator.Node{
		ID: s.member.ID, Reachable: true, Sockets: s.conns.count(), Load: status.Load, Busy: status.Busy, Draining: s.options.draining(),
	}
	if s.options.clustered() {
		node.URL = s.options.Cluster.NodeURL
	}
	return node
}

func (s *Server) describeRooms() (rooms []operator.Room) {
	for _, r := range s.rooms.all() {
		if described, running := r.describe(); running {
			described.Node = s.member.ID
			rooms = append(rooms, described)
		}
	}
	return rooms
}

// describe only copies on the room's goroutine, and does the rest off it.
func (r *runner) describe() (described operator.Room, running bool) {
	var guests []room.Guest
	var addresses []netip.Prefix
	running = r.do(func() {
		listing := r.room.Listing()
		described = operator.Room{
			ID: r.name, Kind: kindNames[r.kind], Mode: listing.Mode, Phase: listing.Phase, MaxPlayers: listing.MaxPlayers,
			Bots: r.room.Census().Bots, Public: r.room.IsPublic(), Locked: listing.Locked, Relay: r.room.Relayed(),
			People: []operator.Person{},
		}
		guests = r.room.Guests()
		addresses = make([]netip.Prefix, len(guests))
		for i := range guests {
			guests[i].Device, addresses[i] = r.identityOf(guests[i])
		}
	})
	if !running {
		return operator.Room{}, false
	}

	for i, guest := range guests {
		who := bans.TargetOf(guest.Device, addresses[i])
		muted := r.options.bans.Refusal(bans.Mute, who) != nil
		for _, p := range guest.Players {
			described.People = append(described.People, operator.Person{
				ID: p.ID, Name: p.Name, Color: p.Color, Seat: p.Seat, Spectator: guest.Spectator, Host: guest.Host && p.Seat == 0,
				Connected: guest.Conn != 0, Muted: muted, Device: who.Device, Address: who.Address,
			})
		}
	}
	return described, true
}

// suspectedProxies returns the addresses of this node's sockets that may stand for many people.
func (s *Server) suspectedProxies() []string {
	addresses := map[string]bool{}
	for _, c := range s.conns.all() {
		if c.behindProxy {
			addresses[bans.TargetOf("", c.address).Address] = true
		}
	}
	return slices.Collect(maps.Keys(addresses))
}

// seemsProxied reports whether the address that a request counts against seems to be a proxy's: one that is
// not trusted, or that did not name its client.
func (o *options) seemsProxied(address netip.Prefix, r *http.Request) bool {
	if !address.IsValid() {
		return false
	}
	peer := peerAddress(r)
	namesClient := slices.ContainsFunc([]string{"X-Forwarded-For", "Forwarded", "X-Real-Ip"}, func(name string) bool { return r.Header.Get(name) != "" })
	return address.Addr().IsUnspecified() || address.Contains(peer) && (namesClient || o.trusts(peer))
}
