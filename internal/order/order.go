//go:build !wasm

package order

import "slices"

// Sort needs a comparison under which only identical elements are equal, or builds would differ.
func Sort[T any](list []T, compare func(a, b T) int) { slices.SortFunc(list, compare) }

// Stable keeps equal elements in their order.
func Stable[T any](list []T, compare func(a, b T) int) { slices.SortStableFunc(list, compare) }
