package ecs

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// Deadline is the first tick on which something no longer holds, or can be done again.
type Deadline int64

// Ahead reports whether the deadline is after a world's present tick.
func (d Deadline) Ahead(w *World) bool { return int64(d) > w.Tick }

// Key stands for a kind of item in a component, which can hold no string. Clients get the name.
type Key uint32

// KeyOf returns the key of a kind of item: the 32-bit FNV-1a of its name.
func KeyOf(kind string) Key {
	key := Key(2166136261)
	for i := range len(kind) {
		key = (key ^ Key(kind[i])) * 16777619
	}
	return key
}

// FieldType says what a Field holds. Saves and messages have these words.
type FieldType string

// The types of field. A boolean is a whole number.
const (
	WholeField    FieldType = "whole"
	FloatField    FieldType = "float"
	DeadlineField FieldType = "deadline"
	KeyField      FieldType = "item"
)

// Field is one number in a component.
type Field struct {
	// Name is its path in the struct, such as "At.X".
	Name string
	Type FieldType
	// Power is its name in a rider's powers, or "" if it is not replicated.
	Power string

	path []int // This is the field's index in each struct or array that contains it, outermost first.
}

func (f Field) isFloat() bool { return f.Type == FloatField }

// Word is the value of a Field: the bits of a float64 for a FloatField, and else of an int64.
type Word uint64

// FloatWord returns the word of a FloatField.
func FloatWord(v float64) Word { return Word(math.Float64bits(v)) }

// Float is the reverse of FloatWord.
func (w Word) Float() float64 { return math.Float64frombits(uint64(w)) }

// Int returns the value of any field that is not a FloatField.
func (w Word) Int() int64 { return int64(w) }

// fieldsOf panics unless all of a type can be saved. That rules out pointers, slices, strings and
// maps, which arche would also move out of the garbage collector's sight.
func fieldsOf(component reflect.Type) []Field {
	if component.Kind() != reflect.Struct {
		panic(fmt.Sprintf("the component %v must be a struct", component))
	}
	return appendFields(nil, Field{}, component, component)
}

func appendFields(fields []Field, at Field, t, component reflect.Type) []Field {
	inner := func(i int, name string) Field {
		if at.Name != "" {
			name = at.Name + "." + name
		}
		return Field{Name: name, path: append(slices.Clone(at.path), i)}
	}
	zero := reflect.Zero(t)
	switch {
	case at.Power != "" && (t.Kind() == reflect.Struct || t.Kind() == reflect.Array):
		panic(fmt.Sprintf("%s in the component %v must be one number to be a power", at.Name, component))
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			member := t.Field(i)
			if !member.IsExported() {
				panic(fmt.Sprintf("%s in the component %v must be exported, or it cannot be restored", member.Name, component))
			}
			field := inner(i, member.Name)
			field.Power = member.Tag.Get("power")
			fields = appendFields(fields, field, member.Type, component)
		}
		return fields
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			fields = appendFields(fields, inner(i, fmt.Sprint(i)), t.Elem(), component)
		}
		return fields
	case t == reflect.TypeFor[Deadline]():
		at.Type = DeadlineField
	case t == reflect.TypeFor[Key]():
		at.Type = KeyField
	case zero.CanFloat():
		at.Type = FloatField
	case zero.CanInt() || zero.CanUint() || t.Kind() == reflect.Bool:
		at.Type = WholeField
	default:
		panic(fmt.Sprintf("%s in the component %v is a %v, and must be a number or a boolean", at.Name, component, t))
	}
	return append(fields, at)
}

func (f *Field) valueIn(component reflect.Value) reflect.Value {
	for _, i := range f.path {
		if component.Kind() == reflect.Array {
			component = component.Index(i)
		} else {
			component = component.Field(i)
		}
	}
	return component
}

func appendWords(row []Word, fields []Field, component reflect.Value) []Word {
	for i := range fields {
		var word Word
		switch value := fields[i].valueIn(component); {
		case value.CanInt():
			word = Word(value.Int())
		case value.CanUint():
			word = Word(value.Uint())
		case value.CanFloat():
			word = FloatWord(value.Float())
		case value.Bool():
			word = 1
		}
		row = append(row, word)
	}
	return row
}

func setWords(component reflect.Value, fields []Field, row []Word) {
	for i := range fields {
		switch value := fields[i].valueIn(component); {
		case value.CanInt():
			value.SetInt(row[i].Int())
		case value.CanUint():
			value.SetUint(uint64(row[i]))
		case value.CanFloat():
			value.SetFloat(row[i].Float())
		default:
			value.SetBool(row[i] != 0)
		}
	}
}
