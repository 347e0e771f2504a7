package main

import (
	"bytes"
	"compress/gzip"
	"debug/gosym"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestCommittedFileIsFreshAndSmall(t *testing.T) {
	gzipped, _ := os.ReadFile("../../client/" + product)
	recorded, _ := os.ReadFile("../../client/" + record)
	if sum, err := sumOf(t.Context(), gzipped); err != nil {
		t.Fatal(err)
	} else if sum != strings.ReplaceAll(string(recorded), "\r", "") {
		t.Errorf("client/%s is stale: run go generate ./client", product)
	}
	if len(gzipped) > 1_600_000 {
		t.Errorf("client/%s has %d bytes", product, len(gzipped))
	}
}

func TestCommittedFileHasTheLinesOfOnlyTheGamesOwnFunctions(t *testing.T) {
	gzipped, _ := os.ReadFile("../../client/" + product)
	reader, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		t.Fatal(err)
	}
	module, _ := io.ReadAll(reader)
	_, rest, _ := bytes.Cut(module, []byte(tablesStart))
	table, err := gosym.NewTable(nil, gosym.NewLineTable(append([]byte(tablesStart), rest...), 0))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"tronio/systems.NewPrediction": "tronio/systems/prediction.go", "encoding/json.Unmarshal": ""} {
		if file, line, _ := table.PCToLine(table.LookupFunc(name).Entry); (line > 0) != (want != "") || line > 0 && file != want {
			t.Errorf("%s is at %s:%d", name, file, line)
		}
	}
}

func TestOnlySmallModulesGoIntoTheBrowser(t *testing.T) {
	allowed := regexp.MustCompile(`^(tronio|github.com/mlange-42/arche|github.com/agnivade/levenshtein)?$`)
	list, err := goTool(t.Context(), "list", "-deps", "-f", `{{.ImportPath}} {{with .Module}}{{.Path}}{{end}}`, source)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(list) {
		if pkg, module, _ := strings.Cut(strings.TrimSpace(line), " "); pkg == "net" || !allowed.MatchString(module) {
			t.Errorf("%s imports %s", source, pkg)
		}
	}
}
