package main

import (
	"encoding/json"
	"fmt"
	"io"
)

// streams is where a command writes: results to out, and everything else to log.
type streams struct{ out, log io.Writer }

// print writes a command's result, as text or as one line of JSON.
func (c streams) print(report fmt.Stringer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(c.out).Encode(report)
	}
	_, err := fmt.Fprint(c.out, report)
	return err
}
