package main

import (
	"encoding/binary"
	"slices"
)

// This file replaces some of the instructions that Go's compiler writes with others that do the same and compress
// better. WebAssembly has no goto, so Go (in cmd/internal/obj/wasm) gives a function this form:
//
//	block                  ;; A branch out of this block unwinds the stack, to switch goroutines.
//	  loop                 ;; A jump sets the local "place" and branches to this loop.
//	    block block block
//	      local.get place
//	      br_table 0 0 1 2 ;; For each place, the block after whose end the code goes on.
//	    end ... end ... end ...
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Go's own tables refer to functions by index and to code by place, so no byte offset has to be kept.
const placeLocal, stackLocal = 0, 1

var (
	getPlace = encode(opLocalGet, placeLocal)
	setPlace = encode(opLocalSet, placeLocal)
	getStack = encode(opLocalGet, stackLocal)
	end      = encode(opEnd)

	// unwind is what a function does when a call has told it to unwind the stack.
	unwind = encode(opI32Const, 1)
)

// rewriteCode returns a code section with every function rewritten.
func rewriteCode(section []byte) ([]byte, error) {
	c := cursor{rest: section}
	count := c.number()
	rewritten := binary.AppendUvarint(nil, uint64(count))
	for range count {
		function, err := rewriteFunction(c.take(c.number()))
		if err != nil {
			return nil, err
		}
		rewritten = append(rewritten, withLength(function)...)
	}
	return rewritten, nil
}

func rewriteFunction(function []byte) ([]byte, error) {
	c := cursor{rest: function}
	c.skipNumbers(2 * c.number()) // Each group of locals is a count and a type.
	rewritten := slices.Clone(function[:len(function)-len(c.rest)])

	var code []instruction
	for len(c.rest) > 0 && !c.failed {
		code = append(code, c.instruction())
	}
	if c.failed || len(code) == 0 {
		return nil, errLayout
	}

	for _, in := range foldStackOffsets(returnInPlace(jumpDirectly(code))) {
		rewritten = append(rewritten, in...)
	}
	return rewritten, nil
}

// nesting is the opcodes of the blocks that are open, from the outermost.
type nesting []byte

func (n *nesting) follow(in instruction) {
	switch in.op() {
	case opBlock, opLoop, opIf:
		*n = append(*n, in.op())
	case opEnd:
		*n = (*n)[:max(0, len(*n)-1)] // A function's last end closes no block.
	}
}

// target returns the index of the block that a br or br_if names.
func (n *nesting) target(branch instruction) int { return len(*n) - 1 - branch.operands()[0] }

// jumpDirectly turns a forward jump into one branch out of its block, where Go goes through the loop and the table.
// The place is then not set. Nothing reads it but the table, and the jumps that still go there set it first.
func jumpDirectly(code []instruction) []instruction {
	table := slices.IndexFunc(code, func(in instruction) bool { return in.op() == opBrTable })
	if table < 1 || code[table-1] != getPlace {
		return code
	}
	depths := code[table].operands()[1:]

	var open nesting
	for _, in := range code[:table] {
		open.follow(in)
	}
	loop := slices.Index(open, opLoop)
	if loop < 0 {
		return code
	}
	innermost := len(open) - 1
	stillOpen := len(open) // This many of the blocks around the table have not ended.

	out := slices.Clone(code[:table])
	for _, in := range code[table:] {
		open.follow(in)
		stillOpen = min(stillOpen, len(open))
		if in.op() == opBr && open.target(in) == loop && out[len(out)-1] == setPlace {
			place, known := out[len(out)-2].constant(opI32Const)
			block := innermost - depths[min(place, len(depths)-1)]
			if known && block < stillOpen {
				out = out[:len(out)-2]
				in = encode(opBr, len(open)-1-block)
			}
		}
		out = append(out, in)
	}
	return out
}

// returnInPlace has the check after each call return by itself, where Go branches to a return at the function's
// end. That is longer, but it is the same bytes every time, while the depth of the branch keeps changing.
func returnInPlace(code []instruction) []instruction {
	if !endsWith(code, encode(opUnreachable), end, unwind, end) {
		return code
	}

	var open nesting
	var out []instruction
	for _, in := range code {
		open.follow(in)
		if in.op() == opBrIf && open.target(in) == 0 {
			out = append(out, encode(opIf, noResult), unwind, encode(opReturn), end)
		} else {
			out = append(out, in)
		}
	}
	return out
}

// foldStackOffsets gives a load or store on Go's stack its offset as an operand, where Go adds it in 64 bits.
func foldStackOffsets(code []instruction) []instruction {
	var out []instruction
	for _, in := range code {
		if in.isLoad() || in.isStore() {
			value := len(out)
			if in.isStore() {
				value = startOfValue(out)
			}
			if offset, ok := stackOffset(out[:value]); ok {
				out = slices.Delete(out, value-additionLength, value)
				operands := in.operands() // They are the alignment and the offset.
				in = encode(in.op(), operands[0], operands[1]+offset)
			}
		}
		out = append(out, in)
	}
	return out
}

// additionLength is the number of instructions with which Go adds an offset to the stack pointer.
const additionLength = 4

// stackOffset reports whether code ends by working out an address on the stack, and returns its offset.
func stackOffset(code []instruction) (offset int, ok bool) {
	if len(code) <= additionLength {
		return 0, false
	}
	constant := code[len(code)-3]
	offset, ok = constant.constant(opI64Const)
	return offset, ok && endsWith(code, getStack, encode(opExtendU), constant, encode(opI64Add), encode(opWrap))
}

// startOfValue returns where the value that code ends with starts, or 0 if that is not simple to tell.
func startOfValue(code []instruction) int {
	wanted := 1
	for i, in := range slices.Backward(code) {
		switch op := in.op(); {
		case op == opLocalGet, op == opGlobalGet, op >= opI32Const && op <= opF64Const:
			wanted--
		case op == opI64Add:
			wanted++
		case !in.isLoad() && op != opWrap && op != opExtendU:
			return 0
		}
		if wanted == 0 {
			return i
		}
	}
	return 0
}

func endsWith(code []instruction, last ...instruction) bool {
	return slices.Equal(code[max(0, len(code)-len(last)):], last)
}
