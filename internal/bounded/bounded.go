// Package bounded keeps a list from growing without end.
package bounded

// Append appends an element, and drops the oldest so that at most some number are left.
func Append[T any](list []T, element T, most int) []T {
	dropped := max(0, len(list)+1-most)
	return append(list[dropped:], element)
}
