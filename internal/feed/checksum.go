package feed

import (
	"tronio/ecs"
	"tronio/internal/feed/interest"
	"tronio/internal/wire"
)

// Checksums come from the world and not from the messages, so that they also catch a
// fault in describing it.

func (f *Feed) checksumWhole() (sum wire.Checksum) {
	for rider := range f.world.Riders() {
		f.addToChecksum(&sum, rider)
	}
	for _, item := range f.world.Items() {
		sum.AddItem(item.ID, item.At)
	}
	return sum
}

func (f *Feed) checksumView(view *interest.View) (sum wire.Checksum) {
	for _, seen := range view.Riders[:view.Known] {
		f.addToChecksum(&sum, f.world.Rider(seen.Slot))
	}
	for item := range f.world.ItemsIn(view.Window.Corners()) {
		sum.AddItem(item.ID, item.At)
	}
	return sum
}

func (f *Feed) addToChecksum(sum *wire.Checksum, rider *ecs.Rider) {
	sum.AddRider(f.world.OpenWall(rider), rider.Heading, rider.Alive, rider.Points)
	for number, wall := range f.world.Walls(rider.Slot) {
		sum.AddWall(number, wall.Segment)
	}
}
