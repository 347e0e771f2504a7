package transport

import (
	"errors"
	"sync/atomic"

	"tronio/internal/lobby"
	"tronio/internal/room"
)

// usualMaxRooms bounds a node's rooms with a code and, apart from them, its drop-in arenas,
// so that making rooms cannot shut people out of the arenas. Config.MaxRooms takes its place.
const usualMaxRooms = 1000

var errNoRoom = errors.New("the node has all the rooms that it can take")

// isFull reports whether the node may have no more rooms of a kind. The caller holds d.mu.
func (d *directory) isFull(kind room.Kind) bool {
	arenas := len(d.byKind[room.DropIn])
	switch {
	case d.options.MaxRooms > 0:
		return len(d.byName) >= d.options.MaxRooms
	case kind == room.DropIn:
		return arenas >= usualMaxRooms
	}
	return len(d.byName)-arenas >= usualMaxRooms
}

// botShare is a room's part of Config.MaxBots. It implements lobby.BotShare, and belongs to the room's goroutine.
type botShare struct {
	free *atomic.Int64 // These are the bots that no room has.
	held int
}

// newBotShare returns the share of a new room, which holds no bots yet.
func (o *options) newBotShare() lobby.BotShare {
	if o.MaxBots == nil {
		return lobby.Uncapped{}
	}
	return &botShare{free: &o.freeBots}
}

func (s *botShare) Most() int { return s.held + int(s.free.Load()) }

func (s *botShare) Hold(bots int) int {
	for {
		free := s.free.Load()
		more := min(int64(bots-s.held), free)
		if more == 0 || s.free.CompareAndSwap(free, free-more) {
			s.held += int(more)
			return s.held
		}
	}
}
