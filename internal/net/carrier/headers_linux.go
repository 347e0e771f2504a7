package carrier

import (
	"encoding/binary"
	"net"
	"net/netip"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// headers are the arguments of recvmmsg or sendmmsg. The ones in golang.org/x/net work only on
// a socket in Go's poller.
type headers struct {
	messages  [batchSize]message
	buffers   [batchSize]unix.Iovec
	addresses [batchSize]rawAddress
}

// message is the kernel's struct mmsghdr.
type message struct {
	unix.Msghdr
	length uint32
}

// set points a message at some bytes, of which there is at least one, and at its address.
func (h *headers) set(i int, bytes []byte) {
	h.buffers[i].Base = &bytes[0]
	h.buffers[i].SetLen(len(bytes))
	m := &h.messages[i]
	m.Name = &h.addresses[i][0]
	m.Namelen = unix.SizeofSockaddrInet6
	m.Iov = &h.buffers[i]
	m.SetIovlen(1)
}

// call makes a system call on some messages, and returns how many it moved. The call never
// blocks, so the scheduler need not be told, which would wake its monitor thread.
func (h *headers) call(trap uintptr, fd, first, end int) (int, unix.Errno) {
	messages := unsafe.Pointer(&h.messages[first]) //nolint:gosec // The kernel takes their address.
	count, _, errno := unix.RawSyscall6(trap, uintptr(fd), uintptr(messages), uintptr(end-first), unix.MSG_DONTWAIT, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(count), 0
}

// rawAddress is the kernel's struct sockaddr_in6, or its shorter sockaddr_in.
type rawAddress [unix.SizeofSockaddrInet6]byte

// These are the places of the fields that follow the family.
const portAt, ipv4At, ipv6At, zoneAt = 2, 4, 8, 24

func (a *rawAddress) get() netip.AddrPort {
	port := binary.BigEndian.Uint16(a[portAt:])
	if binary.NativeEndian.Uint16(a[:]) == unix.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte(a[ipv4At:])), port)
	}
	ip := netip.AddrFrom16([16]byte(a[ipv6At:]))
	if zone := binary.NativeEndian.Uint32(a[zoneAt:]); zone != 0 {
		ip = ip.WithZone(strconv.FormatUint(uint64(zone), 10))
	}
	return netip.AddrPortFrom(ip, port)
}

// set writes an address for a socket of some family. The kernel refuses one that does not suit it.
func (a *rawAddress) set(to netip.AddrPort, family int) {
	*a = rawAddress{}
	binary.BigEndian.PutUint16(a[portAt:], to.Port())
	if ip := to.Addr().Unmap(); family == unix.AF_INET && ip.Is4() {
		binary.NativeEndian.PutUint16(a[:], unix.AF_INET)
		*(*[4]byte)(a[ipv4At:]) = ip.As4()
		return
	}
	binary.NativeEndian.PutUint16(a[:], unix.AF_INET6)
	*(*[16]byte)(a[ipv6At:]) = to.Addr().As16()
	if zone := to.Addr().Zone(); zone != "" {
		binary.NativeEndian.PutUint32(a[zoneAt:], zoneIndex(zone))
	}
}

// zoneIndex returns the index of a network interface that is given by number or name, or 0.
func zoneIndex(zone string) uint32 {
	if index, err := strconv.ParseUint(zone, 10, 32); err == nil {
		return uint32(index)
	}
	if named, err := net.InterfaceByName(zone); err == nil {
		return uint32(named.Index)
	}
	return 0
}
