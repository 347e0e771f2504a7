package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"tronio/internal/measure/compare"
)

// standIn is the source of a program whose `profile` prints what the first release's does, with a fixed time.
const standIn = `package main

import "os"

func main() { os.Stdout.WriteString(output[os.Args[len(os.Args)-1] == "--help"]) }

var output = map[bool]string{true: "--riders", false: ` + "`" + `{"hash":"h","systems":[{"name":"input","nsPerTick":TIME}]}` + "`" + `}
`

func command(t *testing.T, args ...string) string {
	t.Helper()
	printed, err := exec.Command(args[0], args[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, printed)
	}
	return string(printed)
}

func compared(t *testing.T, args ...string) (result compare.Result, failure error) {
	t.Helper()
	var out strings.Builder
	failure = run(t.Context(), append([]string{"compare", "--json", "--time=1ms"}, args...), streams{&out, io.Discard})
	if err := json.Unmarshal([]byte(out.String()), &result); err != nil {
		t.Fatalf("%v, %v in %s", failure, err, &out)
	}
	return result, failure
}

func failureOf(t *testing.T, args ...string) string {
	return fmt.Sprint(run(t.Context(), append([]string{"compare"}, args...), streams{io.Discard, io.Discard}))
}

func TestCompareBuildsARevisionAndTheWorkingTreeAndDisturbsNeither(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(time string) {
		source := strings.Replace(standIn, "TIME", time, 1)
		os.WriteFile("cmd/tronio/main.go", []byte(source), 0o644)
	}
	os.MkdirAll("cmd/tronio", 0o755)
	os.WriteFile("go.mod", []byte("module standin\ngo 1.26\n"), 0o644)
	write("100")
	command(t, "git", "init", "-q", "-b", "main")
	command(t, "git", "add", ".")
	command(t, "git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false", "commit", "-qm", "First")
	write("120")
	before := command(t, "git", "status", "--porcelain", "--ignored")

	t.Chdir("cmd")
	result, failure := compared(t, "HEAD", "--fail-above", "5%")
	if failure == nil || !strings.Contains(failure.Error(), "20.0%") || result.Verdict != compare.Slower || !result.SameResult ||
		result.B.Commit != result.A.Commit+" with changes" {
		t.Errorf("%v: %+v", failure, result)
	}
	if _, failure := compared(t, "main", ".", "--fail-above", "25 %"); failure != nil {
		t.Error(failure)
	}
	t.Chdir("..")
	if after := command(t, "git", "status", "--porcelain", "--ignored"); after != before {
		t.Errorf("the checkout was\n%sand is\n%s", before, after)
	}

	os.WriteFile("main", nil, 0o755)
	for name, want := range map[string]string{"main": "both a file and a git revision", "nothing": "no binary", "./main": "does not run"} {
		if got := failureOf(t, name); !strings.Contains(got, want) {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestCompareOfTheRealProgramWritesItsReportAndRuns(t *testing.T) {
	out := t.TempDir()
	binary := filepath.Join(t.TempDir(), "tronio.exe")
	command(t, "go", "build", "-o", binary, ".")
	result, failure := compared(t, binary, binary, "--scenario=marathon", "--riders=200", "--ticks=250", "--out", out)
	if failure != nil || !result.SameResult || result.ResultBasis != "digest" || len(result.Systems) != 6 || !(0 < result.Low && result.Low < result.High) {
		t.Fatalf("%v: %+v", failure, result)
	}
	if html, _ := os.ReadFile(filepath.Join(out, "report.html")); !strings.Contains(string(html), `"differential":true`) || strings.Contains(string(html), "ZgotmplZ") {
		t.Errorf("the report:\n%s", html)
	}

	file, _ := os.Open(filepath.Join(out, compare.BenchstatFile))
	defer file.Close()
	lines := map[string]int{}
	for reader := benchfmt.NewReader(file, ""); reader.Scan(); {
		lines[reader.Result().(*benchfmt.Result).GetConfig("build")]++
	}
	if want := 7 * result.Pairs; lines["A"] != want || lines["B"] != want {
		t.Errorf("%d pairs gave the lines %v", result.Pairs, lines)
	}

	if got := failureOf(t, binary, binary, "--riders=0"); !strings.Contains(got, "--riders must be") {
		t.Error(got)
	}
	if got := failureOf(t, binary, binary, "--scenario=chess"); !strings.Contains(got, "--scenario must be one of") {
		t.Error(got)
	}
}

func TestGateAndRidersAreReadAsTyped(t *testing.T) {
	//nolint:gocritic // The spaces in a key are what somebody typed.
	for typed, want := range map[string]float64{"5%": 1.05, " 5 % ": 1.05, "5": 1.05, "2,5%": 1.025, "0%": 1, "0.05": 0, "-1%": 0, "NaN%": 0, "%": 0} {
		if got, err := readGate(typed); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gave %v, %v", typed, got, err)
		}
	}
	for typed, want := range map[string][]int{
		"100,1000,10000": {100, 1000, 10000}, " 1000, 100;100,": {100, 1000}, "100,200": {100, 200}, "0100": {100}, "10_000": {10000},
		"1,000": nil, "10 000": nil, "2,500": nil, "100,1,000": nil, "1k": nil, ",": nil,
	} {
		if got, err := readRiders([]string{typed}); !reflect.DeepEqual(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q gave %v, %v", typed, got, err)
		}
	}
}
