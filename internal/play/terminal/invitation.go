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
	if err != nil {
		return
	}
	c.withNews(func(n *news) {
		isFirst := n.invitation == nil
		n.invitation = invitation
		// A room with no rounds has no lobby at first in which its maker could read the link.
		if isFirst && c.options.Create != nil && n.room != nil && n.room.Phase == wire.PhaseRound {
			n.postInvitation()
		}
	})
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
