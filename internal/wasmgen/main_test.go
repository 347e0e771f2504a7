package main

import (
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
