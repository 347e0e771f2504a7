package wirejson

import (
	"bytes"
	"strconv"

	"github.com/bytedance/sonic"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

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
		gist.Type = kind
		gist.Player.ID = p.ID
		gist.Player.Angle = float64(p.Angle)
		gist.Player.State = p.State
	}
	switch m := message.(type) {
	case *wire.Update:
		gist.Type = m.Type
	case *wire.Settings:
		gist.Type = m.Type
		gist.Rules.Binary = m.Rules.Binary
		gist.Rules.Catalog = m.Rules.Catalog
	case *wire.Room:
		gist.Type = m.Type
		gist.Code = m.Code
		gist.Phase = m.Phase
		gist.HostID = m.HostID
		gist.EndsTick = m.EndsTick
		gist.Bots = m.Bots
	case *wire.Error:
		gist.Type = m.Type
		gist.Code = m.Code
		gist.Message = m.Message
	case *wire.Login:
		about(m.Type, &m.Player.Brief)
	case *wire.Spawn:
		about(m.Type, &m.Player.Brief)
	case *wire.Death:
		about(m.Type, &m.Player)
	}
	return gist
}
