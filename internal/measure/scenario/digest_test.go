package scenario

import (
	"reflect"
	"testing"

	"tronio/ecs"
)

// eachLeaf gives every list one element, and visits every number, flag and text.
func eachLeaf(value reflect.Value, path string, visit func(leaf reflect.Value, path string)) {
	switch value.Kind() {
	case reflect.Struct:
		for field, inner := range value.Fields() {
			eachLeaf(inner, path+"."+field.Name, visit)
		}
	case reflect.Slice:
		if value.Len() == 0 {
			value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		}
		eachLeaf(value.Index(0), path, visit)
	default:
		visit(value, path)
	}
}

func TestDigestCoversEveryFieldOfADelta(t *testing.T) {
	var delta ecs.Delta
	digest := func() uint64 {
		var d Digest
		d.Add(&delta)
		return d.Sum(0)
	}
	whole := reflect.ValueOf(&delta).Elem()
	eachLeaf(whole, "", func(reflect.Value, string) {})
	plain := digest()

	eachLeaf(whole, "Delta", func(leaf reflect.Value, path string) {
		switch leaf.Kind() {
		case reflect.Bool:
			leaf.SetBool(true)
		case reflect.String:
			leaf.SetString("a")
		default:
			leaf.Set(reflect.ValueOf(1).Convert(leaf.Type()))
		}
		if digest() == plain {
			t.Errorf("%s does not count", path)
		}
		leaf.SetZero()
	})
}
