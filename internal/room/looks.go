package room

import (
	"fmt"
	"slices"

	"tronio/internal/text"
)

// Limits of a name, in visible characters and in bytes.
const nameCharacters, nameBytes = 16, 128

// palette has the most distinct colours first: after the first row, each is the
// farthest in OKLab from all before it. All are at least 3:1 against the floor.
var palette = [...]string{
	"#22e0ff", "#ff8a1f", "#ff3df0", "#4dff5a", "#ffe83d", "#ff3b52", "#7d6bff", "#f2f6ff",
	"#bf86b1", "#1386bf", "#94bf86", "#b319ff", "#66ffcc", "#8cb2ff", "#b64dbf", "#13bf4d",
	"#ffb9b2", "#e0168c", "#bf604d", "#ffb2ff", "#bf9b30", "#bc8cff", "#d9ffb2", "#69b1bf",
	"#a8e05a", "#1979ff", "#8669bf", "#bf9986", "#ffbf66", "#9de0d5", "#ff8cb3", "#bf4d7c",
}

// paletteRow is how many colours are drawn from at a time.
const paletteRow = 8

// pickColor draws from the least used colours, in the first row that has one.
func (r *Room) pickColor() string {
	if len(r.players) > 4*len(palette) { // counting would make a large arena slow to fill
		return palette[r.random.IntN(len(palette))]
	}
	var uses [len(palette)]int
	for _, p := range r.players {
		if i := slices.Index(palette[:], p.color); i >= 0 { // a room that has moved may have another version's
			uses[i]++
		}
	}
	fewest := slices.Min(uses[:])
	var choices []string
	for i := slices.Index(uses[:], fewest); len(choices) == 0 || i%paletteRow != 0; i++ {
		if uses[i] == fewest {
			choices = append(choices, palette[i])
		}
	}
	return choices[r.random.IntN(len(choices))]
}

// CleanName returns what is left of a typed name, which may be nothing.
func CleanName(typed string) string { return text.Clean(typed, nameCharacters, nameBytes) }

// nameFor returns the name to show for what a person typed.
func (r *Room) nameFor(typed string) string {
	if name := CleanName(typed); name != "" {
		return name
	}
	return fmt.Sprintf("Rider %d", 100+r.random.IntN(900))
}

var botNames = [...]string{
	"Ampere", "Arc", "Bit", "Bolt", "Cache", "Cipher", "Comet", "Diode",
	"Echo", "Flux", "Gamma", "Glitch", "Helix", "Ion", "Jolt", "Kernel",
	"Laser", "Lumen", "Neon", "Nova", "Ohm", "Photon", "Pixel", "Prism",
	"Pulse", "Quark", "Relay", "Spark", "Surge", "Vector", "Volt", "Zener",
}

// pickBotName draws a name that nobody in the room has, while one is left.
func (r *Room) pickBotName() (name string) {
	for _, i := range r.random.Perm(len(botNames)) {
		name = botNames[i]
		if !slices.ContainsFunc(r.players, func(p *player) bool { return p.name == name }) {
			break
		}
	}
	return name
}
