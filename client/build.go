package client

import (
	_ "embed"
	"strings"
)

//go:embed sim.wasm.sum
var simRecord string

// SimBuild names the sources of the page's simulation. Those who play in one relay room must all have the same.
func SimBuild() string {
	const digits = 16
	return strings.TrimPrefix(simRecord, "sources ")[:digits]
}
