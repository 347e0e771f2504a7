package text

import (
	"strings"
	"unicode"
)

// lookAlikes has, after each Latin letter, the digits and the Cyrillic and Greek letters that pass for it.
var lookAlikes = []string{
	"aАаΑα", "bВвΒЬ", "cСсϹϲ", "dԁ", "eЕеΕ", "hНнһΗ", "jЈј", "kКкΚκ", "liI1|ıІіӀӏΙι", "mМмΜ", "nΝ",
	"o0ОоΟο", "pРрΡρ", "qԛ", "sЅѕ", "tТтΤ", "vν", "wԜԝ", "xХхΧχ", "yУуΥҮү", "zΖ",
}

// Skeleton returns the same text for clean names that a reader could take for each other: those that
// differ only in case, blanks, the style of their letters, or letters that look alike.
func Skeleton(name string) string {
	return strings.ReplaceAll(strings.Map(plainLetter, plainForms(name)), "rn", "m")
}

// plainLetter is a mapping for strings.Map. It returns the lower-case letter that r passes for, and drops a blank.
func plainLetter(r rune) rune {
	if blank(r) {
		return -1
	}
	for _, alike := range lookAlikes {
		if strings.ContainsRune(alike, r) {
			return rune(alike[0])
		}
	}
	if lower := unicode.ToLower(r); lower != r {
		return plainLetter(lower)
	}
	return r
}
