package wirejson

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems/builtin"
)

func run(aim ecs.Heading, throttle uint8) wire.Request {
	return wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim, Throttle: throttle}}
}

func steer(aim ecs.Heading, maxTurn uint16) wire.Request {
	return wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: aim, MaxTurn: maxTurn}}
}

var good = map[string]wire.Request{
	`{"type":"login"}`: {Kind: wire.KindLogin},
	`{"type":"login","name":"Ada","token":null,"spectate":true,"hat":[1]}`: {Kind: wire.KindLogin, Name: "Ada", Spectate: true},
	` {"token":"a.b", "type":"login"}` + "\r\n":                            {Kind: wire.KindLogin, Token: "a.b"},
	`{"type":"update","player":{"angle":-1.5707963}}`:                      steer(49152, 0),
	`{"type":"update","player":{"angle":3e38}}`:                            steer(0, 0),
	`{"type":"update","player":{"angle":0,"maxTurn":0.314159}}`:            steer(0, 3277),
	`{"type":"update","player":{"angle":0,"throttle":1}}`:                  run(0, 255),
	`{"type":"update","player":{"throttle":0.5,"angle":0}}`:                run(0, 128),
	`{"type":"update","player":{"angle":0,"throttle":null}}`:               run(0, 0),
	`{"type":"action","action":"heavy","behind":11}`:                       {Kind: wire.KindAction, Action: ecs.Heavy, Behind: 11},
	`{"type":"update","player":{"angle":0,"maxTurn":1e-9}}`:                steer(0, 1),
	`{"type":"update","player":{"angle":0,"maxTurn":6.2832}}`:              steer(0, 0),
	`{"type":"update","player":{"angle":0},"tick":0}`:                      {Kind: wire.KindSteer, Stamped: true},
	`{"type":"update","player":{"angle":0},"tick":1e30}`:                   {Kind: wire.KindSteer, Stamped: true, Tick: 1 << 53},
	`{"type":"ping","time":123.4}`:                                         {Kind: wire.KindPing, Time: 123.4},
	`{"type":"ping","id":7,"player":"x","tick":[]}`:                        {Kind: wire.KindPing},
	`{"type":"update","player":{"angle":0},"name":1,"id":2}`:               steer(0, 0),
	`{"type":"ready"}`:               {Kind: wire.KindReady, Ready: true},
	`{"type":"ready","ready":false}`: {Kind: wire.KindReady},
	`{"type":"chat","text":"hi"}`:    {Kind: wire.KindChat, Text: "hi"},
	`{"type":"kick","id":"a"}`:       {Kind: wire.KindKick, Target: "a"},
	`{"type":"ping"}`:                {Kind: wire.KindPing},
	`{"type":"respawn"}`:             {Kind: wire.KindRespawn},
	`{"type":"logout"}`:              {Kind: wire.KindLogout},
	`{"type":"resync"}`:              {Kind: wire.KindResync},
}

var wrong = map[string]string{
	``: "JSON object", `hello`: "JSON object", `[]`: "JSON object", `{"type":"ping"}x`: "JSON object",
	strings.Repeat("[", 4000):                                "JSON object",
	`null`:                                                   `"type"`,
	`{"type":"kick"}`:                                        `"id"`,
	`{"type":"configure"}`:                                   `"settings"`,
	`{"type":7}`:                                             "type must be a string",
	`{"type":"dance\u001b"}`:                                 `"dance\x1b"`,
	`{"type":"login","name":5}`:                              "name must be a string",
	`{"type":"login","spectate":"yes"}`:                      "spectate must be true or false",
	`{"type":"update"}`:                                      "player.angle",
	`{"type":"update","player":3}`:                           "player must be an object",
	`{"type":"update","player":{"angle":null}}`:              "player.angle",
	`{"type":"update","player":{"angle":"1"}}`:               "player.angle must be a finite number",
	`{"type":"update","player":{"angle":1e999}}`:             "player.angle must be a finite number",
	`{"type":"update","player":{"angle":-4e38}}`:             "player.angle must fit",
	`{"type":"update","player":{"angle":1,"throttle":255}}`:  "player.throttle must be from 0 to 1",
	`{"type":"update","player":{"angle":1,"throttle":-0.1}}`: "player.throttle must be from 0 to 1",
	`{"type":"update","player":{"angle":1,"throttle":true}}`: "player.throttle",
	`{"type":"action","action":"fire","behind":256}`:         "behind must be",
	`{"type":"action","action":"fire","behind":-1}`:          "behind must be",
	`{"type":"action","action":"fire","behind":1.5}`:         "behind must be",
	`{"type":"update","player":{"angle":1,"maxTurn":-1}}`:    "player.maxTurn",
	`{"type":"update","player":{"angle":1},"tick":1.5}`:      "tick",
}

func TestRequestsDecode(t *testing.T) {
	var d Decoder // shared, so that one message must not leak into the next
	for text, want := range good {
		if got, problem := d.Decode([]byte(text)); problem != nil || got != want {
			t.Errorf("%s: %+v, %v; want %+v", text, got, problem, want)
		}
	}
}

func TestWrongRequestsSayWhatIsWrong(t *testing.T) {
	var d Decoder
	for text, want := range wrong {
		if _, problem := d.Decode([]byte(text)); problem == nil || problem.Code != wire.BadMessage || !strings.Contains(problem.Message, want) {
			t.Errorf("%.60s: %+v, want a mention of %s", text, problem, want)
		}
	}
}

func TestDecodedTextOutlivesTheFrame(t *testing.T) {
	frame := []byte(`{"type":"login","name":"Ada","token":"t"}`)
	request, _ := new(Decoder).Decode(frame)
	clear(frame)
	if request.Name != "Ada" || request.Token != "t" {
		t.Errorf("%+v", request)
	}
}

func FuzzAnyFrameGivesARequestOrAnErrorThatCanBeSent(f *testing.F) {
	for text := range good {
		f.Add([]byte(text))
	}
	for text := range wrong {
		f.Add([]byte(text))
	}
	f.Add([]byte(`{"type":"configure","settings":{"mode":"snake","bots":2,"gun":false}}`))
	f.Add([]byte(`{"mode":"party","maxPlayers":4,"public":true}`))
	f.Add([]byte(`{"type":"action","action":"fire","tick":7}`))
	f.Add([]byte(`{"type":"gameUpdate","tick":2,"players":[{"id":"a","x":1.5,"newSegments":[1,2,3,4]}]}`))
	f.Fuzz(func(t *testing.T, frame []byte) {
		if change, err := DecodeRoomChange(frame); (change == nil) == (err == nil) || err != nil && len(err.Error()) > 600 {
			t.Fatalf("settings %+v and error %v", change, err)
		}
		if message, err := wire.Parse(frame, Unmarshal); message != nil && err != nil {
			t.Fatalf("message %+v and error %v", message, err)
		}
		request, problem := new(Decoder).Decode(frame)
		if (request.Kind == 0) == (problem == nil) {
			t.Fatalf("request %+v and problem %+v", request, problem)
		}
		var answer wire.Message = problem
		if problem == nil {
			if request.Change != nil {
				request.Change.Others = nil // These names are kept only for an error message, and are never sent.
			}
			if again, problem := new(Decoder).Decode(AppendRequest(nil, request)); !reflect.DeepEqual(again, request) {
				t.Fatalf("%+v became %+v, %v", request, again, problem)
			}
			answer = &wire.Pong{Type: request.Name + string(frame), Time: request.Time}
		}
		var out []byte
		if err := Append(&out, answer); err != nil || !utf8.Valid(out) || !json.Valid(out) {
			t.Fatalf("%q, %v", out, err)
		}
	})
}

func TestUpdateForOneViewerIsValidJSON(t *testing.T) {
	var frame []byte
	err := Append(&frame, &wire.Update{Type: wire.TypeUpdate, Partial: true, Players: []*wire.Moving{{}, {}}})
	if err != nil || !json.Valid(frame) {
		t.Errorf("%q, %v", frame, err)
	}
}

func TestEveryModesMessagesAreWhatTheStandardLibraryWritesAndReads(t *testing.T) {
	powers := wire.Powers{{Name: "charge", Number: 0.5}, {Name: "holds", Item: "gun"}}
	messages := []wire.Message{
		&wire.Update{Type: wire.TypeUpdate, Players: []*wire.Moving{{Traits: wire.Traits{Speed: 3, Gap: true, Powers: powers}}, {}}},
		&wire.Room{Type: wire.TypeRoom, Options: ecs.Values{"gun": {IsSwitch: true}, "shotRange": {Number: 12.5}}},
	}
	for _, mode := range builtin.Modes() {
		w, _ := ecs.NewWorld(mode.WithEveryRule().Settings(2), 1)
		sim, err := mode.Start(w)
		if err != nil {
			t.Fatal(err)
		}
		messages = append(messages, &wire.Settings{Type: wire.TypeSettings, Rules: wire.RulesOf(sim)})
	}
	for _, message := range messages {
		var frame []byte
		err := Append(&frame, message)
		want, _ := json.Marshal(message)
		if read, _ := wire.Parse(frame, Unmarshal); err != nil || string(frame) != string(want) || !reflect.DeepEqual(read, message) {
			t.Errorf("%s became %s and then %+v, %v", want, frame, read, err)
		}
	}

	// A rider's list of powers keeps its storage when they have run out.
	var frame []byte
	Append(&frame, &wire.Update{Players: []*wire.Moving{{Traits: wire.Traits{Powers: powers[:0]}}}})
	if strings.Contains(string(frame), "powers") {
		t.Errorf("%s", frame)
	}
}

func TestSkimKnowsAnUpdateWithoutParsingIt(t *testing.T) {
	var frame []byte
	Append(&frame, &wire.Update{Type: wire.TypeUpdate})
	if gist, err := Skim(frame[:len(frame)-1]); err != nil || gist.Type != wire.TypeUpdate {
		t.Errorf("%+v, %v", gist, err)
	}
}

func TestRoomSettingsAreReadAsPeopleWriteThem(t *testing.T) {
	for body, want := range map[string]string{
		"": "", "null": "", "\ufeff{\r\n \"Bots\": 2\r\n}\r\n": "", `{"bots":null}`: "",
		`{"bots":"2"}`: "bots must be a whole number", `{"rounds":1.5}`: "rounds must be a whole number",
		`{"public":1}`: "public must be true or false", `{"max_players":4}`: "",
		`{"bots":2,}`: "at byte 11", `{"bots":2.0}`: "or point", `[]`: "JSON object", `{}{}`: "JSON object",
	} {
		change, err := DecodeRoomChange([]byte(body))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) || strings.Contains(body, "Bots") && *change.Bots != 2 {
			t.Errorf("%q: %+v, %v; want %q", body, change, err, want)
		}
	}
	// Only a room knows its mode's options, so it is told to report the names that are none.
	if change, _ := DecodeRoomChange([]byte(`{"max_players":4}`)); !change.Strict || change.Options["max_players"].Number != 4 {
		t.Errorf("%+v", change)
	}
	_, problem := new(Decoder).Decode([]byte(`{"type":"configure","settings":{"bots":"2"}}`))
	if problem.Code != wire.BadSetting || !strings.HasPrefix(problem.Message, "settings.bots must be a whole number") {
		t.Errorf("%+v", problem)
	}
}
