//go:build unix

package ecs

import (
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"runtime"
	"syscall"
	"testing"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
)

// Each benchmark times its sides in turn, in processor time, so that its ratios hold on a busy machine.

// nanoseconds returns the processor time that a function takes.
func nanoseconds(f func()) float64 {
	now := func() int64 {
		var usage syscall.Rusage
		syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	start := now()
	f()
	return float64(now() - start)
}

// crowd returns a world with some living riders, spread over it.
func crowd(b *testing.B, size float32, riders int) *World {
	settings := Classic()
	settings.ArenaSize = size
	w, err := NewWorld(settings, 1)
	if err != nil {
		b.Fatal(err)
	}
	for slot := range Slot(riders) {
		w.AddRider(slot)
		w.Spawn(slot, w.RandomPoint(200), 0)
	}
	return w
}

// The ratio is 5 if removing is linear, and 25 if it is quadratic.
func BenchmarkRemoveAFifthOfTheRiders(b *testing.B) {
	// Going through this empties the processor's caches, which could hold only the smaller world.
	elsewhere := make([]byte, 128<<20)
	removeAFifth := func(size float32, riders int) float64 {
		w := crowd(b, size, riders)
		for r := range w.Riders() {
			zigzag(w, r, 30)
			marked.Set(w, r, struct{}{})
		}
		runtime.GC()
		for i := 0; i < len(elsewhere); i += 64 {
			elsewhere[i]++
		}
		return nanoseconds(func() {
			for slot := Slot(0); int(slot) < riders; slot += 5 {
				w.RemoveRider(slot)
			}
		})
	}
	var few, many float64
	for b.Loop() {
		few += removeAFifth(11_200, 1000)
		many += removeAFifth(25_000, 5000)
	}
	b.ReportMetric(many/float64(b.N)/1e6, "ms/1000-of-5000")
	b.ReportMetric(many/few, "times-200-of-1000")
}

// 78,000 items are the fruit of a large snake arena. The baseline sorts the same numbers and
// hashes them through binary.Write.
func BenchmarkHashAndSaveManyItems(b *testing.B) {
	w := crowd(b, 42_000, 0)
	for range 78_000 {
		w.AddItem(Item{Kind: "fruit", At: w.RandomPoint(40), Lies: true})
	}
	type record struct {
		ID           uint32
		At           Point
		Since, Until int64
		Flight
	}
	byReflection := func() {
		records := make([]record, 0, w.ItemCount())
		for _, item := range w.Items() {
			records = append(records, record{item.ID, item.At, item.Since, item.Until, item.Flight})
		}
		binary.Write(fnv.New64a(), binary.LittleEndian, records)
	}
	var hash, save, baseline float64
	for b.Loop() {
		hash += nanoseconds(func() { w.Hash() })
		save += nanoseconds(func() { w.Save() })
		baseline += nanoseconds(byReflection)
	}
	b.ReportMetric(hash/float64(b.N)/1e6, "ms/hash")
	b.ReportMetric(save/float64(b.N)/1e6, "ms/save")
	b.ReportMetric(hash/baseline, "hash/reflection")
	b.ReportMetric(save/baseline, "save/reflection")
}

// onRiders is the other way to keep a status: as a component of the rider's own entity. arche
// then moves the rider to another table, and the world's pointers to it must be found again.
type onRiders struct {
	*World
	status generic.Map[counter]
}

func (w onRiders) toggle(slot Slot) {
	entity, vacated := w.slots[slot].rider, w.riders[slot].Life
	if w.status.Has(entity) {
		w.entities.Remove(entity, w.status.ID())
	} else {
		w.entities.Add(entity, w.status.ID())
	}
	w.riders[slot] = w.lookUp(entity)
	// arche has filled the gap with the table's last rider.
	if filler := vacated.Slot; filler != slot {
		w.riders[filler] = w.lookUp(w.slots[filler].rider)
	}
}

// A quarter of 1,000 riders have a status. Each ratio is a status on an entity of its own, over
// a component on the rider.
func BenchmarkStatus(b *testing.B) {
	const riders = 1000
	status := NewComponent[counter]("status")
	own := crowd(b, 11_200, riders)
	toggleOwn := func(slot Slot) {
		if r := own.Rider(slot); status.Of(own, r) == nil {
			status.Set(own, r, counter{})
		} else {
			status.Remove(own, r)
		}
	}
	on := onRiders{World: crowd(b, 11_200, riders)}
	on.status = generic.NewMap[counter](&on.entities)
	// The second table gets its full size first, which spares this side the cost of its growth.
	for _, entity := range on.slots {
		on.entities.Add(entity.rider, on.status.ID())
	}
	for _, entity := range on.slots {
		on.entities.Remove(entity.rider, on.status.ID())
	}
	for slot := range on.riders {
		on.riders[slot] = on.lookUp(on.slots[slot].rider)
	}
	order := rand.New(rand.NewPCG(1, 1)).Perm(riders)
	toggleSome := func(toggle func(Slot), slots []int) {
		for _, slot := range slots {
			toggle(Slot(slot))
		}
	}
	toggleSome(toggleOwn, order[:riders/4])
	toggleSome(on.toggle, order[:riders/4])

	sides := [2]struct {
		w      *World
		toggle func(Slot)
		of     func(*Rider) *counter
	}{
		{own, toggleOwn, func(r *Rider) *counter { return status.Of(own, r) }},
		{on.World, on.toggle, func(r *Rider) *counter { return on.status.GetUnchecked(on.slots[r.Slot].rider) }},
	}
	var change, find [2]float64
	const repeats = 100
	for b.Loop() {
		for i, side := range sides {
			change[i] += nanoseconds(func() {
				for range repeats {
					toggleSome(side.toggle, order[riders/8:3*riders/8])
				}
			})
			find[i] += nanoseconds(func() {
				for range repeats {
					for r := range side.w.Living() {
						if c := side.of(r); c != nil {
							c.N++
						}
					}
				}
			})
		}
	}
	b.ReportMetric(change[0]/float64(b.N*repeats*riders/4), "ns/gain-or-loss")
	b.ReportMetric(change[0]/change[1], "gain-or-loss-ratio")
	b.ReportMetric(find[0]/float64(b.N*repeats*riders), "ns/look-up")
	b.ReportMetric(find[0]/find[1], "look-up-ratio")
}

// This does to the walls of 1,000 riders what ticks do: each lays one, reads a few of another's,
// and now and then clears its trail. Each ratio is a way that needs no unsafe, over wallStore's.
func BenchmarkWallAccess(b *testing.B) {
	const riders, blocksEach = 1000, 16
	w := crowd(b, 11_200, 0)
	w.walls.pageWalls = riders * blocksEach * blockWalls
	w.walls.addPage()
	page := w.walls.pages[0]
	var entities []arche.Entity
	var pointers []*Wall
	for query := generic.NewFilter1[Wall]().Query(page); query.Next(); {
		entities = append(entities, query.Entity())
		pointers = append(pointers, query.Get())
	}
	// Blocks are handed out and back in no order.
	numbers := rand.New(rand.NewPCG(1, 1)).Perm(riders * blocksEach)
	byCast := make([]*block, len(numbers))
	byPointer := make([]*[blockWalls]*Wall, len(numbers))
	byEntity := make([]*[blockWalls]arche.Entity, len(numbers))
	for i, n := range numbers {
		byCast[i] = w.walls.spare[n]
		byPointer[i] = (*[blockWalls]*Wall)(pointers[n*blockWalls:])
		byEntity[i] = (*[blockWalls]arche.Entity)(entities[n*blockWalls:])
	}
	walls := generic.NewMap[Wall](page)
	ways := [3]func(block, wall int) *Wall{
		func(block, wall int) *Wall { return &byCast[block][wall] },
		func(block, wall int) *Wall { return byPointer[block][wall] },
		func(block, wall int) *Wall { return walls.GetUnchecked(byEntity[block][wall]) },
	}

	var times [3]float64
	for b.Loop() {
		for i, at := range ways {
			times[i] += nanoseconds(func() { useWalls(riders, blocksEach, at) })
		}
	}
	b.ReportMetric(times[1]/times[0], "pointer-ratio")
	b.ReportMetric(times[2]/times[0], "arche-ratio")
}

func useWalls(riders, blocksEach int, at func(block, wall int) *Wall) {
	longest := blocksEach * blockWalls
	for tick := range longest {
		for slot := range riders {
			n := (tick + 37*slot) % longest
			wall := at(slot*blocksEach+n/blockWalls, n%blockWalls)
			*wall = Wall{Owner: Slot(slot)}
			for read := 0; read < 8 && n%8 == 0; read++ {
				wall.Ridden += at((tick*7919+slot*104729)%(riders*blocksEach), read).Ridden
			}
			for gone := 0; gone < longest && n == 0; gone++ {
				at(slot*blocksEach+gone/blockWalls, gone%blockWalls).Owner = Nobody
			}
		}
	}
}

// This is the heap that a wall of one step takes: its component, arche's records of its entity,
// and its share of the grid's passes and of its trail's list. arche's index doubles as it grows,
// so the figure is taken at several sizes.
func BenchmarkWallBytes(b *testing.B) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	least, most := 1e9, 0.0
	for b.Loop() {
		w := crowd(b, 11_200, 1000)
		empty := heap()
		for step := range 12 {
			for r := range w.Riders() {
				zigzag(w, r, 100)
			}
			each := (heap() - empty) / float64(w.WallCount())
			if step >= 5 {
				least, most = min(least, each), max(most, each)
			}
		}
	}
	b.ReportMetric(least, "least-B/wall")
	b.ReportMetric(most, "most-B/wall")
}
