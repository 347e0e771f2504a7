package terminal

import (
	"slices"

	"tronio/internal/wire"
)

// What cannot be undone is asked about first, in the place of the status line. The keys that answer
// are none of those that ride.

// candidates returns the IDs of those whom the player could have removed: the other people in a
// room that the player hosts, or that has votes in the place of a host.
func candidates(s *scene) (ids []string) {
	canVote := s.member(s.world.Me) != nil && s.room.VotesNeeded > 0
	if !canVote && !s.hosting() {
		return nil
	}
	for _, m := range s.room.Members {
		if !m.Bot && m.ID != s.world.Me {
			ids = append(ids, m.ID)
		}
	}
	for _, watcher := range s.room.Spectators {
		if s.hosting() && watcher.ID != s.world.Me {
			ids = append(ids, watcher.ID)
		}
	}
	return ids
}

// nextCandidate asks about the next of them, and after the last closes the question.
func (c *client) nextCandidate(s *scene) {
	ids := append(candidates(s), "")
	c.candidate = ids[(slices.Index(ids, c.candidate)+1)%len(ids)]
	c.askedToStop = false
}

// askToStop asks a host whether to end the game that is on.
func (c *client) askToStop(s *scene) {
	c.dropQuestion()
	c.askedToStop = s.canStop()
}

func (s *scene) canStop() bool { return s.hosting() && !s.betweenMatches() }

func (c *client) dropQuestion() {
	c.candidate = ""
	c.askedToStop = false
}

// question returns the one that is open, and what a yes sends. Its line is nil if there is none.
// One about a person closes if that person leaves.
func (c *client) question(s *scene) (line, wire.Request) {
	if c.askedToStop && s.canStop() {
		words := say(" End this game, and go back to the lobby?  ", white)
		return append(words, keys("Y", "yes", "Esc", "cancel")...), wire.Request{Kind: wire.KindStop}
	}
	if c.candidate == "" || !slices.Contains(candidates(s), c.candidate) {
		return nil, wire.Request{}
	}
	words := line{{" Vote to remove ", white}, s.nameOf(c.candidate), {"?  ", white}}
	request := wire.Request{Kind: wire.KindVote, Target: c.candidate}
	if s.hosting() {
		words = line{{" Remove ", white}, s.nameOf(c.candidate), {" for good?  ", white}}
		request.Kind = wire.KindKick
	}
	return append(words, keys("Y", "yes", "V", "next", "Esc", "cancel")...), request
}

func (c *client) isAsking(s *scene) bool {
	words, _ := c.question(s)
	return words != nil
}

func (c *client) answerYes(s *scene) {
	if words, request := c.question(s); words != nil && s.online {
		c.send(s, request)
		c.dropQuestion()
	}
}
