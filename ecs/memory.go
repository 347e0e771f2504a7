package ecs

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/mlange-42/arche/ecs/stats"
)

// MemoryUse is what a world holds for one archetype, or for one of its indexes.
type MemoryUse struct {
	// Name lists an archetype's components, or says what an index is for.
	Name string `json:"name"`
	// Entities counts the spare ones too. It is 0 for an index.
	Entities int `json:"entities"`
	// Bytes includes the room that is kept for growth.
	Bytes int `json:"bytes"`
}

// Memory returns what the world holds, the largest first. It leaves out scratch space and the delta.
func (w *World) Memory() []MemoryUse {
	all := w.entities.Stats()
	indexBytes := all.Memory
	var uses []MemoryUse
	for _, node := range all.Nodes {
		indexBytes -= node.Memory
		if node.Size > 0 && node.Components > 0 {
			uses = append(uses, MemoryUse{w.archetypeName(node), node.Size, node.Memory})
		}
	}

	walls := MemoryUse{Name: "Wall"}
	for _, page := range w.walls.pages {
		pageStats := page.Stats()
		indexBytes += pageStats.Memory
		for _, node := range pageStats.Nodes {
			if node.Components > 0 {
				walls.Entities += node.Size
				walls.Bytes += node.Memory
				indexBytes -= node.Memory
			}
		}
	}
	if walls.Entities > 0 {
		uses = append(uses, walls)
	}

	listBytes := bytesOf(w.riders) + bytesOf(w.slots) + bytesOf(w.walls.spare)
	for i := range w.slots {
		listBytes += bytesOf(w.slots[i].walls.blocks)
	}
	uses = append(uses,
		MemoryUse{Name: "arche's index of entities", Bytes: indexBytes},
		MemoryUse{Name: "Lists of riders and their walls", Bytes: listBytes},
		MemoryUse{Name: "The grid", Bytes: w.grid.bytes() + bytesOf(w.items.lying.plots) + bytesOf(w.items.lying.spots)},
	)
	slices.SortStableFunc(uses, func(a, b MemoryUse) int { return cmp.Compare(b.Bytes, a.Bytes) })
	return uses
}

// archetypeName leaves out the components that only link an entity to another.
func (w *World) archetypeName(node stats.Node) string {
	var names []string
	for _, component := range node.ComponentTypes {
		switch {
		case component == reflect.TypeFor[placed]():
			names = append(names, "Item")
		case component.Kind() == reflect.Array:
			names = append(names, w.items.kinds[component.Len()].name)
		case component != reflect.TypeFor[heldBy]():
			names = append(names, component.Name())
		}
	}
	return strings.Join(names, ", ")
}

func (g *grid) bytes() int {
	passBytes := (len(g.pages) + len(g.unusedPages)) * bytesOf(g.pages[0])
	return bytesOf(g.cells) + bytesOf(g.tiles) + bytesOf(g.headed) + bytesOf(g.ends) + passBytes
}

func bytesOf[T any](list []T) int { return cap(list) * int(reflect.TypeFor[T]().Size()) }
