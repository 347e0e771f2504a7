package wire

import (
	"errors"
	"slices"
)

// blanks make an empty message of each of the server's types.
var blanks = map[string]func() Message{
	TypeLogin: blank[Login], TypeSettings: blank[Settings], TypeSpawn: blank[Spawn], TypeDead: blank[Death],
	TypeUpdate: blank[Update], TypeItems: blank[Items], TypePong: blank[Pong], TypeError: blank[Error],
	TypeRoom: blank[Room], TypeChat: blank[Chat], TypeEvent: blank[Event], TypeLeaderboard: blank[Leaderboard],
}

func blank[M any]() Message { return new(M) }

// Samples returns an empty message of each type, for codecs to prepare with.
func Samples() (samples []Message) {
	for _, blank := range blanks {
		samples = append(samples, blank())
	}
	return samples
}

// Parse returns the server's message in a text frame, or nil if its type is unknown.
// The caller brings the JSON library: the fast one is too large for a browser.
func Parse(frame []byte, unmarshal func([]byte, any) error) (Message, error) {
	var head struct {
		Type string `json:"type"`
	}
	if err := unmarshal(frame, &head); err != nil || blanks[head.Type] == nil {
		return nil, err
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

func wellFormed(message Message) bool {
	switch m := message.(type) {
	case *Spawn:
		return len(m.Player.Walls)%4 == 0
	case *Update:
		return !slices.ContainsFunc(m.Players, func(p *Moving) bool { return p == nil || len(p.NewSegments)%4 != 0 })
	}
	return true
}
