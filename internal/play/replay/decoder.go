package replay

import (
	"encoding/json"

	v1 "tronio/internal/play/replay/v1"
	"tronio/internal/wire"
)

// decoder turns the text records and the frame records of one version into today's messages.
type decoder interface {
	// Parse returns nil for a message of an unknown type. Settings start the frames afresh.
	Parse(text []byte) (wire.Message, error)
	// Decode returns messages that are valid until the next call.
	Decode(frame []byte) ([]wire.Message, error)
	// Slots returns how many slots each update passes over, with a rider or not.
	Slots() int
	// Forget drops the settings and every rider.
	Forget()
}

func (p *Player) newDecoder() decoder {
	if p.Info.Version == 1 {
		return v1.NewDecoder()
	}
	return &currentDecoder{player: p}
}

// currentDecoder is the decoder of the version that this release writes.
type currentDecoder struct {
	wire.Decoder
	player *Player // Settings are stored without their catalog, and take this player's latest.
}

func (d *currentDecoder) Parse(text []byte) (wire.Message, error) {
	message, err := wire.Parse(text, json.Unmarshal)
	if settings, ok := message.(*wire.Settings); ok {
		if d.player.catalog == nil {
			return nil, errNoPlay
		}
		settings.Rules.Catalog = *d.player.catalog
		d.Reset(settings.Rules)
	}
	return message, err
}

func (d *currentDecoder) Forget() { d.Decoder = wire.Decoder{} }
