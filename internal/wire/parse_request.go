package wire

import (
	"encoding/json"
	"math"
	"slices"

	"tronio/ecs"
)

// SteerFields is an "update" from a client, which nearly every frame is. JSON cannot spell NaN,
// so NaN marks a number that was left out, with no pointer to allocate.
type SteerFields struct {
	Type   string `json:"type"`
	Player struct {
		Angle   float64 `json:"angle"`
		MaxTurn float64 `json:"maxTurn"`
	} `json:"player"`
	Tick float64 `json:"tick"`
}

// The fields of the other messages. Each is read by itself, so that a field means
// nothing, whatever its type, in a message that does not have it.
type (
	typeField struct {
		Type string `json:"type"`
	}
	loginFields struct {
		Name      string `json:"name"`
		Token     string `json:"token"`
		Spectate  bool   `json:"spectate"`
		Redirects bool   `json:"redirects"`
		Binary    int    `json:"binary"`
	}
	wireFields struct {
		Binary int `json:"binary"`
	}
	datagramsFields struct {
		Offer string `json:"offer"`
	}
	actionFields struct {
		Action string   `json:"action"`
		Tick   *float64 `json:"tick"`
	}
	pingFields struct {
		Time float64 `json:"time"`
	}
	readyFields struct {
		Ready *bool `json:"ready"`
	}
	chatFields struct {
		Text string `json:"text"`
	}
	targetFields struct {
		ID string `json:"id"`
	}
	configureFields struct {
		Settings *RoomChange `json:"settings"`
	}
)

// TypeOf returns the type of the message that makes a kind of request.
func TypeOf(kind Kind) string {
	for name, k := range kinds {
		if k == kind {
			return name
		}
	}
	return ""
}

var fieldSamples = []Message{
	&SteerFields{}, &typeField{}, &loginFields{}, &actionFields{}, &pingFields{}, &readyFields{}, &chatFields{}, &targetFields{}, &configureFields{},
	&wireFields{}, &datagramsFields{},
}

// kinds has the request behind each type of message.
var kinds = map[string]Kind{
	"login": KindLogin, "update": KindSteer, "respawn": KindRespawn, "logout": KindLogout,
	"resync": KindResync, "ping": KindPing, "watch": KindWatch, "ready": KindReady, "chat": KindChat,
	"action": KindAction, "start": KindStart, "stop": KindStop, "configure": KindConfigure, "kick": KindKick,
	"wire": KindWire, "datagrams": KindDatagrams,
}

// ParseRequest returns the request in a client's text frame, or what is wrong with it.
func ParseRequest(data []byte, unmarshal Unmarshal) (Request, *Error) {
	// On arm64, sonic refuses a whole frame for one number that is too large, and the error
	// could not name its field without knowing the type.
	head, problem := read[typeField](data, json.Unmarshal)
	switch kind := kinds[head.Type]; {
	case problem != nil:
		return Request{}, problem
	case head.Type == "":
		return bad(`a message needs a "type"`)
	case kind == 0:
		return bad("unknown message type %.32q", head.Type)
	default:
		return parseFields(kind, data, unmarshal)
	}
}

func parseFields(kind Kind, data []byte, unmarshal Unmarshal) (r Request, problem *Error) {
	r.Kind = kind
	switch kind {
	case KindSteer:
		var f SteerFields
		f.Clear()
		if unmarshal(data, &f) == nil {
			return f.Request()
		}
		problem = Errorf(BadMessage, "%s", Explain(data, &f))
	case KindLogin:
		var f loginFields
		f, problem = read[loginFields](data, unmarshal)
		r.Name = f.Name
		r.Token = f.Token
		r.Spectate = f.Spectate
		r.Redirects = f.Redirects
		r.Binary = f.Binary
	case KindWire:
		var f wireFields
		f, problem = read[wireFields](data, unmarshal)
		r.Binary = f.Binary
	case KindDatagrams:
		var f datagramsFields
		f, problem = read[datagramsFields](data, unmarshal)
		r.Text = f.Offer
	case KindAction:
		var f actionFields
		f, problem = read[actionFields](data, unmarshal)
		if problem == nil {
			return f.request()
		}
	case KindPing:
		var f pingFields
		f, problem = read[pingFields](data, unmarshal)
		r.Time = f.Time
	case KindReady:
		var f readyFields
		f, problem = read[readyFields](data, unmarshal)
		r.Ready = f.Ready == nil || *f.Ready
	case KindChat:
		var f chatFields
		f, problem = read[chatFields](data, unmarshal)
		r.Text = f.Text
	case KindWatch, KindKick:
		var f targetFields
		f, problem = read[targetFields](data, unmarshal)
		if problem == nil && f.ID == "" {
			return bad(`this message needs the "id" of a player`)
		}
		r.Target = f.ID
	case KindConfigure:
		var f configureFields
		f, problem = read[configureFields](data, unmarshal)
		if problem != nil {
			problem.Code = BadSetting
		} else if f.Settings == nil {
			return bad(`configure needs "settings"`)
		}
		r.Change = f.Settings
	}
	if problem != nil {
		return Request{}, problem
	}
	return r, nil
}

func read[Fields any](data []byte, unmarshal Unmarshal) (fields Fields, problem *Error) {
	if unmarshal(data, &fields) != nil {
		problem = Errorf(BadMessage, "%s", Explain(data, new(Fields)))
	}
	return fields, problem
}

// Clear marks every field as left out, ready for a frame to be read into it.
func (f *SteerFields) Clear() {
	absent := math.NaN()
	f.Type = ""
	f.Player.Angle = absent
	f.Player.MaxTurn = absent
	f.Tick = absent
}

// Request checks the fields.
func (f *SteerFields) Request() (Request, *Error) {
	angle, maxTurn := f.Player.Angle, f.Player.MaxTurn
	if math.IsNaN(angle) {
		return bad("an update needs player.angle, in radians")
	}
	if math.IsInf(float64(float32(angle)), 0) {
		return bad("player.angle must fit a 32-bit float")
	}
	if maxTurn <= 0 {
		return bad("player.maxTurn must be above 0; leave it out to turn at once")
	}
	r := Request{Kind: KindSteer, Steering: ecs.Steering{Aim: ecs.HeadingOf(angle), MaxTurn: ecs.TurnLimit(maxTurn)}}
	if math.IsNaN(f.Tick) {
		return r, nil
	}
	return stamp(r, f.Tick)
}

func (f *actionFields) request() (Request, *Error) {
	r := Request{Kind: KindAction, Action: ecs.Action(max(0, slices.Index(ecs.ActionNames, f.Action)))}
	if r.Action == 0 {
		return bad("action must be jump, dash or fire, not %.32q", f.Action)
	}
	if f.Tick == nil {
		return r, nil
	}
	return stamp(r, *f.Tick)
}

func stamp(r Request, tick float64) (Request, *Error) {
	if tick < 0 || tick != math.Floor(tick) {
		return bad("tick must be a whole number, 0 or more")
	}
	r.Stamped = true
	r.Tick = int64(min(tick, 1<<53))
	return r, nil
}

func bad(format string, args ...any) (Request, *Error) {
	return Request{}, Errorf(BadMessage, format, args...)
}
