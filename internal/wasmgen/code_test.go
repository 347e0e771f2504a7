package main

import (
	"errors"
	"slices"
	"testing"
)

// function returns the body of a function without locals.
func function(parts ...[]instruction) []byte {
	body := []byte{0}
	for _, in := range slices.Concat(parts...) {
		body = append(body, in...)
	}
	return body
}

func TestRewrittenInstructions(t *testing.T) {
	type code = []instruction
	const i64Load, i64Store, i64Sub, aligned = 0x29, 0x37, 0x7d, 3
	block := encode(opBlock, noResult)
	when := encode(opIf, noResult)
	call := encode(opCall, 7)
	value := encode(opLocalGet, 2)
	load := encode(i64Load, aligned, 4)
	store := encode(i64Store, aligned, 4)
	jump := func(place, depth int) code { return code{encode(opI32Const, place), setPlace, encode(opBr, depth)} }
	address := func(offset instruction) code {
		return code{getStack, encode(opExtendU), offset, encode(opI64Add), encode(opWrap)}
	}
	eight := address(encode(opI64Const, 8))

	// Each case is the code at places 0 and 1 of a function whose places 2 and 3 follow one end each.
	before := code{block, encode(opLoop, noResult), block, block, block, getPlace, encode(opBrTable, 3, 0, 0, 1, 2), end}
	after := code{end, end, end, encode(opUnreachable), end, unwind, end}
	for name, c := range map[string]struct{ given, want code }{
		"a jump to the next block":   {jump(2, 2), code{encode(opBr, 0)}},
		"a jump out of an if":        {slices.Concat(code{when}, jump(3, 3), code{end}), code{when, encode(opBr, 2), end}},
		"a jump backward":            {given: jump(1, 2)},
		"a jump back out of an if":   {given: slices.Concat(code{when}, jump(1, 3), code{end})},
		"a jump to a computed place": {given: code{value, setPlace, encode(opBr, 2)}},

		"the check after a call": {code{call, encode(opBrIf, 3)}, code{call, when, unwind, encode(opReturn), end}},
		"another branch":         {given: code{call, encode(opBrIf, 1)}},

		"a load":  {slices.Concat(eight, code{load}), code{getStack, encode(i64Load, aligned, 12)}},
		"a store": {slices.Concat(eight, code{value, store}), code{getStack, value, encode(i64Store, aligned, 12)}},
		"a store of a sum": {
			slices.Concat(eight, code{value, value, encode(opI64Add), store}),
			code{getStack, value, value, encode(opI64Add), encode(i64Store, aligned, 12)},
		},
		"a store of another expression": {given: slices.Concat(eight, code{value, value, encode(i64Sub), store})},
		"a store of an address":         {given: slices.Concat(code{getStack}, eight, code{encode(opExtendU), store})},
		"a negative offset":             {given: append(address("\x42\x78"), load)},
	} {
		if c.want == nil {
			c.want = c.given
		}
		got, err := rewriteFunction(function(before, c.given, after))
		if want := function(before, c.want, after); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got % x (%v), want % x", name, got, err, want)
		}
	}
}

func TestUnknownAndCutInstructionsAreRefused(t *testing.T) {
	for _, in := range []instruction{"\xfd\x00", "\xfc\x08", "\x42\x80", "\x44\x00", "\x0e\x05\x00"} {
		if _, err := rewriteFunction(function([]instruction{in})); !errors.Is(err, errLayout) {
			t.Errorf("% x gives %v", in, err)
		}
	}
}
