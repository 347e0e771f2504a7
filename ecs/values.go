package ecs

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Values holds options by name. Several settings may share one, so make a copy to change it.
type Values map[string]Value

// Value is the value of one option.
type Value struct {
	Number float64
	// IsSwitch makes it false or true in JSON, for 0 or 1.
	IsSwitch bool
}

// Switch returns the value of a switch.
func Switch(on bool) Value {
	if on {
		return Value{Number: 1, IsSwitch: true}
	}
	return Value{IsSwitch: true}
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.IsSwitch {
		return json.Marshal(v.Number != 0)
	}
	return json.Marshal(v.Number)
}

// MarshalBeside returns the JSON of a struct that has some field, with the values as more fields.
func (v Values) MarshalBeside(object any) ([]byte, error) {
	text, err := json.Marshal(object)
	if err != nil || len(v) == 0 {
		return text, err
	}
	values, err := json.Marshal(map[string]Value(v))
	if err != nil {
		return nil, err
	}
	return slices.Concat(text[:len(text)-len("}")], []byte(","), values[len("{"):]), nil
}

// ValuesBeside is the reverse of MarshalBeside. Of the members of a JSON object that are not fields of
// a struct, it returns the numbers and booleans as values, and the names of the others. It skips nulls.
func ValuesBeside[Struct any](text []byte) (values Values, others []string) {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(text, &fields) // Text that is not an object has no values.
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Struct]()) {
		known, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool { return strings.EqualFold(name, known) })
	}

	values = Values{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		var value Value
		switch raw := string(fields[name]); {
		case raw == "null":
		case raw == "true":
			values[name] = Switch(true)
		case raw == "false":
			values[name] = Switch(false)
		case json.Unmarshal(fields[name], &value.Number) == nil:
			values[name] = value
		default:
			others = append(others, name)
		}
	}
	if len(values) == 0 {
		return nil, others
	}
	return values, others
}
