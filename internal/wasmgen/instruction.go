package main

import "encoding/binary"

// These opcodes are from the WebAssembly core specification, section 5.4.
const (
	opUnreachable, opNop                   = 0x00, 0x01
	opBlock, opLoop, opIf, opElse, opEnd   = 0x02, 0x03, 0x04, 0x05, 0x0b
	opBr, opBrIf, opBrTable, opReturn      = 0x0c, 0x0d, 0x0e, 0x0f
	opCall, opCallIndirect                 = 0x10, 0x11
	opDrop, opSelect                       = 0x1a, 0x1b
	opLocalGet, opLocalSet, opLocalTee     = 0x20, 0x21, 0x22
	opGlobalGet, opGlobalSet               = 0x23, 0x24
	opFirstLoad, opLastLoad                = 0x28, 0x35
	opFirstStore, opLastStore              = 0x36, 0x3e
	opMemorySize, opMemoryGrow             = 0x3f, 0x40
	opI32Const, opI64Const                 = 0x41, 0x42
	opF32Const, opF64Const                 = 0x43, 0x44
	opFirstNumeric, opLastNumeric          = 0x45, 0xc4
	opI64Add, opWrap, opExtendU            = 0x7c, 0xa7, 0xad
	opPrefix                               = 0xfc
	lastTruncation, memoryCopy, memoryFill = 7, 10, 11 // These follow opPrefix.

	// noResult is the type of a block that leaves no value.
	noResult = 0x40
)

// An instruction is an opcode and its operands, as the module has them.
type instruction string

// encode is for operands that are unsigned, or signed and in the range 0 to 63.
func encode(op byte, operands ...int) instruction {
	encoded := []byte{op}
	for _, operand := range operands {
		encoded = binary.AppendUvarint(encoded, uint64(operand))
	}
	return instruction(encoded)
}

func (in instruction) op() byte      { return in[0] }
func (in instruction) isLoad() bool  { return in.op() >= opFirstLoad && in.op() <= opLastLoad }
func (in instruction) isStore() bool { return in.op() >= opFirstStore && in.op() <= opLastStore }

// operands is for an instruction whose operands are all unsigned.
func (in instruction) operands() []int {
	var all []int
	for c := (cursor{rest: []byte(in[1:])}); len(c.rest) > 0 && !c.failed; {
		all = append(all, c.number())
	}
	return all
}

// constant returns the operand of a constant with the given opcode, if it is from 0 to 2^27-1.
func (in instruction) constant(op byte) (value int, ok bool) {
	const longest, signBit = 5, 0x40
	if in.op() != op || len(in) > longest || in[len(in)-1]&signBit != 0 {
		return 0, false
	}
	return in.operands()[0], true
}

// instruction reads one. It fails on an opcode that Go's compiler is not known to use.
func (c *cursor) instruction() instruction {
	start := c.rest
	switch op := c.take(1)[0]; op {
	case opUnreachable, opNop, opElse, opEnd, opReturn, opDrop, opSelect:
	case opBlock, opLoop, opIf, opBr, opBrIf, opCall, opMemorySize, opMemoryGrow, opI32Const, opI64Const,
		opLocalGet, opLocalSet, opLocalTee, opGlobalGet, opGlobalSet:
		c.skipNumbers(1)
	case opCallIndirect:
		c.skipNumbers(2)
	case opBrTable:
		c.skipNumbers(c.number() + 1)
	case opF32Const:
		c.take(4)
	case opF64Const:
		c.take(8)
	case opPrefix:
		c.skipPrefixed()
	default:
		if op >= opFirstLoad && op <= opLastStore {
			c.skipNumbers(2)
		} else if op < opFirstNumeric || op > opLastNumeric {
			c.failed = true
		}
	}
	return instruction(start[:len(start)-len(c.rest)])
}

func (c *cursor) skipPrefixed() {
	switch op := c.number(); {
	case op == memoryCopy:
		c.skipNumbers(2)
	case op == memoryFill:
		c.skipNumbers(1)
	case op > lastTruncation:
		c.failed = true
	}
}
