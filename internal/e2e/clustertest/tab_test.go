//go:build unix

package clustertest

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

// behindProxy lets a browser choose its address.
const behindProxy = "--trusted-proxies=127.0.0.1"

// browser is a device at an address. Unlike a client it keeps no token, and does only what a test says.
type browser struct {
	device, address string
	// fields are more of its login, such as `"spectate":true`.
	fields []string
}

// tab is one socket of a browser.
type tab struct {
	rig    *rig
	socket *websocket.Conn
	inbox  chan wire.Message // This has all but the updates.
	// freeze makes it read no more, and so answer no pings, with its socket still open.
	freeze context.CancelFunc
	id     string
}

func (r *rig) knock(b browser, n *node, query string) *tab {
	r.Helper()
	header := http.Header{"X-Forwarded-For": {b.address}}
	socket, _, err := websocket.Dial(r.Context(), n.url+"/socket?"+query, &websocket.DialOptions{HTTPHeader: header})
	if err != nil {
		r.Fatal(err)
	}
	r.Cleanup(func() { socket.CloseNow() })
	socket.SetReadLimit(-1)

	awake, freeze := context.WithCancel(r.Context())
	t := &tab{rig: r, socket: socket, inbox: make(chan wire.Message, 10_000), freeze: freeze}
	go t.read(awake)
	fields := append([]string{fmt.Sprintf(`"type":"login","device":%q`, b.device)}, b.fields...)
	t.send("{%s}", strings.Join(fields, ","))
	return t
}

func (t *tab) read(awake context.Context) {
	defer close(t.inbox)
	for awake.Err() == nil {
		_, frame, err := t.socket.Read(t.rig.Context())
		if err != nil {
			return
		}
		message, _ := wire.Parse(frame, wirejson.Unmarshal)
		if _, isUpdate := message.(*wire.Update); !isUpdate {
			t.inbox <- message
		}
	}
}

func (t *tab) send(format string, args ...any) {
	t.socket.Write(t.rig.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...))
}

// await returns the next message of a type of which something is true, or with nil just the next.
func await[M wire.Message](t *tab, holds func(M) bool) M {
	t.rig.Helper()
	var refusal *wire.Error
	for timeout := time.After(patience); ; {
		select {
		case message, open := <-t.inbox:
			if m, ok := message.(M); ok && (holds == nil || holds(m)) {
				return m
			} else if problem, ok := message.(*wire.Error); ok {
				refusal = problem
			} else if !open {
				t.rig.Fatalf("the socket closed before a %T came; last error: %+v", m, refusal)
			}
		case <-timeout:
			t.rig.Fatalf("no such %T came; last error: %+v", *new(M), refusal)
		}
	}
}

func (r *rig) enter(b browser, n *node, query string) *tab {
	r.Helper()
	t := r.knock(b, n, query)
	t.id = await[*wire.Login](t, nil).Player.ID
	return t
}

// reopen checks that a browser finds the seat of an earlier tab.
func (r *rig) reopen(b browser, old *tab, n *node, query string) *tab {
	r.Helper()
	t := r.enter(b, n, query)
	if t.id != old.id {
		r.Errorf("%s got another seat", b.device)
	}
	return t
}

func (r *rig) isRefused(b browser, n *node, query, code string) {
	r.Helper()
	if got, _ := (<-r.knock(b, n, query).inbox).(*wire.Error); got == nil || got.Code != code {
		r.Errorf("%s got %+v, want %s", b.device, got, code)
	}
}
