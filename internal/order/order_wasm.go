package order

import "sort"

// Sort needs a comparison under which only identical elements are equal, or builds would differ.
func Sort[T any](list []T, compare func(a, b T) int) { sort.Sort(byIndex(list, compare)) }

// Stable keeps equal elements in their order.
func Stable[T any](list []T, compare func(a, b T) int) { sort.Stable(byIndex(list, compare)) }

// indexed is a slice of any type, as a sort.Interface.
type indexed struct {
	length int
	less   func(i, j int) bool
	swap   func(i, j int)
}

func (x *indexed) Len() int           { return x.length }
func (x *indexed) Less(i, j int) bool { return x.less(i, j) }
func (x *indexed) Swap(i, j int)      { x.swap(i, j) }

func byIndex[T any](list []T, compare func(a, b T) int) *indexed {
	return &indexed{
		length: len(list),
		less:   func(i, j int) bool { return compare(list[i], list[j]) < 0 },
		swap:   func(i, j int) { list[i], list[j] = list[j], list[i] },
	}
}
