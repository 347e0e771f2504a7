package systems

import "tronio/ecs"

// spawnTries bounds the search in a packed arena.
const spawnTries = 400

// usualRespawnDelay is the least delay at which each spawn has all its tries. Below it they are fewer in
// proportion, so that no option makes the searches cost more in a second.
const usualRespawnDelay = 30

// Respawn starts a new life in a safe place for a dead rider whose respawn delay has passed, and
// does nothing for any other. Call it at the stage AfterInput.
func Respawn(w *ecs.World, r *ecs.Rider) {
	if !r.Alive && w.Tick >= r.RespawnAt {
		spawn(w, r.Slot)
	}
}

// spawn starts a life at the first random place that is fully safe, or else at
// the best one tried.
func spawn(w *ecs.World, slot ecs.Slot) {
	w.ClearTrail(slot) // The old trail must not rule out places.

	var best ecs.Spawn
	bestSafety := -1.0
	tries := spawnTries * min(w.Settings.RespawnDelay, usualRespawnDelay) / usualRespawnDelay
	for try := uint32(0); try < tries && bestSafety < 1; try++ {
		place := ecs.Spawn{Tick: w.Tick, Slot: slot, At: w.RandomPoint(float64(w.Settings.SpawnMargin))}
		place.Heading = ecs.Heading(w.Random() * (1 << 16))
		if safety := spawnSafety(w, place, bestSafety); safety > bestSafety {
			best = place
			bestSafety = safety
		}
	}
	w.Spawn(slot, best.At, best.Heading)
	w.Delta.Spawns = append(w.Delta.Spawns, best)
}

// spawnSafety rates a place from 0 to 1 by its worst fault: a short runway, a head
// nearby, or a runway that meets another rider's. That last check also protects
// the other rider from a wall that appears in its way. Any rating up to toBeat
// means only "no better".
func spawnSafety(w *ecs.World, place ecs.Spawn, toBeat float64) float64 {
	s := &w.Settings
	// One step more than asked covers the drift of rounded steps from the exact heading.
	length := float64(s.SpawnRunway + s.PlayerSpeed)
	safety := w.Clearance(ecs.Nobody, place.At, place.Heading, length) / length
	if safety <= toBeat {
		return safety
	}
	runway := ecs.Segment{A: place.At, B: place.At.Ahead(place.Heading, length)}
	if beyondClosing(w, runway.A) > 0 || beyondClosing(w, runway.B) > 0 {
		safety = min(safety, 0.5) // A trail there would keep the arena from shrinking.
	}
	lane := s.PlayerSize + s.PlayerSize
	for other := range w.HeadsNear(runway, max(s.SpawnRunway+lane, s.SpawnSpacing)) {
		theirs := ecs.Segment{A: other.Head(), B: other.Head().Ahead(other.Heading, float64(s.SpawnRunway))}
		safety = min(safety, place.At.Distance(other.Head())/float64(s.SpawnSpacing))
		if runway.Distance(theirs) < float64(lane) {
			// Riders can steer out of this, so it ranks above a wall close ahead.
			safety = min(safety, 0.5)
		}
	}
	return safety
}
