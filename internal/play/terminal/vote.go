package terminal

import (
	"slices"

	"tronio/internal/wire"
)

// candidates returns the IDs of those whom the player could vote to remove: the other people in a
// room that has no host.
func candidates(s *scene) (ids []string) {
	if s.member(s.world.Me) == nil || s.room.VotesNeeded == 0 {
		return nil
	}
	for _, m := range s.room.Members {
		if !m.Bot && m.ID != s.world.Me {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// nextCandidate asks about the next of them, and after the last closes the question.
func (c *client) nextCandidate(s *scene) {
	ids := append(candidates(s), "")
	c.candidate = ids[(slices.Index(ids, c.candidate)+1)%len(ids)]
}

// askingForVote reports whether the question is open. It closes if its subject leaves.
func (c *client) askingForVote(s *scene) bool { return slices.Contains(candidates(s), c.candidate) }

func (c *client) vote(s *scene) {
	if c.askingForVote(s) && s.online {
		c.send(s, wire.Request{Kind: wire.KindVote, Target: c.candidate})
		c.candidate = ""
	}
}

// voteQuestion takes the place of the status line. Its keys are none of those that ride.
func (c *client) voteQuestion(s *scene) line {
	question := line{{" Vote to remove ", white}, s.nameOf(c.candidate), {"?  ", white}}
	return append(question, keys("Y", "yes", "V", "next", "Esc", "cancel")...)
}
