package wirejson

import (
	"bytes"
	"strconv"

	"github.com/bytedance/sonic"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// AppendRequest appends the JSON of a request.
func AppendRequest(buf []byte, r wire.Request) []byte {
	number := func(name string, v float64, bits int) {
		buf = strconv.AppendFloat(append(buf, name...), v, 'f', -1, bits)
	}
	value := func(name string, v any) {
		buf = append(buf, name...)
		_ = Append(&buf, v) // it has no number that could fail
	}
	if r.Kind == wire.KindSteer { // as nearly all are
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

// Gist is the little of a server's message that a client needs in order to keep
// riding, if it draws nothing.
type Gist struct {
	Type    string `json:"type"`
	Code    string `json:"code"`
	Message string `json:"message"`
	Player  struct {
		ID    string  `json:"id"`
		Angle float64 `json:"angle"`
		State string  `json:"state"`
	} `json:"player"`
	Rules struct {
		Binary  int             `json:"binary"`
		Catalog systems.Catalog `json:"catalog"`
	} `json:"gameSettings"`

	// These fields, and Code, are those of a wire.Room.
	Phase    string `json:"phase"`
	HostID   string `json:"hostId"`
	EndsTick int64  `json:"endsTick"`
	Bots     int    `json:"bots"`
}

// Skim returns the gist of a server's message. It knows an update by its first
// bytes: parsing them would cost a load test more than making them costs the server.
func Skim(frame []byte) (Gist, error) {
	if wire.IsUpdate(frame) {
		return Gist{Type: wire.TypeUpdate}, nil
	}
	var gist Gist
	err := sonic.Unmarshal(frame, &gist)
	return gist, err
}

// SkimHeading returns a player's heading in an update, and false unless the update has its rider
// alive. It relies on the order in which this package writes a rider's fields. A name cannot
// mislead it, since the quotes in one are escaped.
func SkimHeading(update []byte, id string) (heading ecs.Heading, alive bool) {
	var buf [64]byte
	key := append(append(append(buf[:0], `"id":"`...), id...), '"')
	_, rider, _ := bytes.Cut(update, key)
	_, rest, _ := bytes.Cut(rider, []byte(`"angle":`))
	number, rest, _ := bytes.Cut(rest, []byte(`,`))
	angle, err := strconv.ParseFloat(string(number), 32)
	if err != nil || !bytes.HasPrefix(rest, []byte(`"state":"`+wire.Alive+`"`)) {
		return 0, false
	}
	return ecs.HeadingOf(angle), true
}

// GistOf returns the gist of a message that has been decoded in full.
func GistOf(message wire.Message) (gist Gist) {
	about := func(kind string, p *wire.Brief) {
		gist.Type, gist.Player.ID, gist.Player.Angle, gist.Player.State = kind, p.ID, float64(p.Angle), p.State
	}
	switch m := message.(type) {
	case *wire.Update:
		gist.Type = m.Type
	case *wire.Settings:
		gist.Type, gist.Rules.Binary = m.Type, m.Rules.Binary
		gist.Rules.Catalog = m.Rules.Catalog
	case *wire.Room:
		gist.Type, gist.Code, gist.Phase = m.Type, m.Code, m.Phase
		gist.HostID, gist.EndsTick, gist.Bots = m.HostID, m.EndsTick, m.Bots
	case *wire.Error:
		gist.Type, gist.Code, gist.Message = m.Type, m.Code, m.Message
	case *wire.Login:
		about(m.Type, &m.Player.Brief)
	case *wire.Spawn:
		about(m.Type, &m.Player.Brief)
	case *wire.Death:
		about(m.Type, &m.Player)
	}
	return gist
}
