package wirejson

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"strings"
	"unsafe"

	"github.com/bytedance/sonic/decoder"

	"tronio/ecs"
	"tronio/internal/wire"
)

// request has the fields of every client message. JSON cannot spell NaN, so NaN
// marks a number that was left out, with no pointer to allocate.
type request struct {
	Type     string `json:"type"`
	Name     string `json:"name"`
	Token    string `json:"token"`
	Spectate bool   `json:"spectate"`
	Player   struct {
		Angle   float64 `json:"angle"`
		MaxTurn float64 `json:"maxTurn"`
	} `json:"player"`
	Tick float64 `json:"tick"`
	Time float64 `json:"time"`
}

// Decoder reads one client's messages, and allocates nothing to read an input. The
// zero value is ready to use.
type Decoder struct {
	sonic decoder.Decoder
	raw   request
}

// Decode returns the request in one text frame, or what is wrong with it.
func (d *Decoder) Decode(data []byte) (wire.Request, *wire.Error) {
	raw, absent := &d.raw, math.NaN()
	*raw = request{Tick: absent, Time: absent}
	raw.Player.Angle, raw.Player.MaxTurn = absent, absent
	// The strings in raw point into the frame, so any that outlives this call is cloned.
	// Copying every frame instead was nearly all of a busy server's garbage.
	d.sonic.Reset(unsafe.String(unsafe.SliceData(data), len(data)))
	d.sonic.SetOptions(decoder.OptionValidateString | decoder.OptionCaseSensitive)
	if d.sonic.Decode(raw) != nil || d.sonic.CheckTrailings() != nil {
		return wire.Request{}, explain(data)
	}
	switch raw.Type {
	case "update":
		return raw.steer()
	case "login":
		return wire.Request{Kind: wire.KindLogin, Name: strings.Clone(raw.Name), Token: strings.Clone(raw.Token), Spectate: raw.Spectate}, nil
	case "respawn":
		return wire.Request{Kind: wire.KindRespawn}, nil
	case "logout":
		return wire.Request{Kind: wire.KindLogout}, nil
	case "resync":
		return wire.Request{Kind: wire.KindResync}, nil
	case "ping":
		if math.IsNaN(raw.Time) {
			raw.Time = 0
		}
		return wire.Request{Kind: wire.KindPing, Time: raw.Time}, nil
	case "":
		return bad(`a message needs a "type"`)
	}
	return bad("unknown message type %.32q", raw.Type)
}

func (raw *request) steer() (wire.Request, *wire.Error) {
	angle, maxTurn := raw.Player.Angle, raw.Player.MaxTurn
	if math.IsNaN(angle) {
		return bad("an update needs player.angle, in radians")
	}
	if math.IsInf(float64(float32(angle)), 0) {
		return bad("player.angle must fit a 32-bit float")
	}
	r := wire.Request{Kind: wire.KindSteer, Steering: ecs.Steering{Aim: ecs.HeadingOf(angle)}}
	if maxTurn <= 0 {
		return bad("player.maxTurn must be above 0; leave it out to turn at once")
	}
	if maxTurn < math.Pi {
		r.Steering.MaxTurn = max(1, uint16(ecs.HeadingOf(maxTurn)))
	}
	if !math.IsNaN(raw.Tick) {
		if raw.Tick < 0 || raw.Tick != math.Floor(raw.Tick) {
			return bad("tick must be a whole number, 0 or more")
		}
		r.Stamped, r.Tick = true, int64(min(raw.Tick, 1<<53))
	}
	return r, nil
}

// explain says why a message did not decode. It asks the standard library, whose
// errors name the field; sonic's give only an offset.
func explain(data []byte) *wire.Error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(data, new(request)))
	if !ok || mismatch.Field == "" {
		return wire.Errorf(wire.BadMessage, "a message must be one JSON object")
	}
	want := map[reflect.Kind]string{
		reflect.String: "a string", reflect.Bool: "true or false", reflect.Float64: "a finite number", reflect.Struct: "an object",
	}[mismatch.Type.Kind()]
	return wire.Errorf(wire.BadMessage, "%s must be %s", mismatch.Field, want)
}

func bad(format string, args ...any) (wire.Request, *wire.Error) {
	return wire.Request{}, wire.Errorf(wire.BadMessage, format, args...)
}
