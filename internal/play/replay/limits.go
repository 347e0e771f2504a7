package replay

import (
	"errors"

	"tronio/internal/wire"
)

// A file comes from anybody, and a few bytes of it can stand for a great deal. These
// bound the time and memory that one takes to open. A recording goes on in a new file at
// half of the first three, and no game comes near the rest.
const (
	// MaxBytes is the most that a file may unpack to.
	MaxBytes = 16 << 20
	// maxWork is the most work that playing a file may take. The unit is one update of one rider.
	maxWork = 4_000_000
	// maxListed is the most players, rounds and markers in an Info.
	maxListed = 200_000

	// maxHeld is the most walls between two snapshots. An arena with no floor left has a
	// third of it. An item, a rider and a power count for as many walls as take the same memory.
	maxHeld, itemWalls, riderWalls, powerWalls = 1_000_000, 4, 16, 2
	// maxText, maxCatalog and maxFrame are the most bytes in a record of each kind. The largest
	// sound catalog fits, even if JSON escapes all of its text.
	maxText, maxCatalog, maxFrame = 128 << 10, 2 << 20, 4 << 20
	// maxParts is the most records in a snapshot.
	maxParts = 64
	// maxOrbits is the most camera angles between two updates. A recorder writes up to three.
	maxOrbits = 8

	// In the time that a rider's update takes, so many walls or items can be passed over,
	// and so many of a stream's slots, and so many of a rider's powers.
	wallsPerRider, slotsPerRider, powersPerRider = 32, 128, 16
)

var errTooMuch = errors.New("the replay has more riders, walls or updates than any recording does")

// count adds what a message costs to the scene's work, and to what it holds.
func (s *scene) count(message wire.Message) {
	switch m := message.(type) {
	case *wire.Settings:
		s.held = 0
		s.mostItems = 0
	case *wire.Spawn:
		s.held += riderWalls + len(m.Player.Walls)/4 + len(m.Player.Missing) + powerWalls*len(m.Player.Powers)
	case *wire.Items:
		s.held += itemWalls * len(m.Items)
		s.mostItems = max(s.mostItems, len(s.Items))
	case *Orbit:
		s.orbits++
	case *wire.Update:
		s.orbits = 0
		s.countUpdate(m)
	}
}

func (s *scene) countUpdate(m *wire.Update) {
	s.held += itemWalls * len(m.Items)
	s.mostItems = max(s.mostItems, len(s.Items)+len(m.ItemsGone), len(m.Items))
	s.work += 1 + len(m.Players)
	if m.View != nil || m.Checksum != 0 {
		s.work += s.mostItems / wallsPerRider
	}
	for _, p := range m.Players {
		s.held += len(p.NewSegments) / 4
		s.work += len(p.Powers) / powersPerRider
		if passes := min(len(p.Removed), 1) + int(min(m.Checksum, 1)); passes > 0 && s.Rider(p.ID) != nil {
			s.work += passes * len(s.Rider(p.ID).Walls) / wallsPerRider
		}
	}
}

func (info *Info) listed() int { return len(info.Players) + len(info.Rounds) + len(info.Markers) }

// isLong reports whether a recording with that many bytes of records, and that much work, should
// go on in a new file.
func isLong(size, work int, info *Info) bool {
	return size > MaxBytes/2 || work > maxWork/2 || info.listed() > maxListed/2
}
