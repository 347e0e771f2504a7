package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

const family = "👨‍👩‍👧‍👦" // one character of 25 bytes

var names = map[string]string{
	"  Ada \n":                         "Ada",
	"Ada Lovelace":                     "Ada Lovelace",
	"\ufeff\u00a0Ada\u3000":            "Ada",
	"Zoe\u0308":                        "Zo\u00eb",
	"e\x00\u0301":                      "\u00e9",
	"a\u202eb\u2066c\u200f\u061cd":     "abcd",
	"\x1b[31mred\u009b\u2028":          "[31mred",
	"<img src=x>":                      "<img src=x>",
	"bad\xffbyte":                      "badbyte",
	"\u3164\u2800\u200b\u200d\ufe0f":   "",
	"❤\ufe0f":                          "❤\ufe0f",
	"می\u200cخواهم":                    "می\u200cخواهم",
	"123456789012345 7":                "123456789012345",
	strings.Repeat("\u00e9", 40):       strings.Repeat("\u00e9", 16),
	strings.Repeat("🇸🇪", 17):           strings.Repeat("🇸🇪", 16),
	strings.Repeat(family, 16):         strings.Repeat(family, 5),
	"x" + strings.Repeat("\u0336", 99): "x" + strings.Repeat("\u0336", 8),
}

func TestNames(t *testing.T) {
	for typed, want := range names {
		if got := Clean(typed, 16, 128); got != want {
			t.Errorf("%+q became %+q, want %+q", typed, got, want)
		}
	}
}

func FuzzCleanTextIsShortValidAndStaysAsItIs(f *testing.F) {
	for typed := range names {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		got := Clean(typed, 16, 128)
		if len(got) > 128 || !utf8.ValidString(got) || strings.ContainsAny(got, "\x00\n\x1b\u202e") || Clean(got, 16, 128) != got {
			t.Errorf("%+q became %+q", typed, got)
		}
	})
}
