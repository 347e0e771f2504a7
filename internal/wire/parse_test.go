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

func TestNumbersThatNoServerSendsAreRefused(t *testing.T) {
	for _, text := range []string{
		`{"type":"gameUpdate","tick":9223372036854775807}`, `{"type":"gamePlayerSpawn","tick":-1000000000000000}`,
		`{"type":"gameUpdate","players":[null]}`, `{"type":"gameUpdate","players":[{"newSegments":[1,2,3]}]}`,
		`{"type":"gameUpdate","players":[{"openX":0,"openY":3e38}]}`, `{"type":"gameUpdate","players":[{"tail":{"x":-2e6}}]}`,
		`{"type":"gamePlayerSpawn","player":{"walls":[0,0,0,2e6]}}`, `{"type":"gameItems","items":[{"fromX":2e6}]}`,
		`{"type":"gamePlayerDead","contactX":2e6}`, `{"type":"gameItems","items":[{"size":2e6}]}`,
		`{"type":"gameUpdate","players":[{"speed":-1}]}`, `{"type":"gamePlayerSpawn","player":{"speed":1e9}}`,
		`{"type":"gameUpdate","players":[{"powers":{"until":1e300}}]}`, `{"type":"gameUpdate","players":[{"powers":{"holds":"a b"}}]}`,
		`{"type":"gameUpdate","players":[{"powers":{"<b>":1}}]}`, `{"type":"gameSettings","gameSettings":{"catalog":{"name":"no word"}}}`,
	} {
		if got, err := Parse([]byte(text), json.Unmarshal); err == nil {
			t.Errorf("%s became %+v", text, got)
		}
	}
	var w writer
	body := w.open(sectionTick)
	w.int(10 * maxTick)
	w.close(body)
	if _, err := goldens["classic"].decoder().Decode(w.bytes); err == nil {
		t.Error("a binary stream may start on any tick")
	}
}
