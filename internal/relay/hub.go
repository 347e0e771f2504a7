package relay

import (
	"encoding/json"
	"math/rand/v2"
	"slices"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/game"
	"tronio/internal/wire"
)

// Screen is a connection that runs the game.
type Screen struct {
	Conn feed.ConnID
	// ID and Name are those of its first player, or of its spectator.
	ID, Name string
	// HasSeat is false for a spectator, whose word counts only while no player gives theirs.
	HasSeat bool
}

// Hub is the server's side of a relay room. It is a game.Game that makes no world: what a room does to
// it goes into the stream, and what a room asks of it comes from the clients' reports.
type Hub struct {
	*game.Ledger

	feed *feed.Feed
	// screens yields those that have logged in, longest seated first.
	screens func(yield func(Screen) bool)
	random  *rand.Rand
	seed    uint64 // This is the seed of the play that is on.
	// isConcluded is set once the server has ended this match, which its clients may have yet to hear.
	isConcluded bool

	channels channels
	stream   streamWriter
	frame    wire.Binary
	messages []wire.Message

	jury     jury
	clients  map[feed.ConnID]*client
	transfer *transfer // It is nil unless somebody is being brought into step.
	// settleAt is the first tick on which the next state may be taken, and wantsSettle is set if one is needed.
	settleAt    int64
	wantsSettle bool
}

// NewHub returns a game with no players, for a feed with no arena. In a mode with no rounds, play is on.
func NewHub(config game.Config, settings wire.RoomSettings, to *feed.Feed, screens func(yield func(Screen) bool)) *Hub {
	h := &Hub{
		Ledger: game.NewLedger(config, settings), feed: to, screens: screens,
		random: rand.New(rand.NewPCG(config.Seed, uint64(config.Tick))), clients: map[feed.ConnID]*client{},
	}
	h.seed = h.random.Uint64()
	return h
}

func (h *Hub) order(o order) { h.stream.orders = append(h.stream.orders, o) }

// Enter implements game.Game.
func (h *Hub) Enter(player game.Player) {
	h.Ledger.Enter(player)
	h.channels.enter(&player)
	h.order(order{Enter: &player})
}

// Leave implements game.Game.
func (h *Hub) Leave(ids ...string) {
	if len(ids) == 0 {
		return
	}
	h.Ledger.Leave(ids...)
	for _, id := range ids {
		h.stream.cancel(h.channels.find(id))
		h.channels.leave(id)
	}
	h.order(order{Leave: slices.Clone(ids)})
}

// SetAbsent implements game.Game.
func (h *Hub) SetAbsent(id string, absent bool) {
	if h.IsAbsent(id) == absent {
		return
	}
	h.Ledger.SetAbsent(id, absent)
	if absent {
		h.stream.cancel(h.channels.find(id))
		h.order(order{Away: id})
	} else {
		h.order(order{Back: id})
	}
}

// Input implements game.Game. An input that is too late for its tick gets the first that has not been sent.
func (h *Hub) Input(id string, request wire.Request) {
	if !h.Status().Playing() {
		return
	}
	now := h.Now()
	tick := now - now%ecs.TicksPerUpdate + 1
	if request.Stamped {
		tick = max(tick, min(request.Tick, now+game.MaxLead))
	}
	request.Steering.Aim = RoundAim(request.Steering.Aim)
	h.stream.add(tick, input{
		channel: byte(h.channels.find(id)), kind: request.Kind, steering: request.Steering, action: request.Action, behind: request.Behind,
	})
}

// Begin implements game.Game.
func (h *Hub) Begin(settings wire.RoomSettings, players []game.Player) {
	h.Ledger.Begin(settings, players)
	h.isConcluded = false
	h.startEverybody(true)
}

// Stop implements game.Game.
func (h *Hub) Stop(settings wire.RoomSettings) {
	h.Ledger.Stop(settings)
	h.isConcluded = false
	h.startEverybody(false)
}

// NextRound implements game.Game. Clients start a round by themselves, so they need only hear of more seats.
func (h *Hub) NextRound(settings wire.RoomSettings) {
	if h.SetSeats(settings.MaxPlayers) {
		h.order(order{Seats: settings.MaxPlayers})
	}
}

// Conclude implements game.Game.
func (h *Hub) Conclude() {
	h.isConcluded = true
	h.order(order{Conclude: true})
}

// Restore implements game.Game.
func (h *Hub) Restore(s *game.Saved, players []game.Player, saved map[string]game.SavedPlayer, result *wire.Result) error {
	for i := range players {
		h.channels.enter(&players[i])
	}
	return h.Ledger.Restore(s, players, saved, result)
}

// Announce puts an event into the stream, so that every screen has it on the same tick.
func (h *Hub) Announce(event *wire.Event) { h.order(order{Event: event}) }

// Broadcast sends the update that has just been stepped. It makes the inputs of its ticks final.
func (h *Hub) Broadcast() {
	h.messages = h.messages[:0]
	if _, changed := h.feed.TakeRoom(); changed {
		h.messages = append(h.messages, marked(MarkLobby, h.lobby()))
	}
	for _, o := range h.stream.orders {
		if o.Event != nil {
			h.feed.TellOthers(o.Event)
		}
	}

	frame := h.stream.appendUpdate(h.frame.Bytes[:0], h.Now())
	check := h.openCheck()
	switch {
	case check == nil:
	case h.wantsSettle:
		frame = append(frame, settleEntry)
	default:
		frame = append(frame, checkEntry)
	}
	h.frame.Bytes = frame
	h.messages = append(h.messages, &h.frame)
	h.feed.Relay(h.messages)

	if h.transfer != nil {
		h.transfer.Updates = wire.AppendSized(h.transfer.Updates, frame)
	}
	if check != nil && h.wantsSettle {
		h.openTransfer(false).check = check
		h.settleAt = h.Now() + settleGap
	}
	h.wantsSettle = false
}

// lobby returns the lobby's part of the room message.
func (h *Hub) lobby() []byte {
	text, _ := json.Marshal(h.feed.Room()) // Its only floats are options, which are finite.
	return text
}
