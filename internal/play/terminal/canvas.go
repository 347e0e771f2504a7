package terminal

import (
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"
)

// canvas is a frame in memory: two pixels to a cell, one above the other, with text over them.
// The last row is the status line's, and has no pixels.
type canvas struct {
	columns, rows int
	// tall is a pixel's height over its width: 1 where a cell is twice as high as wide.
	tall   float64
	blocks bool // The terminal's character set has half blocks.
	pixels []color
	tints  []color // These are the colours that areas and tiles have given to the floor in this frame.
	// textures are shown in the place of two pixels of their paper's colour.
	textures []cell
	text     []cell // A zero cell shows its pixels.
	shown    []cell // These are the cells that the screen has, so that it is handed only changes.
}

// cell is one column of one row. A wide glyph is followed by a cell whose glyph is covered.
type cell struct {
	glyph      string
	ink, paper color
}

const covered = "\x00"

// fit takes the screen's size.
func (c *canvas) fit(screen tcell.Screen) {
	columns, rows := screen.Size()
	c.resize(columns, rows)
	c.blocks = screen.CharacterSet() == "UTF-8"
	if tty, ok := screen.Tty(); ok {
		if size, err := tty.WindowSize(); err == nil {
			if width, height := size.CellDimensions(); width > 0 && height > 0 { // Many terminals do not say.
				c.tall = min(max(float64(height)/float64(2*width), 0.5), 1.5)
			}
		}
	}
}

func (c *canvas) resize(columns, rows int) {
	columns, rows = max(columns, 1), max(rows, 1)
	*c = canvas{columns: columns, rows: rows, tall: 1, text: make([]cell, columns*rows), shown: make([]cell, columns*rows)}
	c.pixels = make([]color, columns*c.height())
}

// height is in pixels.
func (c *canvas) height() int { return 2 * (c.rows - 1) }

func (c *canvas) clear() {
	clear(c.text)
	c.tints = c.tints[:0]
	c.textures = c.textures[:0]
	for i := range c.pixels {
		c.pixels[i] = floor
	}
}

// set paints a pixel, if there is such a one.
func (c *canvas) set(x, y int, paint color) {
	if x >= 0 && x < c.columns && y >= 0 && y < c.height() {
		c.pixels[y*c.columns+x] = paint
	}
}

// under returns the two pixels of a cell.
func (c *canvas) under(column, row int) (top, bottom color) {
	if row >= c.rows-1 {
		return panel, panel
	}
	return c.pixels[2*row*c.columns+column], c.pixels[(2*row+1)*c.columns+column]
}

func (c *canvas) isFloor(pixel color) bool {
	return pixel == floor || pixel == dots || slices.Contains(c.tints, pixel)
}

// floorAt returns the colour of a bare cell, without any dot.
func (c *canvas) floorAt(column, row int) color {
	top, bottom := c.under(column, row)
	if top.brightness() < bottom.brightness() {
		return top
	}
	return bottom
}

// bare reports whether some cells of a row show nothing but floor.
func (c *canvas) bare(column, row, columns int) bool {
	if column < 0 || column+columns > c.columns || row < 0 || row >= c.rows-1 {
		return false
	}
	for x := column; x < column+columns; x++ {
		top, bottom := c.under(x, row)
		if c.text[row*c.columns+x].glyph != "" || !c.isFloor(top) || !c.isFloor(bottom) {
			return false
		}
	}
	return true
}

// write puts down as much of a line as is on the canvas.
func (c *canvas) write(column, row int, l line, paper color) {
	if row < 0 || row >= c.rows {
		return
	}
	cells := c.text[row*c.columns:][:c.columns]
	for _, s := range l {
		for glyph, width := range glyphs(s.text) {
			if end := column + width; column >= 0 && end <= c.columns {
				// Half of a wide glyph cannot stay.
				if cells[column].glyph == covered {
					cells[column-1].glyph = " "
				}
				if end < c.columns && cells[end].glyph == covered {
					cells[end].glyph = " "
				}
				cells[end-1] = cell{covered, s.color, paper}
				cells[column] = cell{glyph, s.color, paper}
			}
			column += width
		}
	}
}

// erase takes away the glyph in a cell, both halves if it is wide, so that the pixels show.
func (c *canvas) erase(column, row int) {
	cells := c.text[row*c.columns:][:c.columns]
	if cells[column].glyph == covered {
		cells[column-1] = cell{}
	}
	if column+1 < c.columns && cells[column+1].glyph == covered {
		cells[column+1] = cell{}
	}
	cells[column] = cell{}
}

// overlay copies the pixels and text of a smaller canvas, which must fit with its first cell at a place.
func (c *canvas) overlay(at image.Point, small *canvas) {
	for y := range small.height() {
		copy(c.pixels[(2*at.Y+y)*c.columns+at.X:], small.pixels[y*small.columns:][:small.columns])
	}
	for row := range small.rows - 1 {
		c.erase(at.X, at.Y+row)
		c.erase(at.X+small.columns-1, at.Y+row)
		copy(c.text[(at.Y+row)*c.columns+at.X:], small.text[row*small.columns:][:small.columns])
	}
}

// block writes lines on a panel that is as wide as the widest, with a margin of one column.
func (c *canvas) block(column, row int, lines []line) {
	columns := widest(lines)
	for i, l := range lines {
		c.write(column, row+i, slices.Concat(say(" ", dim), l).padded(columns+2), panel)
	}
}

func widest(lines []line) (columns int) {
	for _, l := range lines {
		columns = max(columns, l.width())
	}
	return columns
}

// show writes the frame to the terminal, which may block.
func (c *canvas) show(screen tcell.Screen) {
	for i, next := range c.text {
		column, row := i%c.columns, i/c.columns
		if next.glyph == "" {
			next = c.halves(c.under(column, row))
		}
		if next != c.shown[i] && next.glyph != covered {
			screen.Put(column, row, next.glyph, tcell.StyleDefault.Foreground(next.ink.forScreen()).Background(next.paper.forScreen()))
		}
		c.shown[i] = next
	}
	screen.Show()
}

// halves returns the cell for two pixels. The brighter is the ink, because a terminal fills
// any gap between rows with the paper.
func (c *canvas) halves(top, bottom color) cell {
	halves := cell{"▀", top, bottom}
	if bottom.brightness() > top.brightness() {
		halves = cell{"▄", bottom, top}
	}
	if top != bottom && c.blocks {
		return halves
	}
	for _, texture := range c.textures {
		if texture.paper == halves.ink {
			return texture
		}
	}
	return cell{" ", white, halves.ink}
}
