// Package invite makes what people pass on to get into a room: its code, its link
// and that link's QR code.
package invite

import (
	"crypto/rand"
	"math/big"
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
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(alphabet)))) // that reader never fails
		code[i] = alphabet[n.Int64()]
	}
	return string(code)
}

// ReadCode returns the code that somebody typed or pasted: in any case or width,
// with any spaces, dashes and invisible marks.
func ReadCode(typed string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, norm.NFKC.String(typed))
}
