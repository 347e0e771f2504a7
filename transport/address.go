package transport

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"tronio/internal/cluster"
)

// clientAddress returns who a request counts against: an IPv4 address, or the /64
// that one IPv6 household gets. It is invalid for loopback and for a Unix socket,
// which have no limits.
func (o *options) clientAddress(r *http.Request) netip.Prefix {
	if caller, fromPeer := cluster.CallerOf(r, o.secret); fromPeer {
		return caller.Address
	}
	address := peerAddress(r)
	if address.IsLoopback() && !o.trusts(address) && r.Header.Get("X-Forwarded-For") != "" {
		o.proxyWarning.Do(func() {
			o.Logger.Warn("a proxy on loopback is not in --trusted-proxies, so its clients have no per-address limits", "proxy", address)
		})
	}
	// Each proxy appends its peer. Whatever is left of the first untrusted one, that one wrote.
	for _, hop := range slices.Backward(hopsOf(r)) {
		if !o.trusts(address) {
			break
		}
		// Clients that a proxy will not name, as with "unknown", share one address's limits.
		address = cmp.Or(parseAddress(hop), netip.IPv4Unspecified())
	}
	return accountOf(address)
}

// hopsOf returns the entries of all X-Forwarded-For headers, the client's first.
func hopsOf(r *http.Request) []string {
	list := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	return strings.FieldsFunc(list, func(c rune) bool { return c == ',' || unicode.IsSpace(c) })
}

// accountOf is clientAddress for an address that is known to be the client's.
func accountOf(address netip.Addr) netip.Prefix {
	if address.IsLoopback() {
		return netip.Prefix{}
	}
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // The length is always in range.
	return prefix
}

func (o *options) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(o.proxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

func peerAddress(r *http.Request) netip.Addr { return parseAddress(r.RemoteAddr) }

// parseAddress reads an address, with or without quotes, brackets and a port. It is invalid on failure.
func parseAddress(text string) netip.Addr {
	text = strings.Trim(text, `"`)
	address, err := netip.ParseAddr(strings.Trim(text, "[]"))
	if colon := strings.LastIndexByte(text, ':'); err != nil && colon >= 0 {
		address, _ = netip.ParseAddr(strings.Trim(text[:colon], "[]"))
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
