package wire

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/systems"
)

// golden is a stream's frames, as JSON and as bytes. Stored streams depend on these
// bytes: never change one.
type golden struct {
	rules  Rules
	frames []goldenFrame
}

type goldenFrame struct{ bytes, messages string }

const (
	ada = `"id":"00112233-4455-6677-8899-aabbccddeeff","name":"Ada","color":"#22e0ff"`
	bit = `"id":"b","name":"Bit","color":"#ff8a1f"`
)

// The codec reads only these parts of a catalog. They are spelled out, so that a new rule moves no byte.
var (
	partyCatalog = systems.Catalog{
		Items:   []systems.ItemEntry{{Name: "gun"}, {Name: "shot"}, {Name: "bomb"}, {Name: "zone"}},
		Effects: []systems.Effect{{Name: "shot"}, {Name: "hole"}},
		Powers: []systems.PowerEntry{
			{Name: "charge", Type: ecs.FloatField}, {Name: "fireReady", Type: ecs.DeadlineField}, {Name: "holds", Type: ecs.KeyField},
			{Name: "holdsUntil", Type: ecs.DeadlineField}, {Name: "lives", Type: ecs.WholeField},
		},
	}
	footCatalog = systems.Catalog{OnFoot: true, Powers: []systems.PowerEntry{
		{Name: "height", Type: ecs.WholeField}, {Name: "meter", Type: ecs.WholeField}, {Name: "velocityUp", Type: ecs.WholeField},
		{Name: "velocityX", Type: ecs.WholeField}, {Name: "velocityY", Type: ecs.WholeField},
	}}
	// oddFootCatalog has a height that is no whole number, and only one velocity.
	oddFootCatalog = systems.Catalog{OnFoot: true, Powers: []systems.PowerEntry{{Name: "height", Type: ecs.FloatField}, {Name: "velocityX", Type: ecs.WholeField}}}

	snakeCatalog = systems.Catalog{Tails: true, Items: []systems.ItemEntry{{Name: "fruit"}}}
)

func rulesOf(settings ecs.Settings, catalog systems.Catalog) Rules {
	return Rules{settings, About{Catalog: catalog}}
}

// The first three frames of classic are the example in docs/protocol-binary.md.
var goldens = map[string]golden{
	"classic": {rulesOf(ecs.Classic(), systems.Catalog{}), []goldenFrame{
		{"031f 00000000112233445566778899aabbccddeeff034164610723323265306666  040e 00020000c8420000484300000000  0100", `
			{"type":"gamePlayerSpawn","tick":1,"player":{` + ada + `,"x":100,"y":200,"state":"alive","walls":[],"openX":100,"openY":200}}
			{"type":"gameUpdate","tick":2,"time":33.333,"players":[{` + ada + `,"x":110,"y":200,"state":"alive","newSegments":[]}]}`},
		{"0100", `
			{"type":"gameUpdate","tick":4,"time":66.667,"players":[{` + ada + `,"x":120,"y":200,"state":"alive","score":1,"newSegments":[]}]}`},
		{"0104 0c808002", `
			{"type":"gameUpdate","tick":6,"time":100,"players":[{` + ada + `,"x":125,"y":205,"angle":1.5707964,"state":"alive","score":2,"newSegments":[100,200,125,200]}]}`},
		{"0614 000200010104676f6e650000fa4200005b430201  0d04 78563412  0100", `
			{"type":"gamePlayerDead","tick":7,"player":{` + ada + `,"x":125,"y":210,"angle":1.5707964,"state":"dead","score":2},"killerId":"gone","contactX":125,"contactY":219,"best":2,"kills":1}
			{"type":"gameUpdate","tick":8,"time":133.333,"checksum":305419896,"players":[{` + ada + `,"x":125,"y":210,"angle":1.5707964,"state":"dead","score":2,"newSegments":[125,200,125,210]}]}`},
		{"0701 00  0100", `{"type":"gameUpdate","tick":10,"time":166.667,"players":[]}`},
	}},
	// A stream that starts late, with each kind of turn, and a rider that stops.
	"turns": {rulesOf(ecs.Party(2), partyCatalog), []goldenFrame{
		{"0202 cc0f  0100", `{"type":"gameUpdate","tick":1000,"time":16666.667,"players":[]}`},
		{"0311 0000010162034269740723666638613166  040e 00020000c8420000484300000000  0104 0c808002", `
			{"type":"gamePlayerSpawn","tick":1001,"player":{` + bit + `,"x":100,"y":200,"state":"alive","walls":[],"openX":100,"openY":200}}
			{"type":"gameUpdate","tick":1002,"time":16700,"players":[{` + bit + `,"x":105,"y":205,"angle":1.5707964,"state":"alive","newSegments":[100,200,105,200]}]}`},
		{"0101 09", `
			{"type":"gameUpdate","tick":1004,"time":16733.333,"players":[{` + bit + `,"x":100,"y":210,"angle":1.5707964,"state":"alive","score":1,"newSegments":[105,200,105,205,105,205,100,205]}]}`},
		{"0104 00800200", `
			{"type":"gameUpdate","tick":1006,"time":16766.667,"players":[{` + bit + `,"x":100,"y":210,"angle":1.5707964,"state":"alive","score":1,"newSegments":[]}]}`},
	}},
	// A rider that turns alike on every tick has no record.
	"curves": {rulesOf(ecs.Party(2), partyCatalog), []goldenFrame{
		{"0311 0000010162034269740723666638613166  040e 00020000c8420000484300000000  0104 07ffff01", `
			{"type":"gamePlayerSpawn","tick":1,"player":{` + bit + `,"x":100,"y":200,"state":"alive","walls":[],"openX":100,"openY":200}}
			{"type":"gameUpdate","tick":2,"time":33.333,"players":[{` + bit + `,"x":95,"y":195,"angle":-3.1415927,"state":"alive","newSegments":[100,200,100,195]}]}`},
		{"0f00", `
			{"type":"gameUpdate","tick":4,"time":66.667,"players":[{` + bit + `,"x":100,"y":200,"state":"alive","score":1,"newSegments":[100,195,95,195,95,195,95,200]}]}`},
	}},
	// A ghost drifts with no record, and earns nothing.
	"ghost": {rulesOf(ecs.Party(2), partyCatalog), []goldenFrame{
		{"0311 0000010162034269740723666638613166  051d 00000000c842000048430000000001090000000000000000021b010000", `
			{"type":"gamePlayerSpawn","sync":true,"player":{` + bit + `,"x":100,"y":200,"state":"dead","score":9,"walls":[],"openX":100,"openY":200}}`},
		{"0104 00800101", `
			{"type":"gameUpdate","tick":2,"time":33.333,"players":[{` + bit + `,"x":100,"y":200,"state":"dead","score":9,"newSegments":[],"gap":true}]}`},
		{"0100", `
			{"type":"gameUpdate","tick":4,"time":66.667,"players":[{` + bit + `,"x":110,"y":200,"state":"dead","score":9,"newSegments":[],"openX":110,"openY":200,"gap":true}]}`},
	}},
	"party": {rulesOf(ecs.Party(2), partyCatalog), []goldenFrame{
		{"0311 0001010162034269740723666638613166  0539 000000009643000048430000140303090c01a00600fe8f030000010201febf0cfe9f060080a0060180900300809003000000021b01fe8f0300  0e0d 320700004a420000704227f80a", `
			{"type":"gamePlayerSpawn","sync":true,"player":{` + bit + `,"bot":true,"x":300,"y":200,"state":"alive","score":9,"best":20,"kills":3,"walls":[100,100,100,200,150,200,200,200],"missing":[1],"openX":250,"openY":200,"powers":{"holds":"gun","holdsUntil":400}}}
			{"type":"gameItems","items":[{"id":7,"kind":"bomb","x":50.5,"y":60,"tick":-20,"untilTick":700}]}`},
		{"0810 2708d403c800025c0080984300004843  0901 07  0a0f 0204020000c8420000164300001042  0b09 0000c8420000484378  0124 00c00c023a010000805000fedf030001feaf09fe9f06008070010080c004008070000100", `
			{"type":"gameUpdate","tick":2,"time":33.333,"edge":{"safe":100,"warned":200,"fallsTick":120},"items":[{"id":8,"kind":"shot","x":980,"y":200,"fromX":305,"fromY":200,"tick":1,"untilTick":46}],"itemsGone":[7],"effects":[{"kind":"hole","tick":2,"x":100,"y":150,"radius":36,"playerId":"b"}],"players":[{` + bit + `,"x":310,"y":200,"state":"alive","score":9,"newSegments":[100,100,100,114,100,186,100,200],"removed":[0],"openX":250,"openY":200,"powers":{"holds":"gun","holdsUntil":400,"fireReady":31}}]}`},
	}},
	// A rider slows down, leaves a gap, and has powers of each type. It costs nothing while that lasts.
	"strides": {rulesOf(ecs.Party(2), partyCatalog), []goldenFrame{
		{"0311 0000010162034269740723666638613166  040e 00020000c8420000484300000000  010f 00c001130000003f0a030600004040", `
			{"type":"gamePlayerSpawn","tick":1,"player":{` + bit + `,"x":100,"y":200,"state":"alive","walls":[],"openX":100,"openY":200}}
			{"type":"gameUpdate","tick":2,"time":33.333,"players":[{` + bit + `,"x":108,"y":200,"state":"alive","newSegments":[100,200,105,200],"speed":3,"powers":{"charge":0.5,"fireReady":7,"lives":-2}}]}`},
		{"0100", `
			{"type":"gameUpdate","tick":4,"time":66.667,"players":[{` + bit + `,"x":114,"y":200,"state":"alive","score":1,"newSegments":[],"speed":3,"powers":{"charge":0.5,"fireReady":7,"lives":-2}}]}`},
		{"010e 00c0011100000000000300004040", `
			{"type":"gameUpdate","tick":6,"time":100,"players":[{` + bit + `,"x":120,"y":200,"state":"alive","score":2,"newSegments":[105,200,114,200],"openX":120,"openY":200,"speed":3,"gap":true,"powers":{"fireReady":7}}]}`},
		{"0100", `
			{"type":"gameUpdate","tick":8,"time":133.333,"players":[{` + bit + `,"x":126,"y":200,"state":"alive","score":2,"newSegments":[],"openX":126,"openY":200,"speed":3,"gap":true}]}`},
		{"0819 4f01f401f40102a0090000964300009643000048430000a042  0104 00800110", `
			{"type":"gameUpdate","tick":10,"time":166.667,"items":[{"id":1,"kind":"zone","x":500,"y":500,"fromX":300,"fromY":300,"tick":9,"untilTick":600,"fromSize":200,"size":80}],"players":[{` + bit + `,"x":136,"y":200,"state":"alive","score":3,"newSegments":[],"openX":131,"openY":200}]}`},
	}},
	// A rider on foot starts to run, runs on for nothing, jumps as it is pushed, is put between two 32nds, and dies.
	"on foot": {rulesOf(ecs.Party(2), footCatalog), []goldenFrame{
		{"0311 0000010162034269740723666638613166  040e 00020000c8420000484300000000  0100", `
			{"type":"gamePlayerSpawn","tick":1,"player":{` + bit + `,"x":100,"y":200,"state":"alive","walls":[],"openX":100,"openY":200}}
			{"type":"gameUpdate","tick":2,"time":33.333,"players":[{` + bit + `,"x":100,"y":200,"state":"alive","newSegments":[]}]}`},
		{"0107 0082018c010001", `
			{"type":"gameUpdate","tick":4,"time":66.667,"players":[{` + bit + `,"x":103.28125,"y":200,"state":"alive","score":1,"newSegments":[],"openX":103.28125,"openY":200,"gap":true,"powers":{"velocityX":70}}]}`},
		{"0100", `
			{"type":"gameUpdate","tick":6,"time":100,"players":[{` + bit + `,"x":107.65625,"y":200,"state":"alive","score":2,"newSegments":[],"openX":107.65625,"openY":200,"gap":true,"powers":{"velocityX":70}}]}`},
		{"0109 0dd602cc0100400005", `
			{"type":"gameUpdate","tick":8,"time":133.333,"players":[{` + bit + `,"x":112.03125,"y":199.90625,"angle":1.5707964,"state":"alive","score":2,"newSegments":[],"openX":112.03125,"openY":199.90625,"gap":true,"powers":{"height":358,"velocityUp":171,"velocityX":70}}]}`},
		{"0110 00c8043f000218010040f01f60000000", `
			{"type":"gameUpdate","tick":10,"time":166.667,"players":[{` + bit + `,"x":116.015625,"y":200,"angle":1.5707964,"state":"alive","score":3,"newSegments":[],"openX":116.015625,"openY":200,"gap":true,"powers":{"height":652,"meter":12,"velocityUp":139,"velocityX":70}}]}`},
		{"060e 000200000000ec42000048430000  010f 00ce018b01009502a10b0200003a00", `
			{"type":"gamePlayerDead","tick":11,"player":{` + bit + `,"x":118.015625,"y":200,"angle":1.5707964,"state":"dead","score":3},"contactX":118,"contactY":200}
			{"type":"gameUpdate","tick":12,"time":200,"players":[{` + bit + `,"x":118.015625,"y":200,"angle":1.5707964,"state":"dead","score":3,"newSegments":[],"openX":118.015625,"openY":200}]}`},
	}},
	"odd on foot": {rulesOf(ecs.Party(2), oddFootCatalog), []goldenFrame{
		{"0311 0000010162034269740723666638613166  0522 00000000c84200004843000000000300030000003f3f010000000000000200010000", `
			{"type":"gamePlayerSpawn","sync":true,"player":{` + bit + `,"x":100,"y":200,"state":"alive","walls":[],"openX":100,"openY":200,"gap":true,"powers":{"height":0.5,"velocityX":-32}}}`},
		{"0109 0044010000c03f0040", `
			{"type":"gameUpdate","tick":2,"time":33.333,"players":[{` + bit + `,"x":98,"y":201,"state":"alive","newSegments":[],"openX":98,"openY":201,"gap":true,"powers":{"height":1.5,"velocityX":-32}}]}`},
	}},
	// A trail whose length is not its score: at first it has no end, and then one that follows.
	"tails": {rulesOf(ecs.Snake(), snakeCatalog), []goldenFrame{
		{"0311 0000010162034269740723666638613166  0525 00000000964300004843000000000307000200002040fe9f060000000000020001fe9f0600", `
			{"type":"gamePlayerSpawn","sync":true,"player":{` + bit + `,"x":300,"y":200,"state":"alive","score":7,"walls":[],"openX":200,"openY":200,"speed":2.5}}`},
		{"0104 00802003", `
			{"type":"gameUpdate","tick":2,"time":33.333,"players":[{` + bit + `,"x":305,"y":200,"state":"alive","score":7,"newSegments":[],"speed":2.5}]}`},
		{"0105 008020d801", `
			{"type":"gameUpdate","tick":4,"time":66.667,"players":[{` + bit + `,"x":310,"y":200,"state":"alive","score":7,"newSegments":[],"tail":{"wall":0,"x":202,"y":200},"speed":2.5}]}`},
		{"0100", `
			{"type":"gameUpdate","tick":6,"time":100,"players":[{` + bit + `,"x":315,"y":200,"state":"alive","score":7,"newSegments":[],"tail":{"wall":0,"x":207,"y":200},"speed":2.5}]}`},
	}},
	"snake": {rulesOf(ecs.Snake(), snakeCatalog), []goldenFrame{
		{"0311 0000010162034269740723666638613166  0532 000000009643000048430000000003c8010000fe9f0600040001fe9f06fe9f060080a0060000020001fe9f060000fe9f0600", `
			{"type":"gamePlayerSpawn","sync":true,"player":{` + bit + `,"x":300,"y":200,"state":"alive","score":200,"firstWall":4,"walls":[200,100,200,200],"openX":200,"openY":200}}`},
		{"0807 11ac02e8031400  0c06 000080148010  0100", `
			{"type":"gameUpdate","tick":2,"time":33.333,"view":{"left":0,"top":0,"right":1280,"bottom":1024},"items":[{"id":300,"kind":"fruit","x":1000,"y":20}],"players":[{` + bit + `,"x":310,"y":200,"state":"alive","score":200,"newSegments":[],"tail":{"wall":4,"x":200,"y":110}}]}`},
		{"0104 0030281d", `
			{"type":"gameUpdate","tick":4,"time":66.667,"players":[{` + bit + `,"x":320,"y":200,"state":"alive","score":220,"newSegments":[],"tail":{"wall":4,"x":200,"y":115}}]}`},
		{"0109 008010010200fe9f01", `
			{"type":"gameUpdate","tick":6,"time":100,"players":[{` + bit + `,"x":330,"y":200,"state":"alive","score":220,"newSegments":[],"tail":{"wall":5,"x":330,"y":180}}]}`},
	}},
}

func (f goldenFrame) parse(t testing.TB) (frame []byte, messages []Message) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(f.messages)) {
		message, err := Parse([]byte(line), json.Unmarshal)
		if err != nil {
			t.Fatal(err)
		}
		messages = append(messages, message)
	}
	frame, err := hex.DecodeString(strings.ReplaceAll(f.bytes, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return frame, messages
}

func (g golden) decoder() *Decoder {
	d := new(Decoder)
	d.Reset(g.rules)
	return d
}

func jsonOf(messages []Message) string {
	text, _ := json.Marshal(messages)
	return string(text)
}

func TestGoldenBytesAreWrittenAndRead(t *testing.T) {
	for name, g := range goldens {
		encoder, decoder := new(Encoder), g.decoder()
		encoder.Observe(&Settings{Rules: g.rules})
		stream := encoder.NewStream()
		for i, f := range g.frames {
			frame, messages := f.parse(t)
			encoder.Observe(messages...)
			if got := stream.Append(nil, messages...); string(got) != string(frame) {
				t.Errorf("%s %d: wrote %x", name, i, got)
			}
			if got, err := decoder.Decode(frame); err != nil || jsonOf(got) != jsonOf(messages) {
				t.Errorf("%s %d: read %s, %v\nwant %s", name, i, jsonOf(got), err, jsonOf(messages))
			}
		}
	}
}

func TestGoldenChecksum(t *testing.T) {
	var sum Checksum
	wall := ecs.Segment{A: ecs.Point{X: 1, Y: 2}, B: ecs.Point{X: 3, Y: 4.5}}
	sum.AddRider(wall, 1<<14, true, 9)
	sum.AddWall(7, wall)
	sum.AddItem(5, wall.A)
	if sum != 0x79b25e47 {
		t.Errorf("got %#x", sum)
	}
}

// Two years take ticks past 32 bits, and could take a snake's walls round their numbers.
func TestGoldenMessagesSurviveTheCodecYearsOn(t *testing.T) {
	const years = 1 << 32
	later := func(text, names string, by func(n int64) int64) string {
		return regexp.MustCompile(`"(`+names+`)":-?\d+`).ReplaceAllStringFunc(text, func(field string) string {
			name, digits, _ := strings.Cut(field, ":")
			n, _ := strconv.ParseInt(digits, 10, 64)
			return fmt.Sprint(name, ":", by(n))
		})
	}
	for name, g := range goldens {
		for _, walls := range []int32{math.MaxInt32 - 4, math.MaxInt32} {
			encoder, decoder := new(Encoder), g.decoder()
			settings := &Settings{Rules: g.rules}
			encoder.StartAt(&Update{Tick: years})
			encoder.Observe(settings)
			stream := encoder.NewStream()
			decoder.Decode(stream.Append(nil, settings))
			for i, f := range g.frames {
				f.messages = later(strings.ReplaceAll(f.messages, `"sync"`, `"tick":0,"sync"`), `tick|\w+Tick|\w+Until|\w+Ready`, func(n int64) int64 { return n + years })
				f.messages = later(f.messages, "firstWall|wall", func(n int64) int64 { return int64(int32(n) + walls) })
				_, messages := f.parse(t)
				if update, ok := messages[len(messages)-1].(*Update); ok {
					update.Time = Milliseconds(update.Tick)
				}
				encoder.Observe(messages...)
				if got, err := decoder.Decode(stream.Append(nil, messages...)); err != nil || jsonOf(got) != jsonOf(messages) {
					t.Errorf("%s %d: read %s, %v\nwant %s", name, i, jsonOf(got), err, jsonOf(messages))
				}
			}
		}
	}
}

func TestGoldenInputs(t *testing.T) {
	for text, request := range map[string]Request{
		"000040":         {Kind: KindSteer, Steering: ecs.Steering{Aim: 1 << 14}},
		"300040cd0cac02": {Kind: KindSteer, Steering: ecs.Steering{Aim: 1 << 14, MaxTurn: 3277}, Stamped: true, Tick: 300},
		"900040ff05":     {Kind: KindSteer, Steering: ecs.Steering{Aim: 1 << 14, Throttle: 255}, Stamped: true, Tick: 5},
		"d4010b05":       {Kind: KindAction, Action: ecs.Heavy, Seat: 1, Behind: 11, Stamped: true, Tick: 5},
		"01":             {Kind: KindAction, Action: ecs.Jump},
		"02":             {Kind: KindAction, Action: ecs.Dash},
		"1305":           {Kind: KindAction, Action: ecs.Fire, Stamped: true, Tick: 5},
	} {
		frame := AppendInput(nil, request)
		if got, problem := DecodeInput(frame); hex.EncodeToString(frame) != text || got != request || problem != nil {
			t.Errorf("%+v became %x, and then %+v, %v", request, frame, got, problem)
		}
		for _, broken := range [][]byte{frame[:len(frame)-1], append(frame, 0)} {
			if _, problem := DecodeInput(broken); problem == nil {
				t.Errorf("%x was taken", broken)
			}
		}
	}
}
