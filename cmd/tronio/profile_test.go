package main

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
)

// result runs a command, and checks that it printed one JSON object with some keys.
func result(t *testing.T, line, keys string) error {
	t.Helper()
	var out strings.Builder
	failure := run(t.Context(), strings.Fields(line), streams{&out, io.Discard})
	var object map[string]any
	if err := json.Unmarshal([]byte(out.String()), &object); err != nil {
		t.Fatalf("%s: %v, %v in %s", line, failure, err, &out)
	}
	for key := range strings.FieldsSeq(keys) {
		if object[key] == nil {
			t.Errorf("%s: no %s in %s", line, key, &out)
		}
	}
	return failure
}

func TestProfilePrintsItsJSONAlone(t *testing.T) {
	line := "profile --scenario brawl --riders 5 --ticks 10 --json --out " + t.TempDir()
	if err := result(t, line, "nsPerRiderTick allocsPerTick tickP99Ms deaths hash systems"); err != nil {
		t.Error(err)
	}
}

func TestWrongMeasuringFlagIsNamed(t *testing.T) {
	for _, line := range []string{
		"profile --scenario chess", "profile --riders 0", "profile --riders 60001", "profile --riders 9 --scenario knockout", "profile --ticks 0", "profile --ticks 2000000",
		"profile --riders 5 --journal f", "profile --seed 1 --journal f", "profile --scenario brawl --journal f", "loadtest --url 127.0.0.1:1 127.0.0.1:2",
		"profile --out main.go", "loadtest --url ftp://127.0.0.1", "loadtest --clients 0", "loadtest --duration 0s",
		"loadtest --duration 2h", "loadtest --duration 15", "loadtest --warm-up 2h", "loadtest --wire smoke",
	} {
		if got := refusal(t, line); !strings.Contains(got, strings.Fields(line)[1]) {
			t.Errorf("%s: %s", line, got)
		}
	}
}

func TestProfileHasAsManyRidersAsItsModeHasRoomFor(t *testing.T) {
	var out strings.Builder
	err := run(t.Context(), strings.Fields("profile --scenario knockout --ticks 10 --json"), streams{&out, io.Discard})
	if err != nil || !strings.Contains(out.String(), `"riders":8,`) {
		t.Errorf("%v: %s", err, &out)
	}
}
