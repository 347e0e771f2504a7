package layout

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// sonic has three implementations, and a machine runs one unless it is told otherwise.
func TestJSONCodecHoldsOnSonicsOtherPaths(t *testing.T) {
	sources(t, "internal/wire/wirejson")
	sources(t, "internal/wire")
	asOnARM64 := []string{"SONIC_USE_OPTDEC=1", "SONIC_USE_FASTMAP=1", "SONIC_ENCODER_USE_VM=1"}
	goTool(t, asOnARM64, "test", "-count=1", "./internal/wire/wirejson")
	goTool(t, nil, "test", "-tags=go1.28", "./internal/wire/wirejson")
}

func fileText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile("../../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestModuleNeedsNoLaterGoThanTheREADMEAndTheImageHave(t *testing.T) {
	needed := regexp.MustCompile(`(?m)^go (\S+)`).FindStringSubmatch(fileText(t, "go.mod"))[1]
	needed = strings.TrimSuffix(needed, ".0")
	for path, mention := range map[string]string{"README.md": "Go " + needed + " or newer", "Dockerfile": "golang:" + needed + " "} {
		if !strings.Contains(fileText(t, path), mention) {
			t.Errorf("%s does not say %q", path, mention)
		}
	}
}

// Compose builds services side by side, and refuses to give two of the results one name.
func TestComposeLetsEachServiceNameTheImageThatItBuilds(t *testing.T) {
	for block := range strings.SplitSeq(fileText(t, "compose.yaml"), "\n\n") {
		if strings.Contains(block, "build:") && strings.Contains(block, "image:") {
			t.Errorf("this is shared by several services:\n%s", block)
		}
	}
}
