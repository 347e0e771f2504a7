// Package transport serves Tron.io over HTTP: the page, the WebSocket, the rooms API
// and the health checks. It owns every socket, clock and goroutine; the rooms that it runs
// have none.
//
// Fill in a [Config], pass it to [NewServer], and mount the [Server] like any other handler.
// [Hooks] tell your program of players and results, and let it refuse logins. A [Monitor],
// such as the one in package profiling, is told what each tick cost.
package transport
