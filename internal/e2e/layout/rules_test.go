package layout

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/systems/builtin"
)

// allSources returns the text of the Go, JavaScript, HTML and CSS that is no test and reads no old format.
func allSources(t *testing.T) map[string]string {
	texts := map[string]string{}
	err := fs.WalkDir(os.DirFS("../../.."), ".", func(path string, entry fs.DirEntry, err error) error {
		name := filepath.Base(path)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (slices.Contains([]string{"v1", "test", "testdata", "node_modules"}, name) || len(name) > 1 && name[0] == '.'):
			return fs.SkipDir
		case !slices.Contains([]string{".go", ".js", ".html", ".css"}, filepath.Ext(name)) || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := os.ReadFile("../../../" + path)
		texts[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

// "Anchor" and "gun" are also words for other things.
func TestPickupIsNamedOnlyByItsRuleItsModeAndItsArt(t *testing.T) {
	texts := allSources(t)
	for _, pickup := range []string{"hammer", "frost", "portal", "purge"} {
		var paths []string
		for path, text := range texts {
			if strings.Contains(strings.ToLower(text), pickup) {
				paths = append(paths, path)
			}
		}
		// A mode in a package of its own has its own rule of that name, and its own list of rules.
		elsewhere := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			isRuleOrMode := slices.Contains([]string{pickup + ".go", "mode.go", "modes.go"}, filepath.Base(path))
			return strings.HasPrefix(path, "systems/") && isRuleOrMode
		})
		if len(paths)-len(elsewhere) < 2 || len(elsewhere) > 1 {
			t.Errorf("%s is in %v", pickup, paths)
		}
	}
}

// optionRows returns the rows of docs/options.md, as the declarations have them.
func optionRows() []string {
	var names []string
	options := map[string]ecs.Option{}
	defaults := map[string][]string{}
	for _, mode := range builtin.Modes() {
		for _, option := range mode.Options() {
			if defaults[option.Name] == nil {
				names = append(names, option.Name)
				options[option.Name] = option
			}
			value := fmt.Sprintf("%.4g", option.Default)
			switch {
			case option.Type == ecs.SwitchOption:
				value = []string{"off", "on"}[int(option.Default)]
			case option.Type != ecs.NumberOption:
				value = fmt.Sprintf("%.0f", option.Default)
			}
			defaults[option.Name] = append(defaults[option.Name], mode.Name+" "+value)
		}
	}

	var rows []string
	for _, name := range names {
		o := options[name]
		span := fmt.Sprintf("%.10g to %.10g", o.Min, o.Max)
		switch o.Type {
		case ecs.SwitchOption:
			span = "on or off"
		case ecs.TicksOption:
			span += " ticks"
		}
		rows = append(rows, fmt.Sprintf("| `%s` | %s | %s | %s |", name, o.Label, shortened(defaults[name]), span))
	}
	return rows
}

// shortened turns "party 5" and "zones 5" into "5 in party, zones".
func shortened(defaults []string) string {
	var values, parts []string
	modes := map[string][]string{}
	for _, pair := range defaults {
		mode, value, _ := strings.Cut(pair, " ")
		if modes[value] == nil {
			values = append(values, value)
		}
		modes[value] = append(modes[value], mode)
	}
	for _, value := range values {
		if len(modes[value]) == len(builtin.Modes()) {
			return value
		}
		parts = append(parts, value+" in "+strings.Join(modes[value], ", "))
	}
	return strings.Join(parts, "; ")
}

func TestTableOfOptionsIsWhatTheRulesDeclare(t *testing.T) {
	text, err := os.ReadFile("../../../docs/options.md")
	if err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile("(?m)^\\| `.*$").FindAllString(string(text), -1)
	want := optionRows()

	// The page groups the rows by subject, so their order is free.
	for _, row := range want {
		if !slices.Contains(got, row) {
			t.Errorf("docs/options.md lacks this row:\n%s", row)
		}
	}
	for i, row := range got {
		if !slices.Contains(want, row) {
			t.Errorf("no rule declares this row of docs/options.md:\n%s", row)
		}
		if slices.Contains(got[:i], row) {
			t.Errorf("docs/options.md has this row twice:\n%s", row)
		}
	}
}
