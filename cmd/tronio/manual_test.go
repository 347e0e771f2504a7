package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"tronio/internal/net/budget"
)

// pageOfCommand names the page under docs whose tables list each command's flags.
var pageOfCommand = map[string]string{
	"serve":       "configuration.md",
	"health":      "configuration.md",
	"version":     "configuration.md",
	"play":        "terminal.md",
	"profile":     "profiling.md",
	"compare":     "profiling.md",
	"loadtest":    "load-testing.md",
	"replay info": "replays.md",
}

// lateDefaults are the defaults that a command fills in after parsing, so that the parser does not know them.
var lateDefaults = map[string]string{
	"serve --admin":                       defaultAdmin,
	"serve --udp":                         strconv.Itoa(defaultUDPPort),
	"serve --max-connections-per-address": strconv.Itoa(budget.DefaultSockets),
	"profile --riders":                    strconv.Itoa(usualRiders),
	"compare --riders":                    strconv.Itoa(usualRiders),
	"compare --ticks":                     strconv.Itoa(comparedTicks),
}

var (
	flagTable = regexp.MustCompile(`(?m)^\| Flag \| Default \| Meaning \|\n(?:\|.*\n)+`)
	flagRow   = regexp.MustCompile("(?m)^\\| `--([a-z-]+)[^|]*\\|([^|]*)\\|")
	// valueWord matches a word or a value, such as 16.7ms or :8080, without the punctuation after it.
	valueWord = regexp.MustCompile(`[\w:.%/]*[\w%]`)
	numeral   = regexp.MustCompile(`\d+`)
)

// commandFlags returns the flags of every command, other than --help.
func commandFlags(t *testing.T) map[string][]*kong.Flag {
	t.Helper()
	t.Setenv("PORT", "") // The variable changes the default of --addr.
	parser, err := kong.New(&commands{}, append(spellings(), defaults())...)
	if err != nil {
		t.Fatal(err)
	}
	flags := map[string][]*kong.Flag{}
	for _, command := range parser.Model.Leaves(false) {
		flags[command.Path()] = command.Flags
	}
	return flags
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// documentedDefaults returns the Default column of a page's tables of flags, by the name of the flag.
// If several commands have a row for one flag, their cells are joined.
func documentedDefaults(t *testing.T, page string) map[string]string {
	t.Helper()
	cells := map[string]string{}
	for _, table := range flagTable.FindAllString(readPage(t, "../../docs/"+page), -1) {
		for _, row := range flagRow.FindAllStringSubmatch(table, -1) {
			cells[row[1]] = strings.TrimSpace(cells[row[1]] + row[2])
		}
	}
	return cells
}

// statesDefault reports whether a cell of the Default column agrees with a command's flag.
func statesDefault(cell, command string, flag *kong.Flag) bool {
	words := valueWord.FindAllString(cell, -1)
	if flag.IsBool() {
		return slices.Contains(words, "on") == (flag.Default == "true") && slices.Contains(words, "off") == (flag.Default != "true")
	}
	if value := cmp.Or(flag.Default, lateDefaults[command+" --"+flag.Name]); value != "" {
		return slices.Contains(words, value)
	}

	// Any other default is known only from --help. Its placeholder shows a number that another package fills in.
	if _, err := strconv.Atoi(flag.PlaceHolder); err == nil {
		return slices.Contains(words, flag.PlaceHolder)
	}
	_, described, hasDefault := strings.Cut(strings.ToLower(flag.Help), "default: ")
	if cell == "" || hasDefault && cell == "none" {
		return false
	}
	for _, number := range numeral.FindAllString(cell, -1) {
		if !slices.Contains(numeral.FindAllString(described, -1), number) {
			return false
		}
	}
	return true
}

func TestManualListsEveryFlagWithItsDefault(t *testing.T) {
	for command, flags := range commandFlags(t) {
		page, hasPage := pageOfCommand[command]
		if !hasPage {
			t.Errorf("no page documents tronio %s", command)
			continue
		}
		cells := documentedDefaults(t, page)
		for _, flag := range flags {
			cell, hasRow := cells[flag.Name]
			switch {
			case !hasRow:
				t.Errorf("docs/%s has no row for %s --%s", page, command, flag.Name)
			case !statesDefault(cell, command, flag):
				t.Errorf("docs/%s has the wrong default for %s --%s: %q", page, command, flag.Name, cell)
			}
		}
	}
}

// hasFlag reports whether a name, without its dashes, is one of some flags or the negation of one.
func hasFlag(flags []*kong.Flag, name string) bool {
	return slices.ContainsFunc(flags, func(flag *kong.Flag) bool {
		return name == flag.Name || flag.Tag.Negatable != "" && name == "no-"+flag.Name
	})
}

func TestManualListsNoFlagThatIsGone(t *testing.T) {
	flagsOfPage := map[string][]*kong.Flag{}
	for command, flags := range commandFlags(t) {
		page := pageOfCommand[command]
		flagsOfPage[page] = append(flagsOfPage[page], flags...)
	}
	for page, flags := range flagsOfPage {
		for name := range documentedDefaults(t, page) {
			if !hasFlag(flags, name) {
				t.Errorf("docs/%s lists --%s, which none of its commands has", page, name)
			}
		}
	}
}

func TestManualsExamplesUseOnlyFlagsThatExist(t *testing.T) {
	// An example is a line that starts with the program, perhaps after a variable or "go run". A comment or a pipe ends it.
	example := regexp.MustCompile(`(?m)^(?:[A-Z_]+=(?:'.*?'|\S+) )?(?:go run )?(?:\./)?(?:cmd/)?tronio ([^#|\n]*)`)
	typedFlag := regexp.MustCompile(`(?:^| )--([a-z-]+)`)
	flags := commandFlags(t)
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}

	checked := 0
	for _, page := range append(pages, "../../README.md", "../../CONTRIBUTING.md") {
		for _, line := range example.FindAllStringSubmatch(readPage(t, page), -1) {
			command := "serve"
			for name := range flags {
				if strings.HasPrefix(line[1], name) {
					command = name
				}
			}
			for _, typed := range typedFlag.FindAllStringSubmatch(line[1], -1) {
				checked++
				if typed[1] != "help" && !hasFlag(flags[command], typed[1]) {
					t.Errorf("%s: tronio %s has no --%s, in %q", filepath.Base(page), command, typed[1], line[0])
				}
			}
		}
	}
	if checked == 0 {
		t.Error("found no examples")
	}
}

// The manual gives this rule in place of a list of variables.
func TestEveryFlagOfTheServerHasAVariableOfItsName(t *testing.T) {
	for _, flag := range commandFlags(t)["serve"] {
		want := "TRONIO_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if !slices.Contains(flag.Envs, want) {
			t.Errorf("--%s reads %v, not %s", flag.Name, flag.Envs, want)
		}
	}
}
