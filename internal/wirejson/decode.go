package wirejson

import (
	"math"
	"unsafe"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/decoder"

	"tronio/ecs"
	"tronio/internal/wire"
)

// steerFields is an "update", which nearly every frame is. JSON cannot spell NaN,
// so NaN marks a number that was left out, with no pointer to allocate.
type steerFields struct {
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
		Name     string `json:"name"`
		Token    string `json:"token"`
		Spectate bool   `json:"spectate"`
		Binary   int    `json:"binary"`
	}
	wireFields struct {
		Binary int `json:"binary"`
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
		Settings *wire.RoomChange `json:"settings"`
	}
)

var fieldSamples = []any{
	&steerFields{}, &typeField{}, &loginFields{}, &actionFields{}, &pingFields{}, &readyFields{}, &chatFields{}, &targetFields{}, &configureFields{},
	&wireFields{},
}

// kinds has the request behind each type of message.
var kinds = map[string]wire.Kind{
	"login": wire.KindLogin, "update": wire.KindSteer, "respawn": wire.KindRespawn, "logout": wire.KindLogout,
	"resync": wire.KindResync, "ping": wire.KindPing, "watch": wire.KindWatch, "ready": wire.KindReady, "chat": wire.KindChat,
	"action": wire.KindAction, "start": wire.KindStart, "stop": wire.KindStop, "configure": wire.KindConfigure, "kick": wire.KindKick,
	"wire": wire.KindWire,
}

var api = sonic.Config{ValidateString: true, CaseSensitive: true}.Froze()

// Decoder reads one client's messages, and allocates nothing to read an input. The
// zero value is ready to use.
type Decoder struct {
	sonic decoder.Decoder
	steer steerFields
}

// Decode returns the request in one text frame, or what is wrong with it.
func (d *Decoder) Decode(data []byte) (wire.Request, *wire.Error) {
	f, absent := &d.steer, math.NaN()
	f.Type, f.Player.Angle, f.Player.MaxTurn, f.Tick = "", absent, absent, absent
	// f.Type points into the frame, and does not outlive this call. Copying every
	// frame instead was nearly all of a busy server's garbage.
	d.sonic.Reset(unsafe.String(unsafe.SliceData(data), len(data)))
	d.sonic.SetOptions(decoder.OptionValidateString | decoder.OptionCaseSensitive)
	if d.sonic.Decode(f) == nil && d.sonic.CheckTrailings() == nil && f.Type == "update" {
		return f.request()
	}
	head, problem := read[typeField](data)
	switch kind := kinds[head.Type]; {
	case problem != nil:
		return wire.Request{}, problem
	case head.Type == "":
		return bad(`a message needs a "type"`)
	case kind == 0:
		return bad("unknown message type %.32q", head.Type)
	default:
		return decodeOther(kind, data)
	}
}

func decodeOther(kind wire.Kind, data []byte) (r wire.Request, problem *wire.Error) {
	switch r.Kind = kind; kind {
	case wire.KindSteer: // or it would have been read already
		problem = wire.Errorf(wire.BadMessage, "%s", explain(data, new(steerFields)))
	case wire.KindLogin:
		var f loginFields
		f, problem = read[loginFields](data)
		r.Name, r.Token, r.Spectate, r.Binary = f.Name, f.Token, f.Spectate, f.Binary
	case wire.KindWire:
		var f wireFields
		f, problem = read[wireFields](data)
		r.Binary = f.Binary
	case wire.KindAction:
		var f actionFields
		if f, problem = read[actionFields](data); problem == nil {
			return f.request()
		}
	case wire.KindPing:
		var f pingFields
		f, problem = read[pingFields](data)
		r.Time = f.Time
	case wire.KindReady:
		var f readyFields
		f, problem = read[readyFields](data)
		r.Ready = f.Ready == nil || *f.Ready
	case wire.KindChat:
		var f chatFields
		f, problem = read[chatFields](data)
		r.Text = f.Text
	case wire.KindWatch, wire.KindKick:
		var f targetFields
		if f, problem = read[targetFields](data); problem == nil && f.ID == "" {
			return bad(`this message needs the "id" of a player`)
		}
		r.Target = f.ID
	case wire.KindConfigure:
		var f configureFields
		if f, problem = read[configureFields](data); problem != nil {
			problem.Code = wire.BadSetting
		} else if f.Settings == nil {
			return bad(`configure needs "settings"`)
		}
		r.Change = f.Settings
	}
	if problem != nil {
		return wire.Request{}, problem
	}
	return r, nil
}

func read[Fields any](data []byte) (fields Fields, problem *wire.Error) {
	if api.Unmarshal(data, &fields) != nil {
		problem = wire.Errorf(wire.BadMessage, "%s", explain(data, new(Fields)))
	}
	return fields, problem
}

func (f *steerFields) request() (wire.Request, *wire.Error) {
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
	r := wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: ecs.HeadingOf(angle), MaxTurn: ecs.TurnLimit(maxTurn)}}
	if math.IsNaN(f.Tick) {
		return r, nil
	}
	return stamp(r, f.Tick)
}

var actions = map[string]ecs.Action{"jump": ecs.Jump, "dash": ecs.Dash, "fire": ecs.Fire}

func (f *actionFields) request() (wire.Request, *wire.Error) {
	r := wire.Request{Kind: wire.KindAction, Action: actions[f.Action]}
	if r.Action == 0 {
		return bad("action must be jump, dash or fire, not %.32q", f.Action)
	}
	if f.Tick == nil {
		return r, nil
	}
	return stamp(r, *f.Tick)
}

func stamp(r wire.Request, tick float64) (wire.Request, *wire.Error) {
	if tick < 0 || tick != math.Floor(tick) {
		return bad("tick must be a whole number, 0 or more")
	}
	r.Stamped, r.Tick = true, int64(min(tick, 1<<53))
	return r, nil
}

func bad(format string, args ...any) (wire.Request, *wire.Error) {
	return wire.Request{}, wire.Errorf(wire.BadMessage, format, args...)
}
