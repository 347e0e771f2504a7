//go:build !wasm

package text

import (
	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

func compose(s string) string { return norm.NFC.String(s) }

// cutCharacter splits off the first visible character.
func cutCharacter(s string) (first, rest string) {
	first, rest, _, _ = uniseg.FirstGraphemeClusterInString(s, -1)
	return first, rest
}
