package order

import "sort"

// Sort sorts a list. Only identical elements may compare as equal, or builds would order them differently.
func Sort[T any](list []T, compare func(a, b T) int) { sort.Sort(byIndex(list, compare)) }

// Stable sorts a list, and keeps equal elements in their order.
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
