package wirejson

import (
	"bytes"
	"encoding/json"
	"errors"

	"tronio/internal/wire"
)

// DecodeRoomChange reads the body of a request to make a room, which may be empty.
// People write these by hand, so a field that is not known is a mistake to report.
func DecodeRoomChange(body []byte) (*wire.RoomChange, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	change := &wire.RoomChange{Strict: true}
	if len(body) > 0 && json.Unmarshal(body, change) != nil {
		return nil, errors.New(wire.Explain(body, new(wire.RoomChange)))
	}
	return change, nil
}
