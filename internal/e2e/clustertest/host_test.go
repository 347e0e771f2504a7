//go:build unix

package clustertest

import "testing"

// forwardedHosts returns a rig whose first node has some rooms. Each has a guest on that
// node, and a host whom the second node forwards for as long as it is in use.
func forwardedHosts(t *testing.T) (r *rig, hosts, guests []*client) {
	r = newRig(t, 1)
	owner := r.nodes[0]
	codes := make([]string, 8)
	for i := range codes {
		codes[i] = r.create(owner, "")
	}
	forwarder := r.startNode()
	door := func() string {
		if forwarder.inUse.Load() {
			return forwarder.url
		}
		return owner.url
	}
	for _, code := range codes {
		host := r.join(door, "room="+code)
		r.eventually("a login", func() bool { return host.now().logins > 0 })
		hosts, guests = append(hosts, host), append(guests, r.join(at(owner), "room="+code))
	}
	r.playing(guests...)
	return r, hosts, guests
}

func TestHostStaysHostWhenItsForwardingNodeGoes(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*rig){
		"stopped": func(r *rig) { r.terminate(r.nodes[1]) },
		"killed": func(r *rig) {
			r.nodes[1].cmd.Process.Kill()
			r.nodes[1].inUse.Store(false)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, hosts, _ := forwardedHosts(t)
			end(r)
			for _, host := range hosts {
				r.eventually("another login", func() bool { return host.now().logins > 1 })
			}
			r.playing(hosts...)
			for i, host := range hosts {
				if seen := host.now(); seen.room.HostID != seen.id {
					t.Errorf("room %d has another host", i)
				}
			}
		})
	}
}

func TestForwardedHostWhoseOwnSocketDropsIsWaitedFor(t *testing.T) {
	t.Parallel()
	r, hosts, guests := forwardedHosts(t)
	for _, host := range hosts {
		host.drop()
	}
	for _, host := range hosts {
		r.eventually("another login", func() bool { return host.now().logins > 1 })
	}
	r.playing(guests...)
	for i, guest := range guests {
		if seen := guest.now(); seen.room.HostID != hosts[i].now().id || !seen.hostAway {
			t.Errorf("room %d did not wait for its host", i)
		}
	}
}
