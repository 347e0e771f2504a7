package relay

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/game"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

// An update is entries, each of which starts with one byte: the orders, then the inputs of its first
// tick and of its second, and perhaps a check. Each person who has a seat has a channel, which keeps an input short.
//
//	bits 0-4  the channel; for nudges the first of eight; for the form "other" what the entry is
//	bit  5    set for the second tick
//	bits 6-7  the form
const (
	channelBits = 0x1f
	secondTick  = 0x20
	formBits    = 0xc0

	// nudgeForm has a byte with a bit for each of eight channels, and then a signed byte for each bit that is
	// set. That many aimSteps are added to the aim of the channel's last steering. A mouse makes one on every tick.
	nudgeForm = 0x00
	steerForm = 0x40 // The aim and the turn limit have 2 bytes each, and the throttle has 1.
	pressForm = 0x80 // The action, or 0 to respawn, and then Behind, have a byte each.
	otherForm = 0xc0

	orderEntry  = otherForm + 0 // An order as JSON, after its length.
	checkEntry  = otherForm + 1 // Each client reports its hash and its outcome.
	settleEntry = otherForm + 2 // That is a check whose state may be asked for.
)

const (
	// aimStep is what aims are rounded to, in heading steps: a third of a degree.
	aimStep = 64
	// nudgeChannels is how many share one entry.
	nudgeChannels = 8
)

// RoundAim returns an aim as the server passes it on.
func RoundAim(aim ecs.Heading) ecs.Heading { return (aim + aimStep/2) / aimStep * aimStep }

// channels has the ID of the person on each, or "".
type channels [setup.MaxSeats]string

func (c *channels) find(id string) int { return slices.Index(c[:], id) }

// enter gives a person the lowest channel that is free, and reports whether one was.
func (c *channels) enter(player *game.Player) bool {
	free := c.find("")
	if !player.Bot && free >= 0 {
		c[free] = player.ID
	}
	return player.Bot || free >= 0
}

func (c *channels) leave(id string) {
	if channel := c.find(id); channel >= 0 {
		c[channel] = ""
	}
}

// start is a game's, with its channels.
type start struct {
	game.Start
	Channels channels `json:"channels"`
}

// order is something that the server does to a game, just before an update. One field is set.
type order struct {
	Enter *game.Player `json:"enter,omitempty"`
	Leave []string     `json:"leave,omitempty"`
	// Away and Back are people for whom a bot stands in, and no longer does.
	Away     string      `json:"away,omitempty"`
	Back     string      `json:"back,omitempty"`
	Seats    int         `json:"seats,omitempty"`
	Conclude bool        `json:"conclude,omitempty"`
	Event    *wire.Event `json:"event,omitempty"`
}

// input is a person's, on some tick.
type input struct {
	channel  byte
	kind     wire.Kind
	steering ecs.Steering
	action   ecs.Action
	behind   uint8
}
