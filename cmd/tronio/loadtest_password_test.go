package main

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"tronio/profiling"
)

func TestLoadTestTakesThePasswordAndSaysWhenItIsWrong(t *testing.T) {
	address := serve(t, "--addr", "127.0.0.1:0", "--password", "sesame")
	load := func(more ...string) (seated int, err error) {
		args := []string{"loadtest", address, "--json", "--clients", "2", "--warm-up", "0s", "--duration", "1ms"}
		var out strings.Builder
		err = run(t.Context(), append(args, more...), streams{&out, io.Discard})
		var report profiling.LoadReport
		json.Unmarshal([]byte(out.String()), &report)
		return report.Clients, err
	}
	if seated, err := load("--password", "barley"); seated != 0 || err == nil || !strings.Contains(err.Error(), "TRONIO_PASSWORD") {
		t.Errorf("with a wrong password, %d got in: %v", seated, err)
	}

	t.Setenv("TRONIO_PASSWORD", "sesame")
	if seated, err := load(); seated != 2 {
		t.Errorf("with the right one, %d got in: %v", seated, err)
	}
}
