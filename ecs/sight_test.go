package ecs

import "testing"

func TestNearestLyingIsTheNearestWantedOfAllItems(t *testing.T) {
	w, err := NewWorld(Snake(), 1)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 600 {
		// Places on a coarse lattice make ties, and removals leave gaps in the cells' lists.
		at := w.RandomPoint(0)
		w.AddItem(Item{Kind: []string{"wanted", "other"}[i%2], At: Point{float32(int(at.X) / 50 * 50), float32(int(at.Y) / 50 * 50)}, Lies: i%7 != 0})
		if i%3 == 0 {
			w.RemoveItem(uint32(i/2 + 1))
		}
	}
	items := w.Items()
	for i := range 1600 {
		from := Point{float32(i % 40 * 50), float32(i / 40 * 50)}
		var want Point
		const distance = 200
		nearest := float64(distance)
		for _, item := range items {
			if item.Lies && item.Kind == "wanted" && from.Distance(item.At) < nearest {
				want = item.At
				nearest = from.Distance(item.At)
			}
		}
		got, found := w.NearestLying(from, distance, func(kind string, _ Point) bool { return kind == "wanted" })
		if got != want || found != (nearest < distance) {
			t.Fatalf("from %v: got %v, %t, want %v", from, got, found, want)
		}
	}
}
