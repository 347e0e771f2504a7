//go:build linux

package soaktest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/lxzan/gws"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems/builtin"
)

// visitor comes and goes among the steady players, one visit after another.
type visitor struct {
	*server
	*rand.Rand
	queries    []string // These are of the steady players' sockets, but for those in the relay room.
	relayQuery string
}

// visits has each kind, and how many of it go on at a time. A visit returns an error if the
// server does not do what the docs say. Its sockets end with its context.
var visits = []struct {
	name string
	at   int
	run  func(visitor, context.Context) error
}{
	{"churn", 16, visitor.churn}, {"reconnect", 8, visitor.reconnect}, {"host", 2, visitor.hostARoom}, {"webrtc", 2, visitor.openChannel},
	{"pause", 3, visitor.pause}, {"stall", 3, visitor.stall}, {"silence", 2, visitor.staySilent},
	{"garble", 2, visitor.garble}, {"noise", 2, visitor.makeNoise}, {"flood", 1, visitor.flood}, {"relay", 2, visitor.visitRelayRoom},
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (v visitor) anywhere() string { return v.socket(pick(v.Rand, v.queries)) }

func (v visitor) linger(ctx context.Context, least, most time.Duration) {
	select {
	case <-time.After(least + time.Duration(v.Int64N(int64(most-least)+1))):
	case <-ctx.Done():
	}
}

func (v visitor) churn(ctx context.Context) error {
	return v.playIn(ctx, v.anywhere(), pick(v.Rand, wires))
}

// visitRelayRoom has a steady player pass on its state, as any newcomer to that room does.
func (v visitor) visitRelayRoom(ctx context.Context) error {
	return v.playIn(ctx, v.socket(v.relayQuery), relayWire)
}

func (v visitor) playIn(ctx context.Context, address, wireName string) error {
	p, err := play(ctx, address, wireName, wire.Request{Spectate: v.IntN(5) == 0})
	if err != nil {
		return err
	}
	v.linger(ctx, 0, 8*time.Second)
	if v.IntN(4) == 0 {
		return p.stop()
	}
	return p.leave()
}

func (v visitor) reconnect(ctx context.Context) error {
	address := v.anywhere()
	first, err := play(ctx, address, pick(v.Rand, wires), wire.Request{})
	if err != nil {
		return err
	}
	v.linger(ctx, 0, 3*time.Second)
	if err := first.stop(); err != nil {
		return err
	}
	v.linger(ctx, 0, 3*time.Second)
	second, err := play(ctx, address, pick(v.Rand, wires), wire.Request{Token: first.token})
	if err != nil || second.id != first.id {
		return fmt.Errorf("the seat was lost: %v", err) //nolint:errorlint // a refusal is no excuse here
	}
	v.linger(ctx, 0, 3*time.Second)
	return second.leave()
}

func (v visitor) hostARoom(ctx context.Context) error {
	settings := fmt.Sprintf(`{"mode":%q,"bots":3,"public":true}`, pick(v.Rand, builtin.Modes().Names()))
	made, err := v.ask(http.MethodPost, "/api/rooms", settings, nil)
	if err != nil || made.Status != http.StatusCreated {
		return errors.Join(err, fmt.Errorf("%+v", made))
	}
	return v.playIn(ctx, v.socket("room="+made.Code), pick(v.Rand, wires))
}

// enter logs in over JSON, and does not read.
func (v visitor) enter(ctx context.Context, address string) (*dial.Client, error) {
	client, err := dial.Dial(ctx, address)
	if err != nil {
		return nil, err
	}
	return client, client.Send(wire.Request{Kind: wire.KindLogin})
}

// await reads until a message passes a test, and then closes the connection.
func await(client *dial.Client, test func(wirejson.Gist) bool) error {
	var passed bool
	err := client.Read(func(frame []byte, _ bool) {
		if gist, _ := wirejson.Skim(frame); !passed && test(gist) {
			passed = true
			client.Close()
		}
	})
	if passed {
		return nil
	}
	return fmt.Errorf("it ended too soon: %w", err)
}

// awaitClose reads until the server closes the connection with a code.
func awaitClose(client *dial.Client, code uint16) error {
	err := client.Read(func([]byte, bool) {})
	if closed, ok := errors.AsType[*gws.CloseError](err); ok && closed.Code == code {
		return nil
	}
	return fmt.Errorf("want close %d, got %w", code, err)
}

// pause stops reading for a while, and must then get updates again.
func (v visitor) pause(ctx context.Context) error {
	client, err := v.enter(ctx, v.socket("mode=snake"))
	if err != nil {
		return err
	}
	v.linger(ctx, 3*time.Second, 8*time.Second)
	updates := 0
	return await(client, func(gist wirejson.Gist) bool {
		if gist.Type == wire.TypeUpdate {
			updates++
		}
		return updates > 300 // more than it can have had waiting
	})
}

// stall goes on sending and never reads, and must be cut off.
func (v visitor) stall(ctx context.Context) error {
	client, err := v.enter(ctx, v.socket("mode=snake"))
	if err != nil {
		return err
	}
	for client.Send(wire.Request{Kind: wire.KindRespawn}) == nil {
		v.linger(ctx, time.Second/2, time.Second)
	}
	return ctx.Err()
}

func (v visitor) staySilent(ctx context.Context) error {
	client, err := dial.Dial(ctx, v.anywhere())
	if err != nil {
		return err
	}
	v.linger(ctx, 20*time.Second, 20*time.Second)
	client.Read(func([]byte, bool) {})
	if ctx.Err() != nil {
		return errors.New("the socket stayed open")
	}
	return nil
}

func (v visitor) flood(ctx context.Context) error {
	defer v.linger(ctx, 5*time.Second, 5*time.Second)
	client, err := v.enter(ctx, v.anywhere())
	if err != nil {
		return err
	}
	for range 4000 {
		client.Send(wire.Request{Kind: wire.KindSteer})
	}
	return awaitClose(client, 1008)
}

var requests = []string{
	`{"type":"update","player":{"angle":1.23,"maxTurn":0.1},"tick":123456}`, `{"type":"action","action":"fire","tick":9e99}`,
	`{"type":"login","name":"\u202eAda\ud83d","token":"arena-x.y","binary":2}`, `{"type":"logout"}`, `{"type":"resync"}`,
	`{"type":"watch","id":"x"}`, `{"type":"chat","text":"<b>hi</b>"}`, `{"type":"datagrams","offer":"v=0"}`, `{"type":"wire","binary":2}`,
	`{"type":"configure","settings":{"bots":-1}}`, `[[[[[[[[{"type":null}]]]]]]]]`,
}

func (v visitor) noise(most int) []byte {
	bytes := make([]byte, v.IntN(most))
	for i := range bytes {
		bytes[i] = byte(v.Uint32() >> (24 + v.IntN(8))) // small numbers get furthest
	}
	return bytes
}

// garble sends spoiled messages in sound frames, and the socket must go on.
func (v visitor) garble(ctx context.Context) error {
	client, err := v.enter(ctx, v.anywhere())
	if err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- client.Read(func([]byte, bool) {}) }()
	for range 300 {
		text := []byte(pick(v.Rand, requests))
		for range v.IntN(3) {
			text[v.IntN(len(text))] = byte(v.IntN(128))
		}
		client.Pass(gws.OpcodeText, text)
		client.Pass(gws.OpcodeBinary, v.noise(40))
		v.linger(ctx, 10*time.Millisecond, 10*time.Millisecond)
	}
	select {
	case err := <-ended:
		return fmt.Errorf("the socket closed: %w", err)
	default:
		return nil
	}
}

// makeNoise sends random bytes in place of a request, of frames and of datagrams.
func (v visitor) makeNoise(ctx context.Context) error {
	offer, _, err := v.askForDatagrams(ctx, "")
	if err != nil {
		return err
	}
	const upgrade = "GET /socket HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
	for _, to := range []struct{ network, address, opening string }{
		{"tcp", v.host, ""}, {"tcp", v.host, upgrade}, {"udp", fmt.Sprint("127.0.0.1:", offer.Port), ""},
	} {
		conn, err := net.Dial(to.network, to.address)
		if err != nil {
			return err
		}
		conn.Write([]byte(to.opening))
		for range 20 {
			v.linger(ctx, 10*time.Millisecond, 50*time.Millisecond)
			conn.Write(v.noise(1500))
		}
		conn.Close()
	}
	return nil
}
