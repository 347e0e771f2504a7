package wire

import (
	"bytes"
	"errors"
	"slices"

	"tronio/ecs"
)

// blanks make an empty message of each of the server's types.
var blanks = map[string]func() Message{
	TypeLogin: blank[Login], TypeSettings: blank[Settings], TypeSpawn: blank[Spawn], TypeDead: blank[Death],
	TypeUpdate: blank[Update], TypeItems: blank[Items], TypePong: blank[Pong], TypeError: blank[Error],
	TypeRoom: blank[Room], TypeChat: blank[Chat], TypeEvent: blank[Event], TypeLeaderboard: blank[Leaderboard],
	TypeDatagrams: blank[Datagrams], TypeMoved: blank[Moved], TypeResuming: blank[Resuming], TypeRedirect: blank[Redirect],
	TypeSeat: blank[Seat], TypeNotice: blank[Notice], TypeChatHistory: blank[ChatHistory], TypeHighScore: blank[HighScore],
	TypeHashes: blank[Hashes],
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
		head.Type = ""
		if unmarshal(frame, &head) != nil {
			return nil, errors.New("a message is not a JSON object")
		}
		if blanks[head.Type] == nil {
			return nil, nil
		}
	}
	message := blanks[head.Type]()
	if err := unmarshal(frame, message); err != nil {
		return nil, err
	}
	if !wellFormed(message) {
		return nil, errors.New("a message has a broken list, or a tick or a place that is out of range")
	}
	return message, nil
}

// IsUpdate knows the server's updates by their first bytes, which spares parsing them.
func IsUpdate(frame []byte) bool { return bytes.HasPrefix(frame, []byte(`{"type":"`+TypeUpdate+`"`)) }

// wellFormed holds JSON to the limits of the binary codec, so that no client has to guard its
// arithmetic against either.
func wellFormed(message Message) bool {
	switch m := message.(type) {
	case *Spawn:
		p := &m.Player
		return isTick(m.Tick) && areCoordinates(p.X, p.Y, p.OpenX, p.OpenY) && areWalls(p.Walls) && isSpeed(p.Speed)
	case *Death:
		return isTick(m.Tick) && areCoordinates(m.Player.X, m.Player.Y, m.ContactX, m.ContactY)
	case *Seat:
		return m.Seat >= 0 && m.Seat < MaxLocalSeats
	case *Room:
		return m.wellFormed()
	case *Items:
		return !slices.ContainsFunc(m.Items, brokenItem)
	case *Update:
		return isTick(m.Tick) && !slices.ContainsFunc(m.Items, brokenItem) && !slices.ContainsFunc(m.Players, brokenRider)
	}
	return true
}

func brokenItem(item Item) bool {
	return !areCoordinates(item.X, item.Y, item.FromX, item.FromY, item.FromSize, item.Size)
}

func brokenRider(m *Moving) bool {
	if m == nil || m.Tail != nil && !areCoordinates(m.Tail.X, m.Tail.Y) {
		return true
	}
	open := m.OpenStart(ecs.Point{})
	return !isTick(m.Behind) || !areCoordinates(m.X, m.Y, open.X, open.Y) || !areWalls(m.NewSegments) || !isSpeed(m.Speed)
}

func areWalls(flat []float32) bool { return len(flat)%4 == 0 && areCoordinates(flat...) }
