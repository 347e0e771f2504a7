package terminal

import (
	"iter"
	"regexp"
	"strings"

	"github.com/rivo/uniseg"

	"tronio/internal/text"
)

// nameColumns fits the longest name in narrow characters.
const nameColumns = 16

// span is text in one colour, and line a row of them.
type (
	span struct {
		text  string
		color color
	}
	line []span
)

func say(words string, c color) line { return line{{words, c}} }

// sentence makes a server's words safe to print, in the game or after it.
func sentence(words string) string { return text.Clean(words, 200, 1600) }

// paragraph is sentence for a catalog's help, which may be longer.
func paragraph(words string) string { return text.Clean(words, 400, 1600) }

// lower makes a catalog's label fit the middle of a line.
func lower(label string) string { return clip(strings.ToLower(sentence(label)), nameColumns) }

// named is a player's name in its colour. A server cleans names, but need not be honest.
func named(name, hex string) span {
	return span{clipName(text.Clean(name, 2*nameColumns, 256), nameColumns), parseColor(hex)}
}

// clipName is clip, but keeps the number at the end that tells one player from another of the same name.
func clipName(name string, columns int) string {
	number := numberSuffix.FindString(name)
	if say(name, dim).width() <= columns || len(number) >= columns {
		return clip(name, columns)
	}
	return clip(strings.TrimSuffix(name, number), columns-len(number)) + number
}

var numberSuffix = regexp.MustCompile(` \d{1,3}$`)

// glyphs yields the characters of a text, each with its width of 1 or 2 columns. All text
// reaches the canvas this way, and what takes no column, as no control character does, is
// left out.
func glyphs(words string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for rest, state := words, -1; rest != ""; {
			var glyph string
			var width int
			glyph, rest, width, state = uniseg.FirstGraphemeClusterInString(rest, state)
			// Terminals disagree on the width of joined emoji and of the longest dashes, and
			// one that draws them wider would leave litter on the arena.
			if first, _, joined := strings.Cut(glyph, "\u200d"); joined {
				glyph, width = first, uniseg.StringWidth(first)
			}
			if width > 2 {
				glyph, width = "-", 1
			}
			if width > 0 && !yield(glyph, width) {
				return
			}
		}
	}
}

// split cuts a text after as much as fits some columns.
func split(words string, columns int) (fits, rest string) {
	var parts [2]strings.Builder
	for glyph, width := range glyphs(words) {
		columns -= width
		if columns >= 0 {
			parts[0].WriteString(glyph)
		} else {
			parts[1].WriteString(glyph)
		}
	}
	return parts[0].String(), parts[1].String()
}

// clip shortens a text to some columns, and marks the cut.
func clip(words string, columns int) string {
	if fits, rest := split(words, columns); rest == "" {
		return fits
	}
	fits, _ := split(words, columns-1)
	return fits + "…"
}

// width is in columns.
func (l line) width() (columns int) {
	for _, s := range l {
		for _, width := range glyphs(s.text) {
			columns += width
		}
	}
	return columns
}

// padded fills a line out to some columns.
func (l line) padded(columns int) line {
	return append(l, span{strings.Repeat(" ", max(0, columns-l.width())), dim})
}

// wrapped breaks a line into rows of at most some columns, at spaces where it can.
func (l line) wrapped(columns int) []line {
	columns = max(columns, 2) // A wide character would never fit in one column.
	rows := []line{nil}
	for _, s := range l {
		for words := s.text; words != ""; {
			row := &rows[len(rows)-1]
			fits, rest := split(words, columns-row.width())
			if space := strings.LastIndexByte(fits, ' '); rest != "" && space > 0 {
				fits, rest = fits[:space], fits[space+1:]+rest
			}
			*row = append(*row, span{fits, s.color})
			words = rest
			if rest != "" {
				rows = append(rows, nil)
			}
		}
	}
	return rows
}
