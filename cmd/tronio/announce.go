package main

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// pageURLs returns where the page is for this computer, or "" if it is not bound to
// loopback, and where for others.
func pageURLs(scheme string, bound netip.AddrPort, interfaces []netip.Addr) (here string, lan []string) {
	urlOf := func(host netip.Addr) string { return scheme + "://" + netip.AddrPortFrom(host, bound.Port()).String() }
	switch host := bound.Addr().Unmap(); {
	case host.IsLoopback():
		return urlOf(host), nil
	case !host.IsUnspecified():
		return "", []string{urlOf(host)}
	}
	for _, address := range interfaces {
		lan = append(lan, urlOf(address))
	}
	return fmt.Sprint(scheme, "://localhost:", bound.Port()), lan
}

const running = "Tron.io is running. Ctrl-C stops it."

// announce prints where people can play.
func announce(out io.Writer, here string, lan []string) {
	lines := []string{running}
	if here != "" {
		lines = append(lines, "Play here:       "+here)
	}
	for _, url := range lan {
		lines = append(lines, "On your network: "+url)
	}
	if len(lan) == 0 {
		lines = append(lines, "Only this computer can play: --addr is loopback, or there is no network.")
	}
	_, _ = fmt.Fprintln(out, strings.Join(lines, "\n  "))
}

// announceDomains prints where people can play on a server that has DNS names.
func announceDomains(out io.Writer, urls []string) {
	lines := []string{running}
	for _, url := range urls {
		lines = append(lines, "Play at: "+url)
	}
	_, _ = fmt.Fprintln(out, strings.Join(lines, "\n  "))
}

// virtualInterfaces are name prefixes of container and VM bridges, which friends
// cannot reach.
var virtualInterfaces = []string{"docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet", "cni", "podman"}

// lanAddresses returns this computer's IPv4 addresses, those of home networks
// first. It reads the interface list, and sends nothing.
func lanAddresses() (found []netip.Addr) {
	interfaces, _ := net.Interfaces() // Without the list there is no address to offer.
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
