// Package enginetest plays the page in Firefox and in WebKit, as a player gets it: with its real
// files, its Content-Security-Policy and its default settings. In a relay room Firefox plays with
// Chromium and with the client in Go. The package holds only tests.
//
// The browsers are found on PATH. A test whose browser is missing is skipped, unless $CI is set,
// when it fails.
package enginetest
