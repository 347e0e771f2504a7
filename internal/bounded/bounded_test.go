package bounded

import (
	"slices"
	"testing"
)

func TestAppendKeepsTheNewest(t *testing.T) {
	var list []int
	for element, want := range [][]int{{0}, {0, 1}, {0, 1, 2}, {1, 2, 3}, {2, 3, 4}} {
		list = Append(list, element, 3)
		if !slices.Equal(list, want) {
			t.Errorf("got %v, want %v", list, want)
		}
	}
}
