package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// listen opens the address that a flag gave. A bare number is a port on defaultHost.
func listen(ctx context.Context, flag, defaultHost, address string) (net.Listener, error) {
	address = strings.TrimSpace(address)
	if _, err := strconv.Atoi(address); err == nil {
		address = defaultHost + ":" + address
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("%s must be HOST:PORT or :PORT, not %q", flag, address)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s %s: %w; stop the other program or choose another port", flag, address, syscall.EADDRINUSE)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return listener, nil
}

// announce prints where people can play.
func announce(out io.Writer, bound netip.AddrPort, lan []netip.Addr) {
	host, port := bound.Addr().Unmap(), bound.Port()
	var lines []string
	switch {
	case host.IsUnspecified():
		lines = append(lines, fmt.Sprintf("Play here:       http://localhost:%d", port))
	case host.IsLoopback():
		lines, lan = append(lines, fmt.Sprintf("Play here:       http://%s", netip.AddrPortFrom(host, port))), nil
	default:
		lan = []netip.Addr{host}
	}
	for _, address := range lan {
		lines = append(lines, fmt.Sprintf("On your network: http://%s", netip.AddrPortFrom(address, port)))
	}
	if host.IsUnspecified() && len(lan) == 0 {
		lines = append(lines, "This computer has no network address for friends to join.")
	}
	_, _ = fmt.Fprintf(out, "Tron.io is running. Ctrl-C stops it.\n  %s\n", strings.Join(lines, "\n  "))
}

// virtualInterfaces are name prefixes of container and VM bridges, which friends
// cannot reach.
var virtualInterfaces = []string{"docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet", "cni", "podman"}

// lanAddresses returns this computer's IPv4 addresses, those of home networks
// first. It reads the interface list, and sends nothing.
func lanAddresses() (found []netip.Addr) {
	interfaces, _ := net.Interfaces() // without the list there is nothing to offer
	for _, face := range interfaces {
		virtual := slices.ContainsFunc(virtualInterfaces, func(prefix string) bool { return strings.HasPrefix(face.Name, prefix) })
		if virtual || face.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := face.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
				found = append(found, prefix.Addr())
			}
		}
	}
	public := slices.DeleteFunc(slices.Clone(found), netip.Addr.IsPrivate)
	return append(slices.DeleteFunc(found, func(a netip.Addr) bool { return !a.IsPrivate() }), public...)
}
