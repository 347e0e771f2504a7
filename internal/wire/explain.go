package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

// Explain says why some JSON does not fit a struct. It asks the standard library,
// whose errors name the field; sonic's give only an offset.
func Explain(data []byte, into any) string {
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
