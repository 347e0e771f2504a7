package wire

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestEveryMessageThatAServerSendsCanBeRead(t *testing.T) {
	for kind, blank := range blanks {
		sent := blank()
		reflect.ValueOf(sent).Elem().FieldByName("Type").SetString(kind)
		if event, ok := sent.(*Event); ok {
			event.Data = []byte(`{"any":["JSON"]}`)
		}
		text, _ := json.Marshal(sent)
		if got, err := Parse(text, json.Unmarshal); err != nil || !reflect.DeepEqual(got, sent) {
			t.Errorf("%s became %+v, %v", text, got, err)
		}
	}
}
