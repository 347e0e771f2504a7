//go:build !linux

package meter

import "errors"

var errNotLinux = errors.New("they are read only on Linux")

type counters struct{}

func openCounters() (*counters, error) { return nil, errNotLinux }

func (*counters) read(*Counts) error { return errNotLinux }

func (*counters) close() {}
