package wirejson

import (
	"bytes"
	"strconv"

	"tronio/internal/wire"
)

// readPlainSteer reads an input that is spelt as the page and AppendRequest spell it, and reports false
// for any other text. On a busy server sonic's code and stack have left the cache by the next input,
// which makes it several times slower than in a loop.
func readPlainSteer(text []byte, f *wire.SteerFields) bool {
	f.Clear()
	text, ok := cutNumber(text, `{"type":"update","player":{"angle":`, &f.Player.Angle)
	if !ok {
		return false
	}
	text, _ = cutNumber(text, `,"maxTurn":`, &f.Player.MaxTurn)
	text, _ = cutNumber(text, `,"throttle":`, &f.Player.Throttle)
	text, ok = bytes.CutPrefix(text, []byte("}"))
	text, _ = cutNumber(text, `,"tick":`, &f.Tick)
	return ok && string(text) == "}"
}

// cutNumber reads a key and then a JSON number that has no exponent. It returns the text after them,
// or all of the text if it starts otherwise.
func cutNumber(text []byte, key string, value *float64) (rest []byte, ok bool) {
	number, ok := bytes.CutPrefix(text, []byte(key))
	if !ok {
		return text, false
	}
	whole := bytes.TrimPrefix(number, []byte("-"))
	rest = skipDigits(whole)
	digits := len(whole) - len(rest)
	if digits == 0 || digits > 1 && whole[0] == '0' {
		return text, false
	}
	if fraction, found := bytes.CutPrefix(rest, []byte(".")); found {
		rest = skipDigits(fraction)
		if len(rest) == len(fraction) {
			return text, false
		}
	}

	parsed, err := strconv.ParseFloat(string(number[:len(number)-len(rest)]), 64)
	if err != nil {
		return text, false
	}
	*value = parsed
	return rest, true
}

func skipDigits(text []byte) []byte {
	for len(text) > 0 && '0' <= text[0] && text[0] <= '9' {
		text = text[1:]
	}
	return text
}
