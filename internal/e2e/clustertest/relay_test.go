//go:build unix

package clustertest

import (
	"slices"
	"testing"

	"tronio/internal/wire"
)

const longRelayMatch = `{"relay":true,"rounds":9,"arenaSize":1000}`

// relayMatch returns the people of a relay room once one of them has won a round. The first comes by one
// address, and the others by another.
func (r *rig) relayMatch(code string, first, others func() string) []*client {
	r.simulates = true
	clients := []*client{r.join(first, "room="+code)}
	r.eventually("the host's login", func() bool { return clients[0].now().hasRoom })
	clients = append(clients, r.join(others, "room="+code), r.join(others, "room="+code))
	r.eventually("every login", func() bool { return !slices.ContainsFunc(clients, func(c *client) bool { return !c.now().hasRoom }) })
	clients[0].send(wire.Request{Kind: wire.KindStart})
	r.win(clients)
	return clients
}

func (r *rig) awaitPhase(c *client, phase string) {
	r.Helper()
	r.eventually("the phase "+phase, func() bool { return c.now().room.Phase == phase })
}

// replaysRound checks that an interruption costs a relay room's people only the round that is being ridden.
func (r *rig) replaysRound(clients []*client, interrupt func()) {
	r.Helper()
	r.awaitPhase(clients[0], wire.PhaseCountdown)
	r.awaitPhase(clients[0], wire.PhaseRound)
	logins := loginsOf(clients)
	round := clients[0].now().room.Round
	interrupt()

	for i, c := range clients {
		r.eventually("another login", func() bool { return c.now().logins > logins[i] && c.now().hasRoom })
	}
	r.awaitPhase(clients[0], wire.PhaseCountdown)
	if room := clients[0].now().room; !room.Relay || room.Round != round || len(room.Members) != len(clients) {
		r.Errorf("round %d went on as %+v", round, room)
	}
	r.awaitPhase(clients[0], wire.PhaseRound)
	r.playing(clients...) // This fails for a seat or a win that was lost.
}

func TestRelayMatchGoesOnThroughAForwardingNodeAndAMove(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1)
	owner := r.nodes[0]
	code := r.create(owner, longRelayMatch)
	forwarder := r.startNode()
	ownerWhileItRuns := func() string {
		if owner.inUse.Load() {
			return owner.url
		}
		return forwarder.url
	}
	clients := r.relayMatch(code, ownerWhileItRuns, at(forwarder))

	for _, token := range []string{"", clients[1].now().token} {
		for build, want := range map[string]string{"": wire.NeedsSimulation, "0123456789abcdef": wire.OtherBuild} {
			got, _ := r.firstAnswer(forwarder, "room="+code, wire.Request{Token: token, Simulation: build}).(*wire.Error)
			if got == nil || got.Code != want {
				t.Errorf("the build %q with the token %q got %+v", build, token, got)
			}
		}
	}
	r.replaysRound(clients, func() { r.terminate(owner) })
}

func relayMatchGoesOnAfterARestart(t *testing.T) {
	l := newLone(t, t.TempDir())
	clients := l.relayMatch(l.create(l.node.node, longRelayMatch), l.balance, l.balance)
	l.replaysRound(clients, func() {
		l.terminate(l.node.node)
		l.start()
	})
}
