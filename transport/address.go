package transport

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// clientAddress returns who a request counts against: an IPv4 address, or the /64
// that one IPv6 household gets. It is invalid for loopback and for a Unix socket,
// which have no limits.
func (o *options) clientAddress(r *http.Request) netip.Prefix {
	if o.fromPeer(r) {
		prefix, _ := netip.ParsePrefix(r.Header.Get(clientHeader))
		return prefix
	}
	address := peerAddress(r)
	if address.IsLoopback() && !o.trusts(address) && r.Header.Get("X-Forwarded-For") != "" {
		o.proxyWarning.Do(func() {
			o.Logger.Warn("a proxy on loopback is not in --trusted-proxies, so its clients have no per-address limits", "proxy", address)
		})
	}
	// Each proxy appends its peer. Whatever is left of the first untrusted one, that one wrote.
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		next := parseAddress(hop)
		if !o.trusts(address) || !next.IsValid() {
			break
		}
		address = next
	}
	if address.IsLoopback() {
		return netip.Prefix{}
	}
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // the length is always in range
	return prefix
}

func (o *options) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(o.proxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

func peerAddress(r *http.Request) netip.Addr { return parseAddress(r.RemoteAddr) }

// parseAddress reads an address, with or without a port. It is invalid on failure.
func parseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	address, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

func parseProxies(typed []string) (proxies []netip.Prefix, err error) {
	for _, text := range typed {
		text = strings.TrimSpace(text)
		if prefix, err := netip.ParsePrefix(text); err == nil {
			proxies = append(proxies, prefix)
		} else if address := parseAddress(text); address.IsValid() {
			proxies = append(proxies, netip.PrefixFrom(address, address.BitLen()))
		} else if text != "" {
			return nil, fmt.Errorf("must be IP addresses or ranges such as 192.0.2.0/24, not %q", text)
		}
	}
	return proxies, nil
}
