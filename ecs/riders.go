package ecs

import (
	"fmt"
	"iter"
)

// maxSlots bounds the tables that are indexed by slot.
const maxSlots = 1 << 20

// AddRider puts a rider in a free slot. It spawns on the next tick, or with the
// next round.
func (w *World) AddRider(slot Slot) error {
	if slot < 0 || slot >= maxSlots || w.HasRider(slot) {
		return fmt.Errorf("slot %d is taken, or not from 0 to %d", slot, maxSlots-1)
	}
	for int(slot) >= len(w.riders) {
		w.addSlot()
	}
	*w.riders[slot].Life = Life{Slot: slot, WantsRespawn: true}
	w.riderCount++
	return nil
}

// addSlot makes the entity of the next slot. It stays for as long as the world does, whoever
// rides in it. So arche's table of riders is in slot order, and only moves when it doubles.
func (w *World) addSlot() {
	entity := w.riderComponents.New()
	w.slots = append(w.slots, slotIndex{rider: entity})
	w.grid.ends = append(w.grid.ends, trailEnd{})
	w.riders = append(w.riders, w.lookUp(entity))
	w.riders[len(w.riders)-1].Slot = Nobody

	if w.lookUp(w.slots[0].rider) != w.riders[0] {
		for slot := range w.riders {
			w.riders[slot] = w.lookUp(w.slots[slot].rider)
		}
	}
}

// RemoveRider removes the rider in a slot, if there is one, with its trail and its components.
func (w *World) RemoveRider(slot Slot) {
	if !w.HasRider(slot) {
		return
	}
	r := w.Rider(slot)
	w.ClearTrail(slot)
	w.Strip(r)
	w.disown(slot)
	w.SetTeam(slot, NoTeam)

	*r.Life = Life{Slot: Nobody}
	*r.Steering = Steering{}
	*r.Motion = Motion{}
	*r.Trail = Trail{}
	*r.Score = Score{}
	w.riderCount--
}

// HasRider reports whether a slot holds a rider.
func (w *World) HasRider(slot Slot) bool {
	return uint(slot) < uint(len(w.riders)) && w.riders[slot].Slot != Nobody
}

// RiderCount returns the number of riders, living or dead.
func (w *World) RiderCount() int { return w.riderCount }

// Rider returns the rider in a slot, which must hold one. It goes stale when a rider is added.
func (w *World) Rider(slot Slot) *Rider { return &w.riders[slot] }

// Riders yields every rider in slot order. It is a query whose result is kept from tick to tick:
// finding the components through arche costs more than most systems do with them, and would lock
// the world against the walls that those systems make.
func (w *World) Riders() iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		for i := range w.riders {
			if r := &w.riders[i]; r.Slot != Nobody && !yield(r) {
				return
			}
		}
	}
}

// Living yields the riders that are alive and do not wait, in slot order.
func (w *World) Living() iter.Seq[*Rider] {
	return func(yield func(*Rider) bool) {
		for i := range w.riders {
			if r := &w.riders[i]; r.Alive && !r.Waits && !yield(r) {
				return
			}
		}
	}
}

// Spawn starts a new life for a rider at a point inside the arena. It clears the rider's trail,
// its points, and the components that do not outlast a life. It adds nothing to the delta, so it is
// for setting a scene. A rule calls systems.Respawn.
func (w *World) Spawn(slot Slot, at Point, heading Heading) {
	w.livesBegun++
	at = w.snap(at)
	w.ClearTrail(slot)
	w.stripLife(slot)

	r := w.Rider(slot)
	*r.Life = Life{Slot: slot, Alive: true}
	*r.Steering = Steering{Aim: heading}
	*r.Motion = w.Settings.Motion(heading, w.Settings.PlayerSpeed)
	*r.Trail = Trail{Open: Segment{at, at}}
	r.Points = 0
	w.grid.begin(slot, at)
}

// LivesBegun counts the calls of Spawn since the world was made or restored.
func (w *World) LivesBegun() int { return w.livesBegun }

// Kill ends a rider's life, if it has one. Give the hit an Owner of Nobody if no rider gets the kill.
func (w *World) Kill(r *Rider, hit Hit) {
	if !r.Alive {
		return
	}
	w.FinishWall(r)
	r.Alive = false
	r.RespawnAt = w.Tick + int64(w.Settings.RespawnDelay)
	w.Delta.Deaths = append(w.Delta.Deaths, Death{Tick: w.Tick, Slot: r.Slot, Hit: hit})
}
