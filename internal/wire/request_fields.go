package wire

import (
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

// Request returns the request that the fields make, or what is wrong with them.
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

// These are the fields of the other messages. Each is read by itself, so that a field means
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

var fieldSamples = []Message{
	&SteerFields{}, &typeField{}, &loginFields{}, &actionFields{}, &pingFields{}, &readyFields{}, &chatFields{}, &targetFields{}, &configureFields{},
	&wireFields{}, &datagramsFields{}, &lookFields{}, &seatField{}, &teamFields{}, &kickFields{}, &simulationField{},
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
