package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"syscall"
)

func listen(ctx context.Context, flag, defaultHost, address string) (net.Listener, error) {
	return bind(flag, defaultHost, address, func(address string) (net.Listener, error) {
		return new(net.ListenConfig).Listen(ctx, "tcp", address)
	})
}

// hostAndPort returns HOST:PORT for an address as somebody typed it, or pasted it from a
// browser. A bare number is a port on defaultHost.
func hostAndPort(flag, defaultHost, typed string) (string, error) {
	address := strings.TrimSuffix(strings.TrimSpace(typed), "/")
	address = strings.TrimPrefix(address, "http://")
	if _, err := strconv.Atoi(address); err == nil {
		address = net.JoinHostPort(defaultHost, address)
	}
	if _, _, err := net.SplitHostPort(address); err != nil || strings.Contains(address, "/") {
		return "", fmt.Errorf("%s must be HOST:PORT or :PORT, not %q", flag, typed)
	}
	return address, nil
}

// hostOf returns the host that a listener is bound to, or "" for all of them.
func hostOf(bound *net.TCPAddr) string {
	if bound.IP.IsUnspecified() {
		return ""
	}
	return bound.IP.String()
}

// winsockAddressInUse is WSAEADDRINUSE, which on Windows is not syscall.EADDRINUSE.
const winsockAddressInUse = syscall.Errno(10048)

// bind opens the address that a flag gave.
func bind[Socket any](flag, defaultHost, typed string, open func(address string) (Socket, error)) (socket Socket, err error) {
	address, err := hostAndPort(flag, defaultHost, typed)
	if err != nil {
		return socket, err
	}
	socket, err = open(address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, winsockAddressInUse):
		return socket, fmt.Errorf("%s %s: address already in use; stop the other program or choose another port", flag, address)
	case errors.Is(err, syscall.EACCES):
		return socket, fmt.Errorf("%s %s: permission denied; a port below 1024 needs root or CAP_NET_BIND_SERVICE", flag, address)
	case err != nil:
		return socket, fmt.Errorf("%s: %w", flag, err)
	}
	return socket, nil
}
