package flame

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"
)

// parsed writes stacks such as "collision: a b c" as a real profile, 10 ms and one line each, and reads that back.
func parsed(t *testing.T, stacks ...string) Profile {
	t.Helper()
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: "samples"}, {Type: "cpu"}}}
	for line, stack := range stacks {
		system, calls, _ := strings.Cut(stack, ":")
		sample := &profile.Sample{Value: []int64{1, 1e7}}
		if system != "" {
			sample.Label = map[string][]string{"system": {system}}
		}
		for name := range strings.FieldsSeq(calls) {
			id := uint64(len(p.Function) + 1)
			function := &profile.Function{ID: id, Name: name, Filename: "flame_test.go"}
			location := &profile.Location{ID: id, Line: []profile.Line{{Function: function, Line: int64(line + 1)}}}
			p.Function = append(p.Function, function)
			p.Location = append(p.Location, location)
			sample.Location = append([]*profile.Location{location}, sample.Location...)
		}
		p.Sample = append(p.Sample, sample)
	}
	var data bytes.Buffer
	p.Write(&data)
	samples, err := Parse(data.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestGraphMergesLinesDropsTheHarnessAndNamesWhatHasNoLabel(t *testing.T) {
	const harness = "runtime.main tronio/systems.(*Simulation).Step wrapper "
	got := parsed(t,
		"collision: "+harness+"tronio/systems.collision.Update tronio/ecs.Touch",
		"collision: "+harness+"tronio/systems.collision.Update tronio/ecs.Touch",
		": runtime.gcBgMarkWorker",
		": runtime.main slices.Sort[go.shape.[]tronio/ecs.Slot]",
	).Graph("input", "collision")
	want := &Graph{
		Systems:   []string{"input", "collision", Runtime, Unlabelled},
		Functions: []string{"systems.collision.Update", "ecs.Touch", "runtime.gcBgMarkWorker", "runtime.main", "slices.Sort[…]"},
		Stacks:    []Stack{{1, []int{0, 1}, 20, 0}, {2, []int{2}, 10, 0}, {3, []int{3, 4}, 10, 0}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestHottestCountOnlyTheirOwnTime(t *testing.T) {
	p := parsed(t, "input: a b", "collision: c b", "collision: c b", "collision: c")
	functions := p.HottestFunctions(1)
	if want := (Spot{Frame{Function: "b"}, "collision", 30 * time.Millisecond, 0.75}); len(functions) != 1 || functions[0] != want {
		t.Errorf("%+v", functions)
	}
	if lines := p.HottestLines(9); len(lines) != 4 || lines[0].Source() != "package flame" {
		t.Errorf("%+v", lines)
	}
}

func TestDifferenceKeepsWhatOnlyOneSideHas(t *testing.T) {
	base := parsed(t, "score: a gone", "score: a gone", "score: a")
	now := parsed(t, "score: a", "score: a fresh")
	want := []Stack{{0, []int{0}, 10, 10}, {0, []int{0, 1}, 10, 0}, {0, []int{0, 2}, 0, 20}}
	if got := now.Against(base); !reflect.DeepEqual(got.Stacks, want) || !got.Differential {
		t.Errorf("%+v", got)
	}
	changes := []Change{{"gone", 20 * time.Millisecond, 0}, {"fresh", 0, 10 * time.Millisecond}}
	if got := now.ChangesFrom(base, 2); !reflect.DeepEqual(got, changes) {
		t.Errorf("%+v", got)
	}
}
