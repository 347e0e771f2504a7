package transport

import (
	"bytes"
	"io"
	"testing"
	"time"
)

const steerText = `{"type":"update","player":{"angle":1}}`

// textFrame frames a short text as a client does, under a mask of zeros.
func textFrame(text string) string {
	return string([]byte{0x81, 0x80 | byte(len(text)), 0, 0, 0, 0}) + text
}

// readPast reads a raw socket until a text has come.
func readPast(t *testing.T, in io.Reader, text string) {
	t.Helper()
	var got []byte
	for buffer := make([]byte, 4096); !bytes.Contains(got, []byte(text)); {
		n, err := in.Read(buffer)
		if err != nil {
			t.Fatalf("waiting for %s: %v", text, err)
		}
		got = append(got, buffer[:n]...)
	}
}

func TestFramesMayArriveAByteAtATime(t *testing.T) {
	onEachReader(t, Config{}, func(t *testing.T, s *site) {
		conn, in := s.raw()
		io.WriteString(conn, textFrame(`{"type":"login"}`))
		readPast(t, in, `"gameUpdate"`)
		for _, b := range []byte(textFrame(steerText) + textFrame(`{"type":"ping","time":42}`)) {
			conn.Write([]byte{b})
			time.Sleep(time.Millisecond)
		}
		readPast(t, in, `"time":42`)
	})
}

func TestFullInboxHoldsUpOnlyItsOwnRoomsSockets(t *testing.T) {
	onEachReader(t, Config{}, func(_ *testing.T, s *site) {
		sender := s.join(`"name":"a"`)
		elsewhere := s.open("/socket?quick=1").listen().send(`{"type":"login"}`)
		elsewhere.await("login")

		r := s.rooms.find(sender.roomName())
		held, release := make(chan struct{}), make(chan struct{})
		go r.do(func() { close(held); <-release })
		<-held
		func() {
			defer close(release)
			for len(r.inbox) < cap(r.inbox) {
				sender.send(steerText)
				time.Sleep(time.Millisecond)
			}
			for range 5 {
				sender.send(steerText)
				elsewhere.send(`{"type":"ping"}`).await("pong")
			}
		}()
		sender.send(`{"type":"ping"}`).await("pong")
	})
}
