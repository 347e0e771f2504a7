// Package client holds the browser page: plain ES modules and style sheets,
// served as they are written. docs/page.md describes them.
package client

import "embed"

// Files is the page. Its URLs are all relative, so it may be served under any
// path prefix, next to a WebSocket route named "socket".
//
//go:embed index.html html favicon.svg styles src sim.wasm.gz
var Files embed.FS

// Dev is the grid of game frames that `tronio serve --dev` adds beside Files.
//
//go:embed dev.html dev
var Dev embed.FS

//go:generate go run tronio/internal/wasmgen
