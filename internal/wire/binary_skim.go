package wire

import "tronio/ecs"

// Skimmer finds the little in a binary stream that a client needs in order to keep
// riding, if it draws nothing. It keeps no tracks, so it costs far less than a Decoder.
type Skimmer struct {
	slot  int // This is the slot of the client's own rider, if found is set.
	found bool
}

// Glimpse is what a frame says of the own rider, and whether it has an update.
type Glimpse struct {
	Update, Spawned, Dead bool
	Heading               ecs.Heading // This is set only with Spawned.
}

// Skim reads a frame for the player with an ID.
func (s *Skimmer) Skim(frame []byte, id string) (g Glimpse, err error) {
	for r := (reader{rest: frame}); r.more(); {
		kind := r.byte()
		body := reader{rest: r.sized()}
		switch kind {
		case sectionMoves, sectionCurves:
			g.Update = true
		case sectionIdentity:
			slot := body.below(maxSlots)
			body.byte() // This says whether it is a bot.
			if who := body.id(); who == id || slot == s.slot {
				s.slot = slot
				s.found = who == id
			}
		case sectionDeath:
			g.Dead = g.Dead || s.owns(&body)
		case sectionSpawn, sectionState:
			if s.owns(&body) {
				_, _ = body.int(), body.point() // These are its tick and its place.
				g.Heading = ecs.Heading(body.uint16())
				_, _ = body.uint(), body.uint() // These are its best score and its kills.
				g.Spawned = true
				g.Dead = kind == sectionState && body.byte()&stateAlive == 0
			}
		}
		if r.failed || body.failed {
			return Glimpse{}, ErrBadFrame
		}
	}
	return g, nil
}

func (s *Skimmer) owns(section *reader) bool { return section.below(maxSlots) == s.slot && s.found }
