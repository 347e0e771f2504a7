// Package peer is a client's side of a relay room. It takes the server's frames, runs the game, and gives
// the messages that a server with a world would have sent. Those are all of verified ticks.
package peer

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"tronio/ecs"
	"tronio/internal/feed"
	"tronio/internal/game"
	"tronio/internal/relay"
	"tronio/internal/wire"
)

const (
	// A state goes out in so many frames at once, and then so many with each update: 470 KB a second.
	// That stays within a server's rate limit, and leaves inputs room on the line.
	firstPieces    = 32
	piecesInUpdate = 4

	// viewer is the feed's name for the client.
	viewer feed.ConnID = 1
)

// Peer is a replica.Source. The zero value waits for an opening.
type Peer struct {
	follower *relay.Follower // It is nil until an opening has come, and after a fault.
	feed     *feed.Feed
	parts    []byte // This is an opening so far.

	lobby wire.Room // This is the server's part of the room message.
	draft wire.Room

	messages []wire.Message
	outgoing [][]byte
	upload   [][]byte // These pieces of a state have yet to go out.
	restores int
}

// Follower returns the verified game, or nil if there is none.
func (p *Peer) Follower() *relay.Follower { return p.follower }

// Restores counts the states that it has taken from other players.
func (p *Peer) Restores() int { return p.restores }

// Receive takes a frame for which relay.IsFrame holds. Call Next before the next. After an error
// the peer has no game, and has told the server so.
func (p *Peer) Receive(frame []byte) (err error) {
	defer func() {
		// A state from another player is checked as a save is, which cannot rule out all that a rule might trip over.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the game has failed: %v", fault)
		}
		if err != nil {
			*p = Peer{outgoing: append(p.outgoing, relay.LostParcel()), restores: p.restores}
		}
	}()

	p.messages = p.messages[:0]
	switch mark := frame[0]; {
	case mark == relay.MarkPart || mark == relay.MarkLastPart:
		return p.receivePart(frame[1:], mark == relay.MarkLastPart)
	case p.follower == nil:
		return nil // It was sent before the server heard of a fault.
	case mark == relay.MarkLobby:
		return p.readLobby(frame[1:])
	case mark == relay.MarkAsk:
		p.upload = p.follower.Answer(frame)
		p.sendPieces(firstPieces)
		return nil
	}
	return p.update(frame)
}

func (p *Peer) receivePart(part []byte, isLast bool) error {
	if len(p.parts)+len(part) > relay.MaxOpening {
		return errors.New("a relay room's opening is too large")
	}
	p.parts = append(p.parts, part...)
	if !isLast {
		return nil
	}
	opening, err := relay.ReadOpening(p.parts)
	p.parts = nil
	if err != nil {
		return err
	}
	return p.open(&opening)
}

func (p *Peer) open(opening *relay.Opening) (err error) {
	if err := p.readLobby(opening.Lobby); err != nil {
		return err
	}
	hadGame := p.follower != nil
	p.follower, err = relay.Follow(opening)
	if err != nil {
		return err
	}
	delta := p.follower.Latest.Delta
	if len(opening.State) > 0 {
		p.restores++
	}
	if hadGame && len(opening.State) > 0 {
		delta = &ecs.Delta{Tick: delta.Tick} // This update's lives have been announced once already.
	}

	p.feed = feed.New(p.follower.Game.Arena(), true)
	p.feed.Add(feed.Viewer{Conn: viewer}, 0)
	p.feed.Greet(viewer)
	p.describeRoom()
	p.feed.TakeRoom() // The snapshot has it.
	p.feed.ServeSnapshots(delta)
	p.collect()
	return nil
}

func (p *Peer) readLobby(text []byte) error {
	message, err := wire.Parse(text, json.Unmarshal)
	lobby, isRoom := message.(*wire.Room)
	if err != nil || !isRoom {
		return relay.ErrBadFrame
	}
	p.lobby = *lobby
	return nil
}

func (p *Peer) update(frame []byte) error {
	if err := p.follower.Apply(frame); err != nil {
		return err
	}
	latest := &p.follower.Latest
	p.outgoing = append(p.outgoing, latest.Replies...)
	p.sendPieces(piecesInUpdate)

	p.describeRoom()
	p.feed.Broadcast(latest.Delta)
	p.feed.ServeSnapshots(latest.Delta)
	p.collect()
	for _, event := range latest.Events {
		p.messages = append(p.messages, event)
	}
	return nil
}

// describeRoom gives the feed the server's part of the room message with the game's.
func (p *Peer) describeRoom() {
	storage := p.draft
	p.draft = p.lobby
	p.draft.Members = storage.Members[:0]
	p.draft.Members = append(p.draft.Members, p.lobby.Members...)
	p.draft.Sides = storage.Sides
	p.follower.Game.Describe(&p.draft)
	p.feed.OfferRoom(&p.draft)
}

func (p *Peer) collect() {
	for _, send := range p.feed.Flush() {
		p.messages = append(p.messages, send.Messages...)
	}
}

func (p *Peer) sendPieces(most int) {
	count := min(most, len(p.upload))
	p.outgoing = append(p.outgoing, p.upload[:count]...)
	p.upload = slices.Delete(p.upload, 0, count)
}

// Next implements replica.Source.
func (p *Peer) Next() (messages []wire.Message, more bool) {
	messages = p.messages
	p.messages = p.messages[:0]
	return messages, len(messages) > 0
}

// Outgoing returns the binary frames that must go to the server now, in order, and forgets them.
func (p *Peer) Outgoing() [][]byte {
	frames := p.outgoing
	p.outgoing = nil
	return frames
}

// Corrupt damages the verified world as a fault in a client would, to show the recovery.
func Corrupt(g *game.Referee) {
	const shove = 60
	w := g.Arena().World
	w.Random()
	for rider := range w.Living() {
		centre := ecs.Point{X: w.Settings.ArenaSize / 2, Y: w.Settings.ArenaSize / 2}
		to := rider.Head().Ahead(rider.Head().HeadingTo(centre), shove)
		if g.Arena().Catalog().OnFoot {
			w.Place(rider, to)
		} else {
			w.Teleport(rider, to)
		}
	}
}
