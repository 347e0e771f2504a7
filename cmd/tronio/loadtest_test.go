package main

import "testing"

func TestLoadtestFailsOnlyOnErrors(t *testing.T) {
	line := "loadtest --warm-up 0s --duration 1s --wire json --json --url " + serve(t, "--addr=127.0.0.1:0", "--max-connections=6")
	const keys = "clients updates updatesPerClientSecond bytesPerClientSecond gapP99Ms gapP999Ms errors"
	if err := result(t, line+" --clients 3", keys); err != nil {
		t.Error(err)
	}
	if err := result(t, line+" --clients 1 --wire udp", keys+" datagramShare"); err != nil {
		t.Error(err)
	}
	if result(t, line+" --clients 7", keys) == nil {
		t.Error("a refused client was no failure")
	}
}
