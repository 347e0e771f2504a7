package main

import "tronio/internal/measure/scenario"

// hashes gives scenario.Hashes, to show that a browser computes what the server does.
//
//go:wasmexport hashes
func hashes() uint32 { return answer(scenario.Hashes()) }
