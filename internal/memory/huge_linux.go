package memory

import (
	"syscall"
	"unsafe"
)

const hugePage = 2 << 20

// UseHugePages asks for transparent huge pages under a list that is read at random. It is best
// called before the list is first written, and does nothing for one that is smaller than such a page.
func UseHugePages[T any](list []T) {
	var element T
	bytes := uintptr(len(list)) * unsafe.Sizeof(element)
	if bytes < hugePage {
		return
	}
	// The pages at both ends are shared with other objects, to which the advice does no harm.
	start := uintptr(unsafe.Pointer(unsafe.SliceData(list)))
	from := start &^ (hugePage - 1)
	to := (start + bytes + hugePage - 1) &^ (hugePage - 1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, from, to-from, syscall.MADV_HUGEPAGE) // A refusal only costs speed.
}
