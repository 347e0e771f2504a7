package operator

import (
	"cmp"
	"encoding/hex"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"tronio/internal/bans"
)

// The values of a request's "by".
const byDevice, byAddress, byBoth = "device", "address", "both"

func scopeOf(target bans.Target) string {
	switch {
	case target.Address == "":
		return byDevice
	case target.Device == "":
		return byAddress
	}
	return byBoth
}

// aim returns whom a request is for, and their name if it is for a player. The reports describe who is on.
func (b *banRequest) aim(reports []Report) (target bans.Target, name string, refusal *problem) {
	var people []Person
	for _, report := range reports {
		for _, room := range report.Rooms {
			people = append(people, room.People...)
		}
	}

	var meant Person
	isTyped := b.Device != "" || b.Address != ""
	switch i := slices.IndexFunc(people, func(p Person) bool { return p.ID == b.Player }); {
	case isTyped == (b.Player != ""):
		return target, "", badRequest(`Give either a "player", or a "device" or an "address".`)
	case isTyped:
		target, refusal = b.typedTarget()
		meant.Device = target.Device
	case i < 0:
		return target, "", unlessUnreached(reports, noSuchPlayer())
	default:
		meant = people[i]
		target, refusal = targetOf(meant, strings.ToLower(strings.TrimSpace(b.By)))
	}
	if refusal == nil && target.Address != "" && !b.Force {
		refusal = refuseShared(target.Address, meant, people, reports)
	}
	return target, meant.Name, refusal
}

func targetOf(p Person, by string) (bans.Target, *problem) {
	if !slices.Contains([]string{"", byDevice, byAddress, byBoth}, by) {
		return bans.Target{}, badRequest(`"by" must be device, address or both, not %.20q.`, by)
	}
	switch {
	case p.Device != "" && cmp.Or(by, byDevice) == byDevice:
		return bans.Target{Device: p.Device}, nil
	case p.Address == "":
		return bans.Target{}, noAddress()
	case by == byBoth:
		return bans.Target{Device: p.Device, Address: p.Address}, nil
	}
	return bans.Target{Address: p.Address}, nil
}

func noAddress() *problem {
	return fail(http.StatusConflict, "no_address", "The server has no address to go by: loopback does not count as one. "+
		"Go by the device if there is one, or kick. If players come through a proxy, name it in --trusted-proxies.")
}

func (b *banRequest) typedTarget() (target bans.Target, refusal *problem) {
	if b.By != "" {
		return target, badRequest(`"by" goes only with a "player".`)
	}
	if b.Address != "" {
		address, refusal := parseAddress(b.Address)
		if refusal != nil {
			return target, refusal
		}
		target = bans.TargetOf("", address)
	}
	if b.Device != "" {
		target.Device = strings.ToLower(strings.TrimSpace(b.Device))
		_, err := hex.DecodeString(target.Device)
		if err != nil || len(target.Device) != bans.AliasLength {
			return target, badRequest(`"device" must be the %d hexadecimal digits that the overview has.`, bans.AliasLength)
		}
	}
	return target, nil
}

// parseAddress reads an IP address as logs and the overview write one, and returns it or its /64.
func parseAddress(typed string) (netip.Prefix, *problem) {
	typed = strings.TrimSpace(typed)
	address, _ := netip.ParseAddr(strings.Trim(typed, "[]"))
	if withPort, err := netip.ParseAddrPort(typed); err == nil {
		address = withPort.Addr()
	}
	if prefix, err := netip.ParsePrefix(typed); err == nil && prefix.Bits() >= min(prefix.Addr().BitLen(), 64) {
		address = prefix.Addr()
	}

	address = address.Unmap()
	switch {
	case !address.IsValid():
		return netip.Prefix{}, badRequest(`"address" must be one IP address or an IPv6 /64, not %.60q.`, typed)
	case address.IsLoopback():
		return netip.Prefix{}, noAddress()
	}
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // The length is always in range.
	return prefix, nil
}

func sharedAddress(format string, args ...any) *problem {
	return fail(http.StatusConflict, "shared_address", format, args...)
}

// refuseShared warns of an address that is not only the meant person's.
func refuseShared(address string, meant Person, people []Person, reports []Report) *problem {
	if slices.ContainsFunc(reports, func(report Report) bool { return slices.Contains(report.Proxies, address) }) {
		return sharedAddress("%s seems to be a proxy, so this may hit every player. Name the proxy in --trusted-proxies, or go by the device.", address)
	}
	if mayBeGateway(address, people) {
		return sharedAddress("%s is a private address, and everybody who is on has it. If it is a gateway's or Docker's, this hits every player.", address)
	}

	// The tabs of a device are one person, and so are the players at one screen.
	identity := func(p Person) string { return cmp.Or(p.Device, p.ID) }
	others := map[string]bool{}
	for _, p := range people {
		if p.Address == address && p.Seat == 0 && identity(p) != identity(meant) {
			others[identity(p)] = true
		}
	}
	count := len(others)
	if identity(meant) == "" || meant.Device == "" && meant.Seat > 0 {
		count-- // One of those who were counted is the one who is meant.
	}
	if count > 0 {
		return sharedAddress("Others are on from %s too (%d just now), and this would hit them all.", address, count)
	}
	return nil
}

// mayBeGateway is for a proxy that adds no header, which shows only in that all players have its address.
func mayBeGateway(address string, people []Person) bool {
	host, _, _ := strings.Cut(address, "/")
	parsed, _ := netip.ParseAddr(host)
	hasAnother := func(p Person) bool { return p.Address != address && p.Address != "" }
	return parsed.IsPrivate() && len(people) > 0 && !slices.ContainsFunc(people, hasAnother)
}
