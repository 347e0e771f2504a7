package ecs

import (
	"iter"
	"math/bits"
)

// Cells are numbered tile by tile, and row by row within a tile. A tile is 8 by 8 cells,
// so one word has a bit for each.
const (
	tileSide  = 8
	tileCells = tileSide * tileSide
)

// tile sums up its cells in two bits each. Most queries read nothing else.
type tile struct {
	used    uint64 // These cells have a pass.
	crowded uint64 // These cells have more than one pass.
}

// line returns the row or column of a coordinate, clamped to the grid.
func (g *grid) line(v float32) uint32 {
	line := int32(v) >> cellBits
	if uint32(line) < uint32(g.side) {
		return uint32(line) // This branch is all but always taken, and costs less than clamping.
	}
	return uint32(max(0, min(line, g.side-1)))
}

func (g *grid) cellAt(col, row uint32) int32 {
	return int32((row/tileSide*g.tilesAcross+col/tileSide)*tileCells + row%tileSide*tileSide + col%tileSide)
}

func (g *grid) cellOf(p Point) int32 { return g.cellAt(g.line(p.X), g.line(p.Y)) }

// bitOf returns a cell's bit in a tile, or 0 if it is in another.
func bitOf(cell int32, tile uint32) uint64 { return 1 << (uint32(cell) - tile*tileCells) }

// setCell stores a cell, and brings its tile's bits up to date.
func (g *grid) setCell(index int32, c cell) {
	g.cells[index] = c
	number, place := uint32(index)/tileCells, uint32(index)%tileCells
	t := &g.tiles[number]
	t.used = withBit(t.used, place, c.passes > 0)
	t.crowded = withBit(t.crowded, place, c.passes > 1)
	g.headed[number] = withBit(g.headed[number], place, c.heads > 0)
}

func withBit(word uint64, place uint32, isSet bool) uint64 {
	var bit uint64
	if isSet {
		bit = 1
	}
	return word&^(1<<place) | bit<<place
}

// box is a rectangle of cells. It includes its edges.
type box struct{ left, top, right, bottom uint32 }

// around returns the cells within margin of the box around s.
func (g *grid) around(s Segment, margin float32) box {
	return box{
		left: g.line(min(s.A.X, s.B.X) - margin), top: g.line(min(s.A.Y, s.B.Y) - margin),
		right: g.line(max(s.A.X, s.B.X) + margin), bottom: g.line(max(s.A.Y, s.B.Y) + margin),
	}
}

// tilesIn yields the number of each tile that a box overlaps, and the bits of the cells inside the box.
func (g *grid) tilesIn(b box) iter.Seq2[uint32, uint64] {
	return func(yield func(uint32, uint64) bool) {
		for row := b.top; row <= b.bottom; row += tileSide - row%tileSide {
			rows := rowsFrom[row%tileSide] &^ rowsFrom[min(b.bottom+1-row&^(tileSide-1), tileSide)]
			for col := b.left; col <= b.right; col += tileSide - col%tileSide {
				cols := colsFrom[col%tileSide] &^ colsFrom[min(b.right+1-col&^(tileSide-1), tileSide)]
				if !yield(row/tileSide*g.tilesAcross+col/tileSide, rows&cols) {
					return
				}
			}
		}
	}
}

// These have the bits of a tile's cells from some row, or some column, onwards.
var rowsFrom, colsFrom = tileMasks()

func tileMasks() (rows, cols [tileSide + 1]uint64) {
	const firstColumn = 0x0101010101010101
	for i := range tileSide {
		rows[i] = ^uint64(0) << (i * tileSide)
		cols[i] = firstColumn * uint64(uint8(0xff)<<i)
	}
	return rows, cols
}

// firstCell returns the cell of the lowest bit that is set.
func (g *grid) firstCell(tile uint32, set uint64) cell {
	return g.cells[tile*tileCells+uint32(bits.TrailingZeros64(set))]
}
