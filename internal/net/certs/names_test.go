package certs

import (
	"strings"
	"testing"
)

func TestNamesAreReadAsPeoplePasteThem(t *testing.T) {
	for typed, want := range map[string]string{
		" Play.Example.ORG.\r\n":                    "play.example.org",
		"HTTPS://play.example.org:443/?room=ABCD#x": "play.example.org",
		"http://play.example.org/":                  "play.example.org",
		"Bücher.example":                            "xn--bcher-kva.example",
		"bu\u0308cher。example":                      "xn--bcher-kva.example",
		"\ufeffxn--bcher-kva.example\u200b":         "xn--bcher-kva.example",
		"b.example, a.example;B.example c.example,": "b.example a.example c.example",
	} {
		names, err := ParseNames([]string{typed})
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: %q, %v", typed, got, err)
		}
	}
}

func TestNameThatCanHaveNoCertificateIsExplained(t *testing.T) {
	for want, entries := range map[string][]string{
		"is an IP address":    {"192.0.2.7", "http://192.0.2.7:8080/", "2001:db8::1", "[::1]", "https://[::1]:443", "127.1"},
		"means this computer": {"localhost", "http://LOCALHOST:8080", "game.localhost."},
		"is a wildcard":       {"*.example.org"},
		"has a port":          {"example.org:8443"},
		"needs a name":        {"", " , "},
		"is not a DNS name": {
			"tron", "https://", "a..example", "example.org..", "a_b.example", "-a.example", "ada@example.org", "ftp://example.org", "../x.example",
			strings.Repeat("a", 64) + ".example",
		},
	} {
		for _, typed := range entries {
			if names, err := ParseNames([]string{typed}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: %v, %v", typed, names, err)
			}
		}
	}
}
