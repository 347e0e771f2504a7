//go:build !wasm

package text

import (
	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

func compose(s string) string { return norm.NFC.String(s) }

// plainForms replaces wide, bold and other styled letters with the usual ones.
func plainForms(s string) string { return norm.NFKC.String(s) }

// cutCharacter splits off the first visible character.
func cutCharacter(s string) (first, rest string) {
	first, rest, _, _ = uniseg.FirstGraphemeClusterInString(s, -1)
	return first, rest
}
