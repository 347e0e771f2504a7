// Package relaytest has no code, only tests of relay rooms: a real room and real clients, joined by
// simulated links on a hand-turned clock.
package relaytest
