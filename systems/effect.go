package systems

import "tronio/ecs"

// Effect declares a moment to show and to sound. It changes nothing.
type Effect struct {
	Name  string `json:"name"`
	Color string `json:"color"`
	// Ms is how long it shows.
	Ms float64 `json:"ms"`
	// Radius is its size, unless Show gives one.
	Radius float64 `json:"radius"`
	Ring   bool    `json:"ring,omitempty"`
	// Sparks is how many fly out, and Weight their width if it is not the usual.
	Sparks int     `json:"sparks,omitempty"`
	Weight float64 `json:"weight,omitempty"`
	Sound  []Note  `json:"sound,omitempty"`
	// Text floats up from its place, such as "+100".
	Text string `json:"text,omitempty"`
	// Announce is news for everybody about the player who caused it, such as "Double kill".
	Announce string `json:"announce,omitempty"`
	// Private has only the player who caused it hear it and read its Text, for one that happens all the time.
	Private bool `json:"private,omitempty"`
	// Marker gives it a mark on a replay's scrub bar.
	Marker bool `json:"marker,omitempty"`
}

// Show adds the effect to the world's delta. The slot, whose rider caused it, may be ecs.Nobody.
// A radius other than 0 takes the place of the effect's own, as for the hole that a blast has cleared.
func (e *Effect) Show(w *ecs.World, slot ecs.Slot, at ecs.Point, radius float32) {
	w.Delta.Effects = append(w.Delta.Effects, ecs.Effect{Kind: e.Name, Tick: w.Tick, Slot: slot, At: at, Radius: radius})
}

// Note is one struck sound, whose pitch slides. An effect's notes play together.
type Note struct {
	Wave Wave `json:"wave"`
	// From and To are in hertz. A To of 0 holds the pitch.
	From float64 `json:"from"`
	To   float64 `json:"to,omitempty"`
	// Seconds is its length, and Delay its start, also in seconds.
	Seconds float64 `json:"seconds"`
	Delay   float64 `json:"delay,omitempty"`
	// Volume is from 0 to 1.
	Volume float64 `json:"volume"`
}

// Wave is a note's timbre.
type Wave string

// The waves. The pitch of Noise is that of a low-pass filter.
const (
	Sine     Wave = "sine"
	Triangle Wave = "triangle"
	Square   Wave = "square"
	Sawtooth Wave = "sawtooth"
	Noise    Wave = "noise"
)
