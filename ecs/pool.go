package ecs

import "math/bits"

const (
	// smallestList is the least capacity of a list, in elements.
	smallestList = 4
	// largestSlab is the most elements in a slab, from which smaller lists are cut.
	largestSlab = 1 << 15
)

// pool recycles growing lists. Trails come and go all the time, and with a pool
// they stop allocating once the arena has seen its usual mix of lengths.
type pool[T any] struct {
	free [32][][]T // The index is the log2 of the lists' capacity.
}

// append is like the built-in for a list that is nil or came from this pool.
func (p *pool[T]) append(list []T, element T) []T {
	if len(list) == cap(list) {
		list = p.grow(list)
	}
	return append(list, element)
}

func (p *pool[T]) grow(list []T) []T {
	size := max(smallestList, 2*cap(list))
	free := &p.free[bits.TrailingZeros(uint(size))]
	if len(*free) == 0 {
		for slab := make([]T, max(size, min(64*size, largestSlab))); len(slab) > 0; slab = slab[size:] {
			*free = append(*free, slab[:0:size])
		}
	}
	larger := (*free)[len(*free)-1]
	*free = (*free)[:len(*free)-1]
	larger = append(larger, list...)
	p.release(list)
	return larger
}

// release takes back a list that is no longer used.
func (p *pool[T]) release(list []T) {
	if cap(list) > 0 {
		class := bits.TrailingZeros(uint(cap(list)))
		p.free[class] = append(p.free[class], list[:0])
	}
}
