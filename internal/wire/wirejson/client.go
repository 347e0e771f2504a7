package wirejson

import (
	"strconv"

	"github.com/bytedance/sonic"

	"tronio/ecs"
	"tronio/internal/wire"
)

// AppendRequest appends the JSON of a request.
func AppendRequest(buf []byte, r wire.Request) []byte {
	number := func(name string, v float64, bits int) {
		buf = strconv.AppendFloat(append(buf, name...), v, 'f', -1, bits)
	}
	value := func(name string, v any) {
		buf = append(buf, name...)
		_ = Append(&buf, v) // No value here has a number that could fail.
	}
	if r.Kind == wire.KindSteer { // Nearly every request steers, so this path does not use reflection.
		number(`{"type":"update","player":{"angle":`, r.Steering.Aim.Radians(), 32)
		if r.Steering.MaxTurn != 0 {
			number(`,"maxTurn":`, ecs.Heading(r.Steering.MaxTurn).Radians(), 32)
		}
		if r.Steering.Throttle != 0 {
			number(`,"throttle":`, float64(r.Steering.Throttle)/ecs.FullThrottle, 32)
		}
		buf = append(buf, '}')
	} else {
		value(`{"type":`, wire.TypeOf(r.Kind))
	}
	switch r.Kind {
	case wire.KindSimulation:
		value(`,"simulation":`, r.Simulation)
	case wire.KindLogin:
		value(`,"token":`, r.Token)
		value(`,"spectate":`, r.Spectate)
		value(`,"redirects":`, r.Redirects)
		value(`,"binary":`, r.Binary)
		value(`,"device":`, r.Device)
		value(`,"hold":`, r.Hold)
		value(`,"tv":`, r.TV)
		if r.Password != "" {
			value(`,"password":`, r.Password)
		}
		if r.Simulation != "" {
			value(`,"simulation":`, r.Simulation)
		}
		fallthrough
	case wire.KindSeat, wire.KindLook:
		value(`,"name":`, r.Name)
		value(`,"color":`, r.Color)
		value(`,"shape":`, r.Shape)
	case wire.KindWire:
		value(`,"binary":`, r.Binary)
	case wire.KindDatagrams:
		value(`,"offer":`, r.Text)
	case wire.KindAction:
		value(`,"action":`, ecs.ActionNames[r.Action])
		if r.Behind != 0 {
			number(`,"behind":`, float64(r.Behind), 64)
		}
	case wire.KindPing:
		number(`,"time":`, r.Time, 64)
	case wire.KindReady:
		value(`,"ready":`, r.Ready)
	case wire.KindChat:
		value(`,"text":`, r.Text)
	case wire.KindWatch, wire.KindGiveHost, wire.KindVote:
		value(`,"id":`, r.Target)
	case wire.KindKick:
		value(`,"id":`, r.Target)
		value(`,"address":`, r.BlocksAddress)
	case wire.KindTeam:
		value(`,"id":`, r.Target)
		value(`,"team":`, r.Team)
		value(`,"shuffle":`, r.Shuffles)
	case wire.KindConfigure:
		value(`,"settings":`, r.Change)
	}
	if r.Seat != 0 {
		number(`,"seat":`, float64(r.Seat), 64)
	}
	if r.Stamped {
		number(`,"tick":`, float64(r.Tick), 64)
	}
	return append(buf, '}')
}

// Unmarshal is the JSON library for wire.Parse. It keeps no part of the frame.
func Unmarshal(frame []byte, v any) error { return sonic.Unmarshal(frame, v) }
