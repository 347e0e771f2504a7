package certs

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

var (
	// dnsName maps a name as a browser's address bar does, and checks that DNS can hold it.
	dnsName = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

	errIPAddress = errors.New("is an IP address; give a DNS name that points at it")
)

// ParseNames returns the DNS names in what somebody typed or pasted, each once, in lower-case
// ASCII. An entry may be a URL, or list several names.
func ParseNames(typed []string) ([]string, error) {
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	var names []string
	for entry := range strings.FieldsFuncSeq(strings.Join(typed, ","), isSeparator) {
		name, err := parseName(entry)
		if err != nil {
			return nil, fmt.Errorf("%.80q %w", entry, err)
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, errors.New("needs a name, such as play.example.org")
	}
	return names, nil
}

func parseName(entry string) (string, error) {
	host := strings.ToLower(entry)
	host = strings.TrimPrefix(host, "https://")
	host = strings.TrimPrefix(host, "http://")
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	port := ""
	if before, after, err := net.SplitHostPort(host); err == nil {
		host, port = before, after
	}
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return "", errIPAddress
	}
	if strings.HasPrefix(host, "*.") {
		return "", errors.New("is a wildcard; list each name")
	}

	name, err := dnsName.ToASCII(strings.TrimSuffix(host, "."))
	labels := strings.Split(name, ".")
	last := labels[len(labels)-1]
	switch {
	case last == "localhost":
		return "", errors.New("means this computer, and no certificate authority can check that; give a public DNS name")
	case err != nil, len(labels) < 2, last == "":
		return "", errors.New("is not a DNS name such as play.example.org")
	case strings.Trim(last, "0123456789") == "":
		return "", errIPAddress
	case port != "" && port != "443":
		return "", errors.New("has a port; give the name alone, and the port in --addr")
	}
	return name, nil
}
