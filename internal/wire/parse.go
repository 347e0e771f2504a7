package wire

import (
	"bytes"
	"errors"
	"slices"
)

// blanks make an empty message of each of the server's types.
var blanks = map[string]func() Message{
	TypeLogin: blank[Login], TypeSettings: blank[Settings], TypeSpawn: blank[Spawn], TypeDead: blank[Death],
	TypeUpdate: blank[Update], TypeItems: blank[Items], TypePong: blank[Pong], TypeError: blank[Error],
	TypeRoom: blank[Room], TypeChat: blank[Chat], TypeEvent: blank[Event], TypeLeaderboard: blank[Leaderboard],
	TypeDatagrams: blank[Datagrams], TypeMoved: blank[Moved], TypeResuming: blank[Resuming], TypeRedirect: blank[Redirect],
}

func blank[M any]() Message { return new(M) }

// Samples returns an empty value of each type that is read or written, for codecs to prepare with.
func Samples() []Message {
	samples := append([]Message{&Moving{}}, fieldSamples...)
	for _, blank := range blanks {
		samples = append(samples, blank())
	}
	return samples
}

// Unmarshal is a function like json.Unmarshal. Callers bring their own, because the
// fast library is too large for a browser.
type Unmarshal = func(data []byte, into any) error

// Parse returns the server's message in a text frame, or nil if its type is unknown.
func Parse(frame []byte, unmarshal Unmarshal) (Message, error) {
	head := typeField{TypeUpdate}
	if !IsUpdate(frame) {
		if head.Type = ""; unmarshal(frame, &head) != nil {
			return nil, errors.New("a message is not a JSON object")
		} else if blanks[head.Type] == nil {
			return nil, nil
		}
	}
	message := blanks[head.Type]()
	if err := unmarshal(frame, message); err != nil {
		return nil, err
	}
	if !wellFormed(message) {
		return nil, errors.New("a message has a broken list of players or walls")
	}
	return message, nil
}

// IsUpdate knows the server's updates by their first bytes, which spares parsing them.
func IsUpdate(frame []byte) bool { return bytes.HasPrefix(frame, []byte(`{"type":"`+TypeUpdate+`"`)) }

func wellFormed(message Message) bool {
	switch m := message.(type) {
	case *Spawn:
		return len(m.Player.Walls)%4 == 0
	case *Update:
		return !slices.ContainsFunc(m.Players, func(p *Moving) bool { return p == nil || len(p.NewSegments)%4 != 0 })
	}
	return true
}
