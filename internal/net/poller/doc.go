// Package poller reads many TCP sockets in batches, without waking a thread for each message.
//
// A socket's reader is ordinary blocking code, which runs as a coroutine. Whoever calls
// [Poller.Poll] lends its goroutine to each reader that has bytes, until that reader wants more.
// A reader that may wait for anything else first calls [Socket.Detach], and goes on by itself.
//
// Nobody has to call Poll. The poller's own goroutines read a socket as soon as it has bytes, or
// within [MaxDelay] if it is batched. They sleep while nothing arrives.
//
// Only Linux has a poller. Elsewhere [Poller.Adopt] takes no socket.
package poller

import "time"

// MaxDelay is how long the bytes of a batched socket may wait for somebody to call Poll.
const MaxDelay = 5 * time.Millisecond
