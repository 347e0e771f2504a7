package terminal

import (
	"context"
	"time"

	"tronio/internal/net/dial"
	"tronio/internal/wire"
)

// learnInvitation asks for the link that the server gives to friends. Without an answer there is only the code.
func (c *client) learnInvitation(ctx context.Context, code string, credentials dial.Credentials) {
	invitation, err := dial.Invitation(ctx, c.options.URL, code, credentials)
	if err == nil {
		c.withNews(func(n *news) { n.invitation = invitation })
	}
}

// offerInvitation shows the link once to the maker of a room with no rounds, which starts without a lobby.
func (c *client) offerInvitation(s *scene) {
	isEndless := s.room != nil && s.room.Phase == wire.PhaseRound && !s.catalog.Rounds
	if c.options.Create != nil && isEndless && s.invitation != nil && !c.invitationOffered {
		c.invitationOffered = true
		s.postInvitation()
	}
}

// invitationLine is nil until the server has given the link.
func (n *news) invitationLine() line {
	if n.invitation == nil {
		return nil
	}
	l := line{{"Invite: ", dim}, {paragraph(n.invitation.Link), white}}
	if n.invitation.Local {
		l = append(l, span{" (this computer only)", dim})
	}
	return l
}

func (n *news) postInvitation() {
	if l := n.invitationLine(); l != nil {
		n.post(entry{line: l, until: time.Now().Add(chatTime)})
	}
}
