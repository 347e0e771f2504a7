package consolepage

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"tronio/client"
)

func get(t *testing.T, path string) *httptest.ResponseRecorder {
	t.Helper()
	handler, err := New()
	if err != nil {
		t.Fatal(err)
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
	return response
}

func TestPageHasEveryFileThatItNames(t *testing.T) {
	named := regexp.MustCompile(`(?:href|src)="([^"]+\.(?:js|css|svg))"`).FindAllStringSubmatch(get(t, "/").Body.String(), -1)
	if len(named) == 0 {
		t.Fatal("the page names no file")
	}
	for _, match := range named {
		if status := get(t, "/"+match[1]).Code; status != http.StatusOK {
			t.Errorf("%s: status %d", match[1], status)
		}
	}
}

func TestPolicyAllowsNoFrameMarkupOrEvaluation(t *testing.T) {
	policy := get(t, "/").Header().Get("Content-Security-Policy")
	for _, want := range []string{"default-src 'none'", "frame-ancestors 'none'", "require-trusted-types-for 'script'"} {
		if !strings.Contains(policy, want) {
			t.Errorf("%q lacks %q", policy, want)
		}
	}
	if strings.Contains(policy, "unsafe") {
		t.Errorf("%q allows something unsafe", policy)
	}
}

func TestPublicFilesHoldNothingOfTheConsole(t *testing.T) {
	for _, public := range []fs.FS{client.Files, client.Dev} {
		if found, _ := fs.Glob(public, "console*"); len(found) > 0 {
			t.Errorf("the public listener would serve %v", found)
		}
	}
}
