package terminal

import (
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// color is 0xrrggbb. On a terminal with a palette, tcell takes the nearest.
type color uint32

// These follow the page's.
const (
	floor  color = 0x070b14
	dots   color = 0x1a202c
	void   color = 0x1d1e24 // This is beyond the border.
	panel  color = 0x141b2b
	warned color = 0x5f0a14
	white  color = 0xeef5ff
	dim    color = 0x93a5c4
	accent color = 0x3de8ff
	danger color = 0xff4d6a
	good   color = 0x6dff9c
	gold   color = 0xffc94d
)

// parseColor reads a server's "#rrggbb". Anything else is white.
func parseColor(hex string) color {
	digits, ok := strings.CutPrefix(hex, "#")
	if value, err := strconv.ParseUint(digits, 16, 24); ok && err == nil && len(digits) == 6 {
		return color(value)
	}
	return white
}

// toward mixes in a share of another colour, from 0 to 1.
func (c color) toward(other color, share float64) (mixed color) {
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(other>>shift&0xff)
		mixed |= color(from+(to-from)*share) << shift
	}
	return mixed
}

func (c color) brightness() color { return c>>16 + c>>8&0xff + c&0xff }

func (c color) forScreen() tcell.Color { return tcell.NewHexColor(int32(c)) }
