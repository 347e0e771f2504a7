// Package promtext reads the metrics that this server writes in Prometheus's text format.
package promtext

import (
	"strconv"
	"strings"
)

// Parse returns the value of each series, by its name and labels as they are written.
func Parse(text string) map[string]float64 {
	values := map[string]float64{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		last := strings.LastIndexByte(line, ' ')
		if last < 0 || line[0] == '#' {
			continue
		}
		if value, err := strconv.ParseFloat(line[last+1:], 64); err == nil {
			values[line[:last]] = value
		}
	}
	return values
}
