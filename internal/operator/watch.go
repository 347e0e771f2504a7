package operator

import (
	"crypto/rand"
	"maps"
	"net/http"
	"sync"
	"time"
)

const (
	watchPath  = "api/watch/"
	ticketLife = 30 * time.Second
)

// tickets each open one WebSocket. A browser cannot give a socket a header, and the token must not be
// put in a URL, which proxies log.
type tickets struct {
	mu   sync.Mutex
	open map[string]ticket
}

type ticket struct {
	room   string
	issued time.Time
}

func (t ticket) hasLapsed() bool { return time.Since(t.issued) >= ticketLife }

func (t *tickets) issue(room string) (secret string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open == nil {
		t.open = map[string]ticket{}
	}
	maps.DeleteFunc(t.open, func(_ string, old ticket) bool { return old.hasLapsed() })
	secret = rand.Text()
	t.open[secret] = ticket{room, time.Now()}
	return secret
}

func (t *tickets) redeem(secret string) (room string, isValid bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	found, isKnown := t.open[secret]
	delete(t.open, secret)
	return found.room, isKnown && !found.hasLapsed()
}

func (c *console) allowWatching(r *http.Request) (any, *problem) {
	room, refusal := c.findRoom(r, r.PathValue("room"))
	if refusal != nil {
		return nil, refusal
	}
	c.record("watch", "room", room)
	return map[string]string{"socket": watchPath + c.tickets.issue(room)}, nil
}

func (c *console) watch(w http.ResponseWriter, r *http.Request) {
	room, isValid := c.tickets.redeem(r.PathValue("ticket"))
	if !isValid {
		refuse(w, notFound("That ticket has been used or has lapsed. Ask to watch the room again."))
		return
	}
	c.Server.Watch(w, r, room)
}
