// Package text tidies what players type, so that it is safe to show anywhere.
package text

import (
	"strings"
	"unicode"
)

// Clean returns typed in NFC, without control characters, direction marks, piles of accents or
// blanks at either end, and cut to at most the given numbers of visible
// characters and bytes without splitting one. Text that would show as nothing
// becomes "".
func Clean(typed string, characters, bytes int) string {
	// Remove first: a removed character may have stood between two that compose.
	rest := compose(strings.Map(dropControls, strings.ToValidUTF8(typed, "")))
	rest = strings.TrimLeftFunc(withoutPiles(rest), blank)
	var kept strings.Builder
	end := 0 // This is the end of the last character that is not blank.
	for ; rest != "" && characters > 0; characters-- {
		var character string
		character, rest = cutCharacter(rest)
		if kept.Len()+len(character) > bytes {
			break
		}
		kept.WriteString(character)
		if strings.TrimFunc(character, blank) != "" {
			end = kept.Len()
		}
	}
	return kept.String()[:end]
}

// maxMarks is the most combining marks in a row. Tibetan, which stacks most, needs up to eight.
const maxMarks = 8

// withoutPiles drops the marks beyond maxMarks, which would be drawn over the lines above and below.
func withoutPiles(text string) string {
	marks := 0
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me):
			marks++
		case !unicode.Is(unicode.Cf, r): // A joiner does not end a pile.
			marks = 0
		}
		if marks > maxMarks {
			return -1
		}
		return r
	}, text)
}

// dropControls is a mapping for strings.Map that removes control and format characters. It keeps only the
// joiners and tags that emoji and some scripts are spelled with.
func dropControls(r rune) rune {
	spelling := unicode.Is(unicode.Join_Control, r) || r >= 0xe0020 && r <= 0xe007f
	if !spelling && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
		return -1
	}
	return r
}

// blank reports whether r, on its own, draws nothing.
func blank(r rune) bool {
	const emptyBraille, objectReplacement = 0x2800, 0xfffc
	return r == emptyBraille || r == objectReplacement ||
		unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}
