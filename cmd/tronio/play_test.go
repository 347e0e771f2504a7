package main

import (
	"os"
	"strings"
	"testing"
)

func TestPlayPutsItsFlagsInTheSocketAddress(t *testing.T) {
	for command, want := range map[*playCommand]string{
		{URL: "https://game.test/tron/?room=K7QXM"}:      "wss://game.test/tron/socket?room=K7QXM",
		{URL: "game.test/?room=OLD", Room: "k7 qxm"}:     "ws://game.test/socket?room=K7QXM",
		{Room: "<https://game.test/tron/?room=K7QXM>."}:  "wss://game.test/tron/socket?room=K7QXM",
		{URL: "lan.test", Room: "game.test/?room=K7QXM"}: "ws://lan.test/socket?room=K7QXM",
		{Room: "K7QXM."}:                               "ws://127.0.0.1:8080/socket?room=K7QXM",
		{URL: "game.test", Mode: "party"}:              "ws://game.test/socket?quick=1",
		{URL: "game.test", Mode: "knockout"}:           "ws://game.test/socket?mode=knockout&quick=1",
		{URL: "game.test/socket?quick", Mode: "snake"}: "ws://game.test/socket?mode=snake",
	} {
		if got, err := command.socketURL(); got != want || err != nil {
			t.Errorf("%+v: %q, %v", command, got, err)
		}
	}
}

func TestPlayRefusesInOneLine(t *testing.T) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer null.Close()
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	os.Stdin = null // so that no line gets as far as connecting
	for line, want := range map[string]string{
		"play --mode snake --room K7QXM":              "--mode",
		"play --set teams=2":                          "add --create",
		"play --create --room K7QXM":                  "--create cannot go with a room",
		"play --create game.test/?room=K7QXM":         "--create cannot go with a room",
		"play --create Zones":                         "--create --mode Zones",
		"play --create --set bots=2 teams=2":          "put --set before it",
		"play --create --set teams=two":               "teams must be a whole number",
		"play --create --set public=maybe":            "public must be on or off",
		"play --create --set teams":                   "NAME=VALUE",
		"play --create --set gaps=often":              "gaps must be a number",
		"play --create --mode zones --set mode=party": "two modes",
		"play --create --mode zones":                  "needs a terminal",
		"play ftp://game.test":                        "must be an address",
		"play --no-udp --spectate":                    "needs a terminal",
	} {
		if got := refusal(t, line); !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s: %s", line, got)
		}
	}
}
