package systems

import "math"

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
