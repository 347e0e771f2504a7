// Package browsertest plays the page in real Chromium against a real server on
// loopback. It holds only tests.
//
// The browser is $CHROMIUM, or else is found on PATH. Without one the tests are
// skipped, unless $CI is set, when they fail.
package browsertest
