package cluster

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyAnAddressWithNoNodeBehindItIsBlamedOnTheFlag(t *testing.T) {
	ask := func(handler http.HandlerFunc, running bool) error {
		ctx, giveUp := context.WithCancel(t.Context())
		defer giveUp()
		if handler == nil { // It is so slow that the hand-over's time runs out.
			handler = func(_ http.ResponseWriter, r *http.Request) {
				io.ReadAll(r.Body)
				giveUp()
				<-r.Context().Done()
			}
		}
		web := httptest.NewServer(handler)
		defer web.Close()
		if !running {
			web.Close()
		}
		return askNode(ctx, Node{URL: web.URL}, http.MethodPut, peerRooms+"/A", nil, nil)
	}
	refusing := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusTooManyRequests)
	}
	for name, c := range map[string]struct {
		err   error
		blame bool
	}{
		"nothing listens":         {ask(refusing, false), true},
		"another program answers": {ask(http.NotFound, true), true},
		"the node is full":        {ask(refusing, true), false},
		"the node is slow":        {ask(nil, true), false},
	} {
		if c.err == nil || errors.Is(c.err, errNoNode) != c.blame {
			t.Errorf("%s: %v", name, c.err)
		}
	}
}
