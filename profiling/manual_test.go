package profiling

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// findAll returns, for each match of a pattern in a text, the match's groups joined by spaces.
// The result is sorted.
func findAll(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, strings.Join(match[1:], " "))
	}
	slices.Sort(found)
	return found
}

// compareWithManual reports what only the manual has, and what only the server has.
func compareWithManual(t *testing.T, documented, served []string) {
	t.Helper()
	if len(served) == 0 {
		t.Fatal("the server has none")
	}
	for _, name := range served {
		if !slices.Contains(documented, name) {
			t.Errorf("docs/monitoring.md lacks %q", name)
		}
	}
	for _, name := range documented {
		if !slices.Contains(served, name) {
			t.Errorf("docs/monitoring.md has %q, which the server lacks", name)
		}
	}
}

func TestManualListsWhatTheServerExports(t *testing.T) {
	data, err := os.ReadFile("../docs/monitoring.md")
	if err != nil {
		t.Fatal(err)
	}
	manual := string(data)
	scraped := scrapePlayedServer(t)

	t.Run("metrics and their types", func(t *testing.T) {
		documented := findAll("(?m)^\\| `(tronio_\\w+)[^`]*` \\| (\\w+) \\|", manual)
		compareWithManual(t, documented, findAll(`(?m)^# TYPE (tronio_\w+) (\w+)$`, scraped))
	})

	t.Run("labels", func(t *testing.T) {
		documented := findAll("(?m)^\\| `(tronio_\\w+)\\{(\\w+)\\}`", manual)
		// Of a histogram's series, the count has the metric's own labels and no other.
		served := findAll(`(?m)^(tronio_\w+_total)\{(\w+)=`, scraped)
		served = append(served, findAll(`(?m)^(tronio_\w+)_count\{(\w+)=`, scraped)...)
		compareWithManual(t, documented, slices.Compact(served))
	})

	t.Run("reasons for a close", func(t *testing.T) {
		_, table, _ := strings.Cut(manual, "\n| `reason` |")
		table, _, _ = strings.Cut(table, "\n\n")
		documented := findAll("\n\\| `(\\w+)`", table)
		compareWithManual(t, documented, findAll(`(?m)^tronio_closes_total\{reason="(\w+)"`, scraped))
	})
}
