package wirejson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"tronio/internal/wire"
)

// DecodeRoomChange reads the body of a request to make a room, which may be empty.
// People write these by hand, so a field that is not known is a mistake to report.
func DecodeRoomChange(body []byte) (*wire.RoomChange, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	change := new(wire.RoomChange)
	if len(body) == 0 {
		return change, nil
	}
	if json.Unmarshal(body, change) != nil {
		return nil, errors.New(wire.Explain(body, new(wire.RoomChange)))
	}
	strict := json.NewDecoder(bytes.NewReader(body))
	strict.DisallowUnknownFields()
	if err := strict.Decode(change); err != nil {
		var known []string
		for field := range reflect.TypeFor[wire.RoomChange]().Fields() {
			known = append(known, field.Tag.Get("json"))
		}
		return nil, fmt.Errorf("%.80s; the settings are %s", strings.TrimPrefix(err.Error(), "json: "), strings.Join(known, ", "))
	}
	return change, nil
}
