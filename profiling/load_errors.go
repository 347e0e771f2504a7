package profiling

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"syscall"

	"tronio/internal/text"
)

// fail counts an error under its cause.
func (l *load) fail(doing string, err error) {
	if network, ok := errors.AsType[*net.OpError](err); ok {
		err = network.Err // This drops the port, which differs for each client.
	}
	cause := text.Clean(fmt.Sprintf("%s: %v", doing, err), 160, 640) // The server's words will be printed on a terminal.
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.causes) >= maxCauses && l.causes[cause] == 0 {
		cause = "other"
	}
	if !l.ending.Load() {
		l.causes[cause]++
		l.exhausted = l.exhausted || errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.EADDRNOTAVAIL)
	}
}

// errorsSoFar returns the count of errors by cause, and in all.
func (l *load) errorsSoFar() (causes map[string]int, total int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, n := range l.causes {
		total += n
	}
	return maps.Clone(l.causes), total
}
