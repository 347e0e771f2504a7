package main

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"tronio/profiling"
)

func profiledHash(t *testing.T, flags ...string) string {
	t.Helper()
	var out bytes.Buffer
	args := append([]string{"profile", "--scenario=party", "--riders=2", "--ticks=1", "--json"}, flags...)
	if err := run(t.Context(), args, streams{&out, io.Discard}); err != nil {
		t.Fatalf("%q: %v", flags, err)
	}
	var report profiling.ProfileReport
	json.Unmarshal(out.Bytes(), &report)
	return report.Hash
}

func TestSetIsReadAsPeopleWriteIt(t *testing.T) {
	want := profiledHash(t, "--set", "gaps=1", "--set", "jumpTicks=30")
	if want == profiledHash(t) {
		t.Fatal("the options changed nothing")
	}
	for _, flags := range [][]string{
		{"--set=gaps=on,jumpTicks=30"},
		{"--set", "Gaps=TRUE, jump-ticks = 30,"},
		{"--set", `gaps="yes"`, "--set", "JUMP_TICKS=030.0"},
		{"--set", "jumpticks=5", "--set", "gaps=on", "--set", "jumpTicks=30"},
	} {
		if got := profiledHash(t, flags...); got != want {
			t.Errorf("%q gives another game", flags)
		}
	}
}

func TestWrongSetNamesTheCause(t *testing.T) {
	for typed, want := range map[string]string{
		"jumpTick=9":     "the nearest are jumpTicks",
		"gaps":           "NAME=VALUE",
		"dashFactor=1,5": "with a point for a fraction",
		"jumpTicks=2s":   "with no unit",
		"jumpTicks=NaN":  "must be a number",
		"jumpTicks=0":    "from 1 to 3600",
		"gaps=2":         "true or false",
	} {
		for _, command := range []string{"serve", "profile"} {
			if got := refusal(t, command+" --set "+typed); !strings.HasPrefix(got, "--set ") || !strings.Contains(got, want) {
				t.Errorf("%s %s: %s", command, typed, got)
			}
		}
	}
}
