package flame

import (
	"fmt"
	"slices"
	"time"
)

// Graph is what client/charts/flame.js draws.
type Graph struct {
	// Systems lists the labels in the order of their colours.
	Systems   []string `json:"systems"`
	Functions []string `json:"functions"`
	Stacks    []Stack  `json:"stacks"`
	// Differential is set if the stacks have a BaseMs to be compared with.
	Differential bool `json:"differential"`
}

// Stack is the time spent in one chain of calls. System and Frames are places in the graph's lists.
type Stack struct {
	System int     `json:"system"`
	Frames []int   `json:"frames"`
	Ms     float64 `json:"ms"`
	BaseMs float64 `json:"baseMs"`
}

// Graph returns the flame graph of a profile. The systems that are given come first.
func (p Profile) Graph(systems ...string) *Graph {
	b := newBuilder(systems)
	for _, s := range p {
		b.stackOf(s).Ms += milliseconds(s.Time)
	}
	return &b.Graph
}

// Against returns the differential flame graph of two profiles of the same work.
func (p Profile) Against(base Profile) *Graph {
	b := newBuilder(nil)
	b.Differential = true
	for _, s := range p {
		b.stackOf(s).Ms += milliseconds(s.Time)
	}
	for _, s := range base {
		b.stackOf(s).BaseMs += milliseconds(s.Time)
	}
	return &b.Graph
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// builder merges the samples that differ only in their lines.
type builder struct {
	Graph
	functions, stacks map[string]int
}

func newBuilder(systems []string) *builder {
	return &builder{
		Graph:     Graph{Systems: append([]string{}, systems...), Functions: []string{}, Stacks: []Stack{}},
		functions: map[string]int{},
		stacks:    map[string]int{},
	}
}

func (b *builder) stackOf(s Sample) *Stack {
	if !slices.Contains(b.Systems, s.System) {
		b.Systems = append(b.Systems, s.System)
	}
	stack := Stack{System: slices.Index(b.Systems, s.System)}
	for _, frame := range s.Frames {
		stack.Frames = append(stack.Frames, placeIn(b.functions, frame.Function, &b.Functions, frame.Function))
	}
	return &b.Stacks[placeIn(b.stacks, fmt.Sprint(stack.System, stack.Frames), &b.Stacks, stack)]
}

// placeIn returns the place in a list of what has some key, after appending it if the key is new.
func placeIn[T any](places map[string]int, key string, list *[]T, element T) int {
	place, found := places[key]
	if !found {
		place = len(*list)
		places[key] = place
		*list = append(*list, element)
	}
	return place
}
