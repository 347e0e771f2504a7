package lobby

import (
	"fmt"

	"tronio/internal/text"
)

// Limits of a name, in visible characters and in bytes.
const nameCharacters, nameBytes = 16, 128

// CleanName returns what is left of a typed name, which may be nothing.
func CleanName(typed string) string { return text.Clean(typed, nameCharacters, nameBytes) }

// name gives a person the name that they typed, with a number if it could be taken for somebody else's.
func (l *Lobby) name(p *Player, typed string) {
	p.Name = CleanName(typed)
	if p.Name == "" {
		p.Name = fmt.Sprintf("Rider %d", 100+l.random.IntN(900))
	}
	wanted := p.Name
	for number := 2; l.names[text.Skeleton(p.Name)] > 0; number++ {
		if number > mostCompared {
			number += l.random.IntN(len(l.names)) // Counting up would make a large arena slow to fill.
		}
		suffix := fmt.Sprint(" ", number)
		p.Name = text.Clean(wanted, nameCharacters-len(suffix), nameBytes-len(suffix)) + suffix
	}
	l.holdName(p)
}

func (l *Lobby) rename(p *Player, typed string) {
	l.releaseName(p)
	l.name(p, typed)
	l.retireDoubles(p)
}

// holdName counts a name, since a room that an earlier release saved may have one twice.
func (l *Lobby) holdName(p *Player) { l.names[text.Skeleton(p.Name)]++ }

func (l *Lobby) releaseName(p *Player) {
	skeleton := text.Skeleton(p.Name)
	l.names[skeleton]--
	if l.names[skeleton] == 0 {
		delete(l.names, skeleton)
	}
}
