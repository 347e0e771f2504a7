//go:build !unix

package outbox

import "net"

// directWriter takes nothing on this platform, so every send goes by the queue.
type directWriter struct{}

func newDirectWriter(net.Conn) *directWriter { return nil }

func (*directWriter) TryWrite([]byte) int { return 0 }
