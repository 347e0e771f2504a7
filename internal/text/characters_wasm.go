package text

import "unicode/utf8"

// In a browser the only text is the player's own name, in practice. Unicode's tables
// would add 90 KB to the download, so there a character is a code point.

func compose(s string) string { return s }

func plainForms(s string) string { return s }

func cutCharacter(s string) (first, rest string) {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size], s[size:]
}
