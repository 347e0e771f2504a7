// Package clustertest has no code, only tests of real server processes on a real NATS server.
package clustertest
