package wire

import (
	"cmp"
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
		// Throttle is 0 if it is left out.
		Throttle float64 `json:"throttle"`
	} `json:"player"`
	Tick float64 `json:"tick"`
	Seat int     `json:"seat"`
}

// The fields of the other messages. Each is read by itself, so that a field means
// nothing, whatever its type, in a message that does not have it.
type (
	typeField struct {
		Type string `json:"type"`
	}
	loginFields struct {
		Token     string `json:"token"`
		Spectate  bool   `json:"spectate"`
		Redirects bool   `json:"redirects"`
		Binary    int    `json:"binary"`
		Device    string `json:"device"`
		Password  string `json:"password"`
		Hold      bool   `json:"hold"`
		TV        bool   `json:"tv"`
	}
	lookFields struct {
		Name  string `json:"name"`
		Color string `json:"color"`
		Shape string `json:"shape"`
	}
	simulationField struct {
		Simulation string `json:"simulation"`
	}
	seatField struct {
		Seat int `json:"seat"`
	}
	teamFields struct {
		Team    int    `json:"team"`
		ID      string `json:"id"`
		Shuffle bool   `json:"shuffle"`
	}
	kickFields struct {
		ID      string `json:"id"`
		Address bool   `json:"address"`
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
		Behind float64  `json:"behind"`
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
	&wireFields{}, &datagramsFields{}, &lookFields{}, &seatField{}, &teamFields{}, &kickFields{}, &simulationField{},
}

// kinds has the request behind each type of message.
var kinds = map[string]Kind{
	"login": KindLogin, "update": KindSteer, "respawn": KindRespawn, "logout": KindLogout,
	"resync": KindResync, "ping": KindPing, "watch": KindWatch, "ready": KindReady, "chat": KindChat,
	"action": KindAction, "start": KindStart, "stop": KindStop, "configure": KindConfigure, "kick": KindKick,
	"wire": KindWire, "datagrams": KindDatagrams, "seat": KindSeat, "look": KindLook, "team": KindTeam,
	"giveHost": KindGiveHost, "vote": KindVote, "resetStandings": KindResetStandings, "simulation": KindSimulation, "hashes": KindHashes,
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

func parseFields(kind Kind, data []byte, unmarshal Unmarshal) (Request, *Error) {
	if kind == KindSteer {
		var f SteerFields
		f.Clear()
		if unmarshal(data, &f) != nil {
			return bad("%s", Explain(data, &f))
		}
		return f.Request()
	}

	r := Request{Kind: kind}
	problem := cmp.Or(r.readOwnFields(data, unmarshal), r.readLook(data, unmarshal), r.readSeat(data, unmarshal), r.readSimulation(data, unmarshal))
	if problem != nil {
		return Request{}, problem
	}
	return r, nil
}

// readOwnFields reads those that few kinds share.
func (r *Request) readOwnFields(data []byte, unmarshal Unmarshal) *Error {
	switch r.Kind {
	case KindLogin:
		f, problem := read[loginFields](data, unmarshal)
		r.Token = f.Token
		r.Spectate = f.Spectate
		r.Redirects = f.Redirects
		r.Binary = f.Binary
		r.Device = f.Device
		r.Password = f.Password
		r.Hold = f.Hold
		r.TV = f.TV
		return cmp.Or(problem, require(len(f.Device) <= maxDeviceBytes, "device must be at most %d bytes", maxDeviceBytes))
	case KindWire:
		f, problem := read[wireFields](data, unmarshal)
		r.Binary = f.Binary
		return problem
	case KindDatagrams:
		f, problem := read[datagramsFields](data, unmarshal)
		r.Text = f.Offer
		return problem
	case KindAction:
		f, problem := read[actionFields](data, unmarshal)
		if problem == nil {
			*r, problem = f.request()
		}
		return problem
	case KindPing:
		f, problem := read[pingFields](data, unmarshal)
		r.Time = f.Time
		return problem
	case KindReady:
		f, problem := read[readyFields](data, unmarshal)
		r.Ready = f.Ready == nil || *f.Ready
		return problem
	case KindChat:
		f, problem := read[chatFields](data, unmarshal)
		r.Text = f.Text
		return problem
	case KindWatch, KindGiveHost, KindVote:
		f, problem := read[targetFields](data, unmarshal)
		r.Target = f.ID
		return cmp.Or(problem, require(f.ID != "", needsID))
	case KindKick:
		f, problem := read[kickFields](data, unmarshal)
		r.Target = f.ID
		r.BlocksAddress = f.Address
		return cmp.Or(problem, require(f.ID != "", needsID))
	case KindTeam:
		f, problem := read[teamFields](data, unmarshal)
		r.Target = f.ID
		r.Team = f.Team
		r.Shuffles = f.Shuffle
		return cmp.Or(problem, require(f.Shuffle || f.Team >= 1 && f.Team <= MaxTeams, `this message needs a "team" from 1 to %d, or "shuffle"`, MaxTeams))
	case KindConfigure:
		f, problem := read[configureFields](data, unmarshal)
		if problem != nil {
			problem.Code = BadSetting
		}
		r.Change = f.Settings
		return cmp.Or(problem, require(f.Settings != nil, `configure needs "settings"`))
	}
	return nil
}

const needsID = `this message needs the "id" of a player`

func (r *Request) readLook(data []byte, unmarshal Unmarshal) *Error {
	if r.Kind != KindLogin && r.Kind != KindSeat && r.Kind != KindLook {
		return nil
	}
	f, problem := read[lookFields](data, unmarshal)
	r.Name = f.Name
	r.Color = f.Color
	r.Shape = f.Shape
	return problem
}

func (r *Request) readSimulation(data []byte, unmarshal Unmarshal) *Error {
	if r.Kind != KindLogin && r.Kind != KindSimulation {
		return nil
	}
	f, problem := read[simulationField](data, unmarshal)
	r.Simulation = f.Simulation
	return cmp.Or(problem, require(len(f.Simulation) <= maxSimulationBytes, "simulation must be at most %d bytes", maxSimulationBytes))
}

// seatedKinds are those that may be for any of a connection's players. Steering reads its own seat.
var seatedKinds = []Kind{KindAction, KindRespawn, KindReady, KindLogout, KindLook, KindTeam}

func (r *Request) readSeat(data []byte, unmarshal Unmarshal) *Error {
	if !slices.Contains(seatedKinds, r.Kind) {
		return nil
	}
	f, problem := read[seatField](data, unmarshal)
	r.Seat = f.Seat
	return cmp.Or(problem, checkSeat(f.Seat))
}

func checkSeat(seat int) *Error {
	return require(seat >= 0 && seat < MaxLocalSeats, "seat must be from 0 to %d", MaxLocalSeats-1)
}

// require returns an error unless something holds.
func require(holds bool, format string, args ...any) *Error {
	if holds {
		return nil
	}
	return Errorf(BadMessage, format, args...)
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
	f.Player.Throttle = 0
	f.Tick = absent
	f.Seat = 0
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
	if !(f.Player.Throttle >= 0 && f.Player.Throttle <= 1) {
		return bad("player.throttle must be from 0 to 1")
	}
	if problem := checkSeat(f.Seat); problem != nil {
		return Request{}, problem
	}
	r := Request{Kind: KindSteer, Seat: f.Seat, Steering: ecs.Steering{Aim: ecs.HeadingOf(angle), MaxTurn: ecs.TurnLimit(maxTurn)}}
	r.Steering.Throttle = uint8(math.Round(f.Player.Throttle * ecs.FullThrottle))
	if math.IsNaN(f.Tick) {
		return r, nil
	}
	return stamp(r, f.Tick)
}

func (f *actionFields) request() (Request, *Error) {
	r := Request{Kind: KindAction, Action: ecs.Action(max(0, slices.Index(ecs.ActionNames, f.Action)))}
	if r.Action == 0 {
		return bad("action must be jump, dash, fire or heavy, not %.32q", f.Action)
	}
	if f.Behind < 0 || f.Behind > math.MaxUint8 || f.Behind != math.Floor(f.Behind) {
		return bad("behind must be a whole number of ticks from 0 to %d", math.MaxUint8)
	}
	r.Behind = uint8(f.Behind)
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
