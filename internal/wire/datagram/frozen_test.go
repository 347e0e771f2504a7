package datagram

import (
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
)

// Clients depend on these bytes: never change one. They are the packets of one short
// exchange, in which only the first in each direction goes by the WebSocket.
var (
	frozenDown = []string{
		// A snapshot, with Ada in lane 2.
		"00 00000000 00000000 00000000 00  0000de01 dc01 d701" + hex.EncodeToString([]byte(frozenSettings)) + "020100  010004 03020100" +
			"  02002f 2e020100030a00000101610341646100051d00000000c8420000484300000000030000000000000000000200010000" +
			"  030004 03020100  040004 03020100  050004 03020100  060004 03020100  070004 03020100  080004 03020100",
		// A probe.
		"00 04030201 00000000 00000000 00",
		// An update.
		"00 05030201 07000000 01000000 01  000104 03000100  010103 020100  020103 020100  030103 020100  040103 020100" +
			"  050103 020100  060103 020100  070103 020100  080103 020100",
		// A pong, and an update.
		"00 06030201 08000000 03000000 02  ff0023" + hex.EncodeToString([]byte(`{"type":"pong","time":1.5,"tick":3}`)) +
			"  000204 03000100  010203 020100  020203 020100  030203 020100  040203 020100  050203 020100  060203 020100  070203 020100  080203 020100",
	}
	frozenUp = []string{
		// A jump.
		"ff 00000000 04030201 01000000 010101010101010101  000002 0101",
		// A probe.
		"ff 07000000 04030201 01000000 010101010101010101",
		// A ping, and a turn.
		"ff 08000000 05030201 03000000 020202020202020202  ff0008 000000000000f83f  000105 0410004009",
		// Only an acknowledgement.
		"ff 09000000 06030201 07000000 030303030303030303",
	}
)

const frozenSettings = `{"type":"gameSettings","gameSettings":{"mode":"","playerSize":0,"playerSpeed":5,"wallUpdate":0,"arenaSize":0,"wallSize":0,` +
	`"respawnDelay":0,"spawnMargin":0,"spawnRunway":0,"spawnSpacing":0,"protocol":0,"tickRate":0}}`

func unhex(t testing.TB, text string) []byte {
	packet, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return packet
}

func TestFrozenPacketsAreWrittenAndRead(t *testing.T) {
	client, server, mirror := NewClient(7, json.Unmarshal), NewServer(0x01020304), replica.New(nil)
	var requests []wire.Request
	var pongs []wire.Pong
	var down, up int
	var dealer dealer
	pass := func(sent *tape, frozen []string, n *int, receive func(packet []byte, reliable bool) error) {
		t.Helper()
		for _, packet := range append(sent.reliables, sent.datagrams...) {
			if *n == len(frozen) || !slices.Equal(packet, unhex(t, frozen[*n])) {
				t.Fatalf("packet %d is %x", *n, packet)
			} else if err := receive(packet, *n == 0); err != nil {
				t.Fatal(err)
			}
			*n++
		}
	}
	exchange := func(now float64, messages []wire.Message, inputs ...wire.Request) {
		t.Helper()
		var fromServer, fromClient tape
		server.Take(dealer.deal(messages))
		server.Flush(now, &fromServer)
		pass(&fromServer, frozenDown, &down, func(packet []byte, reliable bool) error { return client.Receive(packet, reliable, now) })
		for messages, err := range client.Ready(now) {
			if err := mirror.Take(messages, err); err != nil {
				t.Fatal(err)
			} else if pong, ok := messages[0].(*wire.Pong); ok {
				pongs = append(pongs, *pong)
			}
		}
		for _, input := range inputs {
			client.Send(input)
		}
		client.Flush(now, &fromClient)
		pass(&fromClient, frozenUp, &up, func(packet []byte, reliable bool) error {
			return server.Receive(packet, reliable, now, func(request wire.Request) { requests = append(requests, request) })
		})
	}

	ada := func(x float32) wire.Brief { return wire.Brief{ID: "a", Name: "Ada", X: x, Y: 200, State: wire.Alive} }
	update := func(tick int64) *wire.Update {
		return &wire.Update{Tick: tick, Players: []*wire.Moving{{Brief: ada(100 + 5*float32(tick))}}}
	}
	jump, ping := wire.Request{Kind: wire.KindAction, Action: ecs.Jump}, wire.Request{Kind: wire.KindPing, Time: 1.5}
	steer := wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: 1 << 14}, Stamped: true, Tick: 9}
	pong := wire.Pong{Type: wire.TypePong, Time: 1.5, Tick: 3}
	exchange(100, []wire.Message{
		&wire.Settings{Type: wire.TypeSettings, Rules: wire.Rules{Settings: ecs.Settings{PlayerSpeed: 5}}},
		&wire.Spawn{Player: wire.Full{Brief: ada(100), OpenX: 100, OpenY: 200}, Sync: true},
	}, jump)
	exchange(130, []wire.Message{update(2)}, steer, ping)
	exchange(160, []wire.Message{&pong, update(4)})

	if down != len(frozenDown) || up != len(frozenUp) || !slices.Equal(requests, []wire.Request{jump, steer, ping}) || !slices.Equal(pongs, []wire.Pong{pong}) {
		t.Errorf("%d and %d packets gave %+v and %+v", down, up, requests, pongs)
	}
	if rider := mirror.Rider("a"); mirror.Tick != 4 || rider == nil || rider.Brief != ada(120) {
		t.Errorf("on tick %d the client has %+v", mirror.Tick, rider)
	}
}
