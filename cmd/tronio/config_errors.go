package main

import (
	"errors"
	"fmt"

	"tronio/transport"
)

// flagOf names the flag behind each field of a config.
var flagOf = map[string]string{
	"Mode": "--mode", "ArenaSize": "--arena-size", "MaxPlayers": "--max-players", "Bots": "--bots",
	"Cluster.NATS": "--nats", "Cluster.NodeURL": "--node-url",
	"UDP": "--udp", "PublicUDP": "--public-udp", "Wire": "--wire", "JournalDir": "--journal", "Journal": "--journal", "DataDir": "--data",
	"PublicURL": "--public-url", "AllowOrigins": "--allow-origin", "TrustedProxies": "--trusted-proxies",
	"MaxConnections": "--max-connections", "MaxConnectionsPerAddress": "--max-connections-per-address",
	"MaxRooms": "--max-rooms", "MaxBots": "--max-bots", "Password": "--password", "Token": "--admin-token",
	"Scenario": "--scenario", "Riders": "--riders", "Ticks": "--ticks", "Out": "--out",
	"Options": "--set", "URL": "--url", "Clients": "--clients", "Duration": "--duration", "WarmUp": "--warm-up",
	"RoomSettings": "--room-settings", "Admin": "--admin",
}

// asFlag words an error about a config's field as one about the flag.
func asFlag(err error) error {
	if wrong, ok := errors.AsType[*transport.ConfigError](err); ok {
		return fmt.Errorf("%s %s", flagOf[wrong.Field], wrong.Problem)
	}
	return err
}
