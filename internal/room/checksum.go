package room

import (
	"tronio/ecs"
	"tronio/internal/interest"
	"tronio/internal/wire"
)

// Checksums come from the world and not from the messages, so that they also catch a
// fault in describing it.

func (r *Room) checksumWhole() (sum wire.Checksum) {
	for rider := range r.world.Riders() {
		r.addToChecksum(&sum, rider)
	}
	for _, item := range r.world.Items() {
		sum.AddItem(item.ID, item.At)
	}
	return sum
}

func (r *Room) checksumView(view *interest.View) (sum wire.Checksum) {
	for _, seen := range view.Riders[:view.Known] {
		r.addToChecksum(&sum, r.world.Rider(seen.Slot))
	}
	for item := range r.world.ItemsIn(view.Window.Corners()) {
		sum.AddItem(item.ID, item.At)
	}
	return sum
}

func (r *Room) addToChecksum(sum *wire.Checksum, rider *ecs.Rider) {
	sum.AddRider(r.world.OpenWall(rider), rider.Heading, rider.Alive, rider.Points)
	for number, wall := range r.world.Walls(rider.Slot) {
		sum.AddWall(number, wall.Segment)
	}
}
