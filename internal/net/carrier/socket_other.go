//go:build !linux

package carrier

import (
	"errors"
	"net"
	"net/netip"
)

// batchSocket exists only on Linux. Elsewhere none is made, so its methods are never called.
type batchSocket struct{ readBuffer int }

type headers struct{}

func newBatchSocket(net.PacketConn) *batchSocket { return nil }

func (*batchSocket) wait() error                           { return errors.ErrUnsupported }
func (*batchSocket) readBatch() int                        { return 0 }
func (*batchSocket) datagram(int) ([]byte, netip.AddrPort) { return nil, netip.AddrPort{} }
func (*batchSocket) write([]byte, netip.AddrPort) error    { return errors.ErrUnsupported }
func (*batchSocket) writeBatch(*Batch)                     {}
func (*batchSocket) close() error                          { return errors.ErrUnsupported }
