// Package playtest has no code, only tests of how the game plays. Seeded scripted players, who
// react as slowly as people do, ride in a room on a hand-turned clock.
package playtest
