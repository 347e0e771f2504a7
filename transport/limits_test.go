package transport

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// raw upgrades by hand, for frames that no library would send.
func (s *site) raw() (net.Conn, io.Reader) {
	s.t.Helper()
	conn, err := s.dial()
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	conn.SetDeadline(time.Now().Add(time.Minute))
	fmt.Fprint(conn, "GET /socket HTTP/1.1\r\nHost: game.test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
	in := bufio.NewReader(conn)
	if response, err := http.ReadResponse(in, nil); err != nil || response.StatusCode != http.StatusSwitchingProtocols {
		s.t.Fatalf("upgrade: %v, %v", response, err)
	}
	return conn, in
}

func TestBrokenFrameClosesOnlyItsSender(t *testing.T) { onEachReader(t, Config{}, sendBrokenFrames) }

func sendBrokenFrames(t *testing.T, s *site) {
	bystander := s.join(`"name":"a"`)
	const mask = "\x00\x00\x00\x00"
	for name, c := range map[string]struct {
		frame string
		code  uint16
	}{
		"length with the top bit set": {"\x81\xff\xff\xff\xff\xff\xff\xff\xff\xff" + mask, 1002},
		"unmasked":                    {"\x81\x01x", 1002},
		"invalid UTF-8":               {"\x81\x82" + mask + "\xc3\x28", 1007},
		"4097 bytes":                  {"\x81\xfe\x10\x01" + mask + strings.Repeat("x", 4097), 1009},
		"a terabyte":                  {"\x81\xff\x00\x00\x01\x00\x00\x00\x00\x00" + mask, 1009},
		"fragments that add up":       {"\x01\x80" + mask + strings.Repeat("\x00\xe4"+mask+strings.Repeat("x", 100), 50), 1009},
		"a flood of pongs":            {strings.Repeat("\x8a\x80"+mask, 50_000), 1008},
	} {
		conn, in := s.raw()
		io.WriteString(conn, c.frame)
		if got, err := io.ReadAll(in); err != nil || len(got) < 4 || got[0] != 0x88 || binary.BigEndian.Uint16(got[2:]) != c.code {
			t.Errorf("%s: read %q, %v; want close %d", name, got, err, c.code)
		}
		conn.Close()
	}
	bystander.keepsUp(10)
}

func TestWrongMessagesGetAnErrorAndTheSocketGoesOn(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		p := s.connect()
		expect := func(code string) {
			t.Helper()
			if got := p.await("error"); got.Code != code || got.Message == "" {
				t.Errorf("got %+v, want %s", got, code)
			}
		}
		p.send(`{"type":"respawn"}`)
		expect("not_logged_in")
		p.ws.Write(t.Context(), websocket.MessageBinary, []byte(`{}`))
		expect("bad_message")
		p.send(`{"type":"ping"}`).await("pong")
		p.send(`{"type":"login","name":"%s"}`, strings.Repeat("x", 4096-26)).await("login")
		p.send(`{"type":"login"}`)
		expect("bad_message")
		p.keepsUp(5)
		p.send(`{"type":"logout"}`).send(`{"type":"resync"}`)
		expect("not_logged_in")
		p = s.open("/socket?room=ZZZZZ").listen().send(`{"type":"login"}`)
		expect("room_not_found")
	})
}

func TestMessageRateIsAThousandASecondAfterABurstOfTwoThousand(t *testing.T) {
	onPipes(t, Config{ArenaSize: 4000}, func(t *testing.T, s *site) {
		p := s.join(`"name":"a"`)
		for _, burst := range []int{1999, 990, 990} {
			for range burst {
				p.send(`{"type":"update","player":{"angle":1}}`)
			}
			p.send(`{"type":"ping"}`).await("pong")
			time.Sleep(time.Second)
		}
		for range 1100 {
			p.send(`{"type":"respawn"}`)
		}
		if code := p.closeCode(); code != 1008 {
			t.Errorf("close code %d", code)
		}
	})
}

func TestSilentClientIsPingedEveryFiveSecondsAndClosedAfterFifteen(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		answering, began := s.connect(), time.Now()
		_, silent := s.raw()
		got, _ := io.ReadAll(silent)
		const pingBytes = 10
		if len(got) <= 2*pingBytes || !bytes.Equal([]byte{got[0], got[pingBytes], got[2*pingBytes]}, []byte("\x89\x89\x88")) || time.Since(began) != 15*time.Second {
			t.Errorf("read %q in %v", got, time.Since(began))
		}
		time.Sleep(10 * time.Second)
		answering.send(`{"type":"login"}`).await("login")
	})
}

func TestPingIsAnsweredWithItsPayload(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		conn, in := s.raw()
		io.WriteString(conn, "\x89\x82\x00\x00\x00\x00hi")
		if got, _ := io.ReadAll(io.LimitReader(in, 4)); string(got) != "\x8a\x02hi" {
			t.Errorf("read %q", got)
		}
	})
}

func TestConnectionLimitsRefuseInWords(t *testing.T) {
	config := Config{MaxConnections: 5, MaxConnectionsPerAddress: 1, TrustedProxies: []string{"192.0.2.0/24"}}
	onPipes(t, config, func(t *testing.T, s *site) {
		var last *peer
		for _, step := range []struct{ from, refusal string }{
			{"198.51.100.1", ""}, {"198.51.100.1", "your address"},
			{"2001:db8::1", ""}, {"2001:db8::2", "your address"},
			{"127.0.0.1", ""}, {"127.0.0.1", ""}, {"127.0.0.1", ""}, {"127.0.0.1", "server is full"},
		} {
			p := s.connect("X-Forwarded-For", step.from)
			if step.refusal == "" {
				last = p.send(`{"type":"ping"}`)
				last.await("pong")
			} else if m := p.await("error"); m.Code != "server_full" || !strings.Contains(m.Message, step.refusal) || p.closeCode() != 1013 {
				t.Errorf("%+v: %+v", step, m)
			}
		}
		if s.status("/readyz") != 503 || s.status("/healthz") != 200 {
			t.Error("a full server should be alive and not ready")
		}
		last.ws.CloseNow()
		time.Sleep(time.Second)
		if s.status("/readyz") != 200 {
			t.Error("not ready again after a socket closed")
		}
	})
}
