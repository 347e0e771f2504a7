package systems

import "math"

// TileMap is a floor of square tiles that fall by a schedule. It is centred on its item.
type TileMap struct {
	Side float64 `json:"side"`
	// Rows are of one length, from the top. A full stop is no tile, and a digit is a place in Falls.
	Rows []string `json:"rows"`
	// Falls has the ticks from the item's coming until each digit's tiles are gone.
	Falls []int64 `json:"falls"`
	// Warning is the ticks for which a tile flashes before it falls.
	Warning int64 `json:"warning"`
}

// TileAt returns the column and row of a point, which is given from the map's middle. They may be outside the map.
func (m *TileMap) TileAt(x, y float64) (column, row int) {
	column = int(math.Floor(x/m.Side + float64(float64(len(m.Rows[0]))/2)))
	row = int(math.Floor(y/m.Side + float64(float64(len(m.Rows))/2)))
	return column, row
}

// FallsAfter returns the ticks from the item's coming until a tile is gone, or false where there is no tile.
func (m *TileMap) FallsAfter(column, row int) (ticks int64, isTile bool) {
	if row < 0 || row >= len(m.Rows) || column < 0 || column >= len(m.Rows[row]) || m.Rows[row][column] == '.' {
		return 0, false
	}
	return m.Falls[m.Rows[row][column]-'0'], true
}
