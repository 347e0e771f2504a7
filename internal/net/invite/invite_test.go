package invite

import (
	"encoding/json"
	"net/url"
	"os"
	"strings"
	"testing"
	"unicode"
)

// The page's tests read the same cases.
func TestCodeIsReadAsPeopleTypeAndPasteIt(t *testing.T) {
	var cases map[string]string
	text, _ := os.ReadFile("testdata/codes.json")
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	for typed, want := range cases {
		if got := ReadCode(typed); got != want {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
	}
}

// FuzzTypedText takes the same text as a room's code and as the page's address.
func FuzzTypedText(f *testing.F) {
	for _, typed := range []string{"k7q-xm", "Ｋ７ ＱＸＭ\u200b", "https://ada:pw@game.test:8443/a b/index.html?room=X#top", " http://[::1] ", "ftp://a"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if code := ReadCode(typed); strings.ContainsFunc(code, unicode.IsSpace) || strings.ContainsAny(code, "-k") {
			t.Errorf("the code is %q", code)
		}
		page, ok := ParsePage(typed)
		if !ok {
			return
		}
		invitation, err := New(page, "K7QXM")
		if err != nil {
			t.Fatal(err)
		}
		link, err := url.Parse(invitation.Link)
		if err != nil || link.Host != page.Host || link.User != nil || link.RawQuery != "room=K7QXM" || len(invitation.QR) != len(invitation.QR[0]) {
			t.Errorf("%q became %q, %v", page, invitation.Link, err)
		}
	})
}
