//go:build amd64 || arm64

package memory

import "unsafe"

// Prefetch starts to bring the first cache line of a value in, and does not wait for it.
func Prefetch[T any](value *T) { prefetch(unsafe.Pointer(value)) }

//go:noescape
func prefetch(address unsafe.Pointer)
