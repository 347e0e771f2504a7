//go:build !wasm

package order

import "slices"

// Sort sorts a list. Only identical elements may compare as equal, or builds would order them differently.
func Sort[T any](list []T, compare func(a, b T) int) { slices.SortFunc(list, compare) }

// Stable sorts a list, and keeps equal elements in their order.
func Stable[T any](list []T, compare func(a, b T) int) { slices.SortStableFunc(list, compare) }
