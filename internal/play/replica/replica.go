// Package replica is a client's copy of an arena, rebuilt from the server's messages
// in either codec. Like a room it is a pure state machine.
package replica

import (
	"errors"
	"maps"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

// ErrMismatch is the error for a copy that is not what the server says it should be.
var ErrMismatch = errors.New("the copy of the arena differs from the server's")

// Replica is what a client knows. Its fields are for reading.
type Replica struct {
	// Me is the client's own player ID.
	Me string
	// Seats has the ID of each player that the client steers, or has steered. The first is Me.
	Seats [wire.MaxLocalSeats]string
	Rules wire.Rules
	// Tick is the tick of the latest update or snapshot.
	Tick  int64
	Edge  ecs.Edge
	Items map[uint32]wire.Item
	// Riders lists the riders in view, in order of arrival.
	Riders []*Rider
	// Checked is the latest comparison with the server.
	Checked Check

	witness   Witness
	byID      map[string]*Rider
	teams     map[string]int // The key is a player's ID.
	updates   uint64         // This counts the updates since the latest snapshot.
	lost      bool           // An error has been reported since the latest snapshot.
	decoder   wire.Decoder
	unmarshal wire.Unmarshal
	parsed    [1]wire.Message // Read returns a text frame's message in this, so as not to allocate.
}

// Check is the server's checksum for a tick, and the replica's.
type Check struct {
	Tick   int64         `json:"tick"`
	Server wire.Checksum `json:"server"`
	Client wire.Checksum `json:"client"`
}

// Witness follows a replica message by message, and so needs no copy of its own.
type Witness interface {
	// Before and After are called on either side of applying a message.
	Before(wire.Message)
	After(wire.Message)
}

// SetWitness replaces the replica's witness.
func (r *Replica) SetWitness(witness Witness) { r.witness = witness }

// New returns an empty replica.
func New(unmarshal wire.Unmarshal) *Replica {
	return &Replica{Items: map[uint32]wire.Item{}, byID: map[string]*Rider{}, unmarshal: unmarshal}
}

// Rider returns the rider of a player, or nil if none is in view.
func (r *Replica) Rider(id string) *Rider { return r.byID[id] }

// Slots returns the length of the binary stream's list of riders, gaps included.
func (r *Replica) Slots() int { return r.decoder.Slots() }

// Read applies a frame, and returns its messages, which are valid until the next call.
// After an error, ask the server for a resync. Until that comes, no other is reported.
func (r *Replica) Read(frame []byte, binary bool) (messages []wire.Message, err error) {
	if binary {
		messages, err = r.decoder.Decode(frame)
		return messages, r.Take(messages, err)
	}
	r.parsed[0], err = wire.Parse(frame, r.unmarshal)
	if r.parsed[0] != nil {
		messages = r.parsed[:]
	}
	return messages, r.Take(messages, err)
}

// Take applies the messages of a frame that is already decoded, and reports errors as Read does.
func (r *Replica) Take(messages []wire.Message, err error) error {
	for _, message := range messages {
		if !r.Apply(message) {
			err = ErrMismatch
		}
	}
	if err == nil || r.lost {
		return nil
	}
	r.lost = true
	return err
}

// Apply takes a decoded message, keeping none of its storage, and reports whether it
// fits what came before.
func (r *Replica) Apply(message wire.Message) (fits bool) {
	if r.witness == nil {
		return r.apply(message)
	}
	r.witness.Before(message)
	fits = r.apply(message)
	r.witness.After(message)
	return fits
}

func (r *Replica) apply(message wire.Message) (fits bool) {
	switch m := message.(type) {
	case *wire.Login:
		r.Me = m.Player.ID
		r.Seats = [wire.MaxLocalSeats]string{r.Me}
		r.teams = nil
	case *wire.Seat:
		r.Seats[m.Seat] = m.Player.ID
	case *wire.Room:
		r.noteTeams(m)
	case *wire.Settings:
		r.Rules = m.Rules
		r.Edge = ecs.Edge{}
		r.Riders = nil
		r.lost = false
		r.updates = 0
		r.decoder.Reset(m.Rules)
		// A map that is only cleared would keep the size of the largest arena.
		r.byID = map[string]*Rider{}
		r.Items = map[uint32]wire.Item{}
	case *wire.Spawn:
		rider := r.byID[m.Player.ID]
		if rider == nil {
			rider = new(Rider)
			r.Riders = append(r.Riders, rider)
			r.byID[m.Player.ID] = rider
		}
		rider.begin(m)
		if r.updates == 0 {
			r.Tick = m.Tick
		}
	case *wire.Death:
		r.noteDeath(m)
	case *wire.Items:
		r.addItems(m.Items)
	case *wire.Update:
		return r.update(m)
	}
	return true
}

func (r *Replica) noteTeams(room *wire.Room) {
	r.teams = map[string]int{}
	for i := range room.Members {
		if member := &room.Members[i]; member.Team != 0 && room.Teams != 0 {
			r.teams[member.ID] = member.Team
		}
	}
}

// Mates reports whether two IDs are those of different players in one team.
func (r *Replica) Mates(a, b string) bool {
	return a != b && r.teams[a] != 0 && r.teams[a] == r.teams[b]
}

// noteDeath takes the victim's figures, and credits the owner of the wall or bomb.
func (r *Replica) noteDeath(m *wire.Death) {
	victim := r.byID[m.Player.ID]
	killer := r.byID[m.KillerID]
	if victim != nil {
		victim.Best = m.Best
		victim.setKills(m.Kills, m.Tick)
	}
	if killer != nil && killer != victim && !r.Mates(m.KillerID, m.Player.ID) && m.Tick > killer.killsTick {
		killer.Kills++
	}
}

func (r *Replica) update(m *wire.Update) (fits bool) {
	r.Tick = m.Tick
	r.Edge = ecs.Edge{}
	fits = true
	r.updates++
	if m.Edge != nil {
		r.Edge = *m.Edge
	}
	for _, moving := range m.Players {
		if rider := r.byID[moving.ID]; rider != nil {
			rider.update(moving)
			rider.Tick = m.Tick - max(0, moving.Behind)
			rider.listed = r.updates
		} else {
			fits = false
		}
	}
	r.Riders = slices.DeleteFunc(r.Riders, func(rider *Rider) bool {
		if rider.listed != r.updates {
			delete(r.byID, rider.ID)
		}
		return rider.listed != r.updates
	})
	r.addItems(m.Items)
	for _, id := range m.ItemsGone {
		delete(r.Items, id)
	}
	if m.View != nil {
		maps.DeleteFunc(r.Items, func(_ uint32, item wire.Item) bool { return !m.View.Has(ecs.Point{X: item.X, Y: item.Y}) })
	}
	if m.Checksum != 0 {
		r.Checked = Check{m.Tick, m.Checksum, r.Checksum()}
		return fits && r.Checked.Client == m.Checksum
	}
	return fits
}

func (r *Replica) addItems(items []wire.Item) {
	for _, item := range items {
		r.Items[item.ID] = item
	}
}

// Checksum sums up the copy, as the server does its world.
func (r *Replica) Checksum() (sum wire.Checksum) {
	for _, rider := range r.Riders {
		sum.AddRider(rider.Open, rider.Heading(), rider.Alive(), rider.Score)
		for _, wall := range rider.Walls {
			sum.AddWall(wall.Number, wall.Segment)
		}
	}
	for id, item := range r.Items {
		sum.AddItem(id, ecs.Point{X: item.X, Y: item.Y})
	}
	return sum
}
