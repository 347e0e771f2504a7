// Package invite makes what people pass on to get into a room: its code, its link
// and that link's QR code.
package invite

import (
	"crypto/rand"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// alphabet has no two characters that look alike, and no vowels to spell words with.
const alphabet = "2346789CDFHJKMNPQRTVWXY"

const codeLength = 5

// NewCode returns a code that cannot be predicted.
func NewCode() string {
	code := make([]byte, codeLength)
	for i := range code {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // rand.Reader never fails.
		code[i] = alphabet[n.Int64()]
	}
	return string(code)
}

// inLink finds what follows "room=" in a link, also in one that a mail program has wrapped in another.
var inLink = regexp.MustCompile(`ROOM(?:=|%3D)([^&#?%\s]*)`)

// ReadCode returns the code that somebody typed or pasted: in any case or width, with any
// spaces and punctuation, alone, in a link or in a sentence. The page's plainCode does the same.
func ReadCode(typed string) string {
	text := strings.ToUpper(norm.NFKC.String(typed))
	if found := inLink.FindStringSubmatch(text); found != nil {
		text = found[1]
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })

	// A code has no vowels, so no word of a sentence is taken for one.
	codes := map[string]bool{}
	for _, word := range words {
		if len(word) == codeLength && strings.Trim(word, alphabet) == "" {
			codes[word] = true
		}
	}
	if len(codes) == 1 {
		words = slices.Collect(maps.Keys(codes))
	}
	return strings.Join(words, "")
}
