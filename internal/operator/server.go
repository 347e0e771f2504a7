// Package operator is the console's API: its routes, their guards, and the log of what was done.
// It works on a server by giving orders, which every node of a cluster answers with a report.
package operator

import (
	"context"
	"net/http"

	"tronio/internal/bans"
)

// Server is the game, as its operator sees it.
type Server interface {
	// Everywhere gives an order to every node, and returns a report for each.
	Everywhere(ctx context.Context, order Order) []Report
	// FindRoom returns the ID of a room from what was typed, or "" if no node has it. A room that was
	// only saved is started.
	FindRoom(ctx context.Context, typed string) (id string, err error)
	// Watch upgrades a request to a WebSocket that is sent a room's play.
	Watch(w http.ResponseWriter, r *http.Request, room string)
}

// Act is what an order asks for. The log has these words too.
type Act string

// The acts, with the fields of an Order that each takes.
const (
	Describe  Act = "describe"
	Kick      Act = "kick"     // It takes Room, Player, and the reason as Text.
	Close     Act = "close"    // It takes Room, and the reason as Text.
	Announce  Act = "announce" // It takes Text, and a Room unless it is for all.
	Drain     Act = "drain"    // It takes Node.
	Undrain   Act = "undrain"  // It takes Node.
	ApplyBans Act = "bans"     // It takes Bans.
)

// Order travels between nodes as JSON. A node passes over one that is for another's room.
type Order struct {
	Act    Act         `json:"act"`
	Node   string      `json:"node,omitempty"`
	Room   string      `json:"room,omitempty"`
	Player string      `json:"player,omitempty"`
	Text   string      `json:"text,omitempty"`
	Bans   bans.Change `json:"bans,omitzero"`
}

// Report is one node's answer to an order.
type Report struct {
	Node Node `json:"node"`
	// Done is set if the node had what the order was for. Name is that of a player who was kicked.
	Done bool   `json:"done,omitempty"`
	Name string `json:"name,omitempty"`
	// Failure says, in a sentence, what part of the order the node could not carry out.
	Failure string `json:"failure,omitempty"`

	// These answer Describe. Proxies are the addresses that seem to stand for many clients.
	Rooms   []Room   `json:"rooms,omitempty"`
	Proxies []string `json:"proxies,omitempty"`
}

// Node is one server process. docs/console.md describes its fields, and those of Room and Person.
type Node struct {
	ID        string  `json:"id"`
	URL       string  `json:"url"`
	Self      bool    `json:"self"`
	Reachable bool    `json:"reachable"`
	Sockets   int     `json:"sockets"`
	Load      float64 `json:"load"`
	Busy      bool    `json:"busy"`
	Draining  bool    `json:"draining"`
}

// Room is a room with a code, or a drop-in arena.
type Room struct {
	ID         string   `json:"id"`
	Node       string   `json:"node"`
	Kind       string   `json:"kind"`
	Mode       string   `json:"mode"`
	Phase      string   `json:"phase"`
	MaxPlayers int      `json:"maxPlayers"`
	Bots       int      `json:"bots"`
	Public     bool     `json:"public"`
	Locked     bool     `json:"locked"`
	Relay      bool     `json:"relay"`
	People     []Person `json:"people"`
}

// Person is a player or a spectator.
type Person struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Color     string `json:"color"`
	Seat      int    `json:"seat"`
	Spectator bool   `json:"spectator"`
	Host      bool   `json:"host"`
	Connected bool   `json:"connected"`
	Muted     bool   `json:"muted"`
	Device    string `json:"device"`
	Address   string `json:"address"`
}
