package terminal

import (
	"fmt"
	"math"

	"tronio/ecs"
	"tronio/internal/wire"
)

// relayTrade is what the host reads before switching a room to relay.
const relayTrade = "Players' devices run the game: light on the server, but it trusts the players."

func relayField(room *wire.Room) field {
	relay := choice("Relay", room.Relay, offAndOn, func(v *bool) wire.RoomChange { return wire.RoomChange{Relay: v} })
	relay.help = relayTrade
	return relay
}

// relayLine tells everybody in the lobby that the switch is on.
func relayLine() line {
	return line{{"Relay room: ", white}, {"the players' devices run the game.", dim}}
}

// inputDelay is a part of the last row. It is empty on a link that is quick enough to need none.
func inputDelay(s *scene) line {
	relay := s.world.Stats().Relay
	if relay == nil {
		return nil
	}
	milliseconds := math.Round(relay.Delay * 1000 / ecs.TickRate)
	if milliseconds == 0 {
		return nil
	}
	return say(fmt.Sprintf("delay %2.0f ms  ", milliseconds), dim)
}
