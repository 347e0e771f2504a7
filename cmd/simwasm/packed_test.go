package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"reflect"
	"testing"
	"unsafe"

	"tronio/internal/play/predict"
	"tronio/internal/wire"
)

var rewrite = flag.Bool("rewrite", false, "write "+samplesFile+" afresh")

// samplesFile has packed answers beside their JSON. The page's tests unpack each, and compare.
const samplesFile = "../../client/test/packed_samples.txt"

// asksForResync reads the answer of receive or poll.
func asksForResync() bool { return unsafe.Slice((*float64)(packedNumbers()), 3)[2] != 0 }

// fill gives every exported field below a value a number or a text of its own, so a field that is
// added to a message changes the samples. Each list gets two entries.
func fill(value reflect.Value, serial *int) {
	*serial++
	switch kind := value.Kind(); {
	case !value.CanSet():
	case value.Type() == reflect.TypeFor[wire.Powers]():
		value.Set(reflect.ValueOf(wire.Powers{{Name: "holds", Item: "gun"}, {Name: "until", Number: float64(*serial)}}))
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem(), serial)
	case kind == reflect.Struct:
		for _, field := range value.Fields() {
			fill(field, serial)
		}
	case kind == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 2, 2))
		fill(value.Index(0), serial)
		fill(value.Index(1), serial)
	case kind == reflect.String:
		value.SetString(fmt.Sprintf("é%d", *serial))
	case kind == reflect.Bool:
		value.SetBool(true)
	default:
		value.Set(reflect.ValueOf(float64(*serial) + 0.5).Convert(value.Type()))
	}
}

func filled[T any]() *T {
	value := new(T)
	fill(reflect.ValueOf(value).Elem(), new(int))
	return value
}

func TestPackedSamplesHaveEveryField(t *testing.T) {
	p := packer{texts: map[string]int{}}
	var samples bytes.Buffer
	addSample := func(kind string, want any) {
		extras := json.RawMessage("[]")
		if p.answer() > 0 {
			extras = result.Bytes()
		}
		sample := map[string]any{"kind": kind, "want": want, "numbers": p.numbers, "extras": extras}
		if err := json.NewEncoder(&samples).Encode(sample); err != nil {
			t.Fatal(err)
		}
	}

	full := filled[wire.Update]()
	full.Type = wire.TypeUpdate
	bare := &wire.Update{
		Type: wire.TypeUpdate, Players: []*wire.Moving{{NewSegments: []float32{}}}, Items: []wire.Item{{}}, Effects: []wire.Effect{{}},
	}
	// The second answer finds its texts in the table, and the third follows a table that was full.
	for i, messages := range [][]wire.Message{{full, &wire.Pong{Type: wire.TypePong}, bare}, {full}, {bare}} {
		for n := 0; i == 2 && n <= maxTexts; n++ {
			p.text(fmt.Sprint(n))
		}
		p.begin()
		p.flag(false)
		p.messages(messages)
		addSample("messages", messages)
	}
	pose := filled[predict.Pose]()
	p.begin()
	p.pose(pose)
	addSample("poses", []*predict.Pose{pose})

	if *rewrite {
		if err := os.WriteFile(samplesFile, samples.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(samplesFile); err != nil || !bytes.Equal(stored, samples.Bytes()) {
		t.Errorf("the packed form or a message has changed (%v): run this test with -rewrite, and then the page's tests", err)
	}
}

func TestSteerIsSendWithoutJSON(t *testing.T) {
	loadAfresh()
	predictor.Rules.Binary = wire.BinaryVersion
	write(`{"type":"update","player":{"angle":2,"maxTurn":0.1,"throttle":0.5},"seat":1}`)
	length := send(0)
	want := result.String()
	result.Reset()
	if steer(2, 0.1, 0.5, 1, 0) != length || length <= 0 || result.String() != want {
		t.Errorf("got %q, want %q", result.String(), want)
	}
}
