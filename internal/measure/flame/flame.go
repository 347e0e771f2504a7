// Package flame turns CPU profiles into what the reports and the console show of them: the data of a
// flame graph, and the hottest functions and lines.
package flame

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/google/pprof/profile"
)

// These stand in for the label "system" of a sample that has none.
const (
	// Runtime is for the Go runtime's own work, such as collecting garbage and scheduling.
	Runtime = "Go runtime"
	// Unlabelled is for all else.
	Unlabelled = "no label"
)

// Profile is the samples of a CPU profile.
type Profile []Sample

// Sample is the time spent in one stack of calls.
type Sample struct {
	System string
	Frames []Frame // The outermost is first.
	Time   time.Duration
}

// Frame is a place in a function.
type Frame struct {
	Function, File string
	Line           int
}

// Load reads a file that runtime/pprof has written.
func Load(path string) (Profile, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Record profiles this process for some time, or until ctx ends. It fails while another CPU profile runs.
func Record(ctx context.Context, length time.Duration) (Profile, error) {
	var data bytes.Buffer
	if err := pprof.StartCPUProfile(&data); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	<-ctx.Done()
	pprof.StopCPUProfile()
	return Parse(data.Bytes())
}

// Parse reads the bytes of a CPU profile.
func Parse(data []byte) (Profile, error) {
	parsed, err := profile.ParseData(data)
	if err != nil {
		return nil, err
	}
	column, err := parsed.SampleIndexByName("cpu")
	if err != nil {
		return nil, fmt.Errorf("this is no CPU profile: %w", err)
	}
	var samples Profile
	for _, s := range parsed.Sample {
		frames := framesOf(s)
		if len(frames) > 0 {
			samples = append(samples, Sample{systemOf(s, frames), belowHarness(frames), time.Duration(s.Value[column])})
		}
	}
	return samples, nil
}

func framesOf(s *profile.Sample) (frames []Frame) {
	for _, location := range s.Location {
		for _, line := range location.Line {
			frames = append(frames, Frame{shortName(line.Function.Name), line.Function.Filename, int(line.Line)})
		}
	}
	slices.Reverse(frames)
	return frames
}

// shortName drops the folders of a function's package, and its type arguments.
func shortName(function string) string {
	if open, end := strings.IndexByte(function, '['), strings.LastIndexByte(function, ']'); 0 <= open && open < end {
		function = function[:open] + "[…]" + function[end+1:]
	}
	if strings.HasPrefix(function, "runtime") || strings.HasPrefix(function, "internal/runtime/") {
		return function
	}
	return function[strings.LastIndexByte(function, '/')+1:]
}

func systemOf(s *profile.Sample, frames []Frame) string {
	if labels := s.Label["system"]; len(labels) > 0 {
		return labels[0]
	}
	root := frames[0].Function
	if root != "runtime.main" && (strings.HasPrefix(root, "runtime.") || strings.HasPrefix(root, "runtime/")) {
		return Runtime
	}
	return Unlabelled
}

// belowHarness drops the calls that lead to a system. They are the same for every system, and differ
// between builds, so they would only get in the way of a comparison.
func belowHarness(frames []Frame) []Frame {
	step := slices.IndexFunc(frames, func(f Frame) bool { return f.Function == "systems.(*Simulation).Step" })
	const stepAndWrapper = 2
	if step < 0 || step+stepAndWrapper >= len(frames) {
		return frames
	}
	return frames[step+stepAndWrapper:]
}

// Without returns the profile without the samples of one system.
func (p Profile) Without(system string) Profile {
	return slices.DeleteFunc(slices.Clone(p), func(s Sample) bool { return s.System == system })
}

// Total returns the time of all samples.
func (p Profile) Total() (total time.Duration) {
	for _, s := range p {
		total += s.Time
	}
	return total
}
