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

// explain says why some JSON does not fit a struct. It asks the standard library,
// whose errors name the field; sonic's give only an offset.
func explain(data []byte, into any) string {
	err := json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("expected one JSON object, but at byte %d: %v", syntax.Offset, syntax)
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok || mismatch.Field == "" {
		return "expected one JSON object"
	}
	want := map[reflect.Kind]string{
		reflect.String: "a string", reflect.Bool: "true or false", reflect.Struct: "an object",
		reflect.Float64: "a finite number", reflect.Int: "a whole number, with no quotes or point",
	}[mismatch.Type.Kind()]
	return mismatch.Field + " must be " + want
}

// DecodeRoomChange reads the body of a request to make a room, which may be empty.
// People write these by hand, so a field that is not known is a mistake to report.
func DecodeRoomChange(body []byte) (*wire.RoomChange, error) {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	change := new(wire.RoomChange)
	if len(body) == 0 {
		return change, nil
	}
	if json.Unmarshal(body, change) != nil {
		return nil, errors.New(explain(body, new(wire.RoomChange)))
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
