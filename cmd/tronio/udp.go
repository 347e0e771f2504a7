package main

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"strconv"
)

const defaultUDPPort = 8890

type udpFlags struct {
	UDP       string `name:"udp" env:"TRONIO_UDP" placeholder:":8890" help:"Address for datagrams, or off. Default: port 8890 on the host of --addr."`
	PublicUDP string `name:"public-udp" env:"TRONIO_PUBLIC_UDP" placeholder:"IP[:PORT]" help:"Where players reach that port, if it is behind NAT."`
}

// listenUDP returns nil if there is to be no port. Nobody asked for the default one, so
// it is no failure if that is taken.
func (f *udpFlags) listenUDP(ctx context.Context, web *net.TCPAddr, log *slog.Logger) (net.PacketConn, error) {
	if isOff(f.UDP) {
		return nil, nil
	}
	socket, err := bind("--udp", hostOf(web), cmp.Or(f.UDP, strconv.Itoa(defaultUDPPort)), func(address string) (net.PacketConn, error) {
		return new(net.ListenConfig).ListenPacket(ctx, "udp", address)
	})
	if err != nil && f.UDP == "" {
		log.Warn("going on without datagrams", "error", err)
		return nil, nil
	}
	return socket, err
}
