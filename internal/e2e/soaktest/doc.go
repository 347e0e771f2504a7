// Package soaktest has no code, only the long trials that `make soak` puts the real binary
// through. They are benchmarks, so that `go test` passes over them. They need Linux.
package soaktest
