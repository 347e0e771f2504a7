package transport

import (
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"tronio/internal/net/budget"
	"tronio/internal/net/invite"
	"tronio/internal/wire"
)

// maxInvitations is how many are cached.
const maxInvitations = 256

// invitations makes them one at a time and remembers them, since a QR code takes milliseconds
// and everybody in a lobby asks for the same one.
type invitations struct {
	work   *budget.Rate[time.Duration]
	making *rate.Limiter // This limit is for all addresses together.

	mu     sync.Mutex
	byLink map[string]*invite.Invitation
}

func newInvitations(work *budget.Rate[time.Duration]) *invitations {
	// One address cannot use this up: its own budget covers about 300 at once, and 2 a second.
	return &invitations{work: work, making: rate.NewLimiter(20, 400), byLink: map[string]*invite.Invitation{}}
}

func (i *invitations) get(from netip.Prefix, page *url.URL, code string) (*invite.Invitation, *wire.Error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if known := i.byLink[invite.Link(page, code)]; known != nil {
		return known, nil
	}
	if !i.work.Spend(from, budget.QRCode) || !i.making.Allow() {
		return nil, tooMuchWork()
	}

	invitation, err := invite.New(page, code)
	if err != nil {
		return nil, wire.Errorf(badRequest, "page makes no QR code: %v", err)
	}
	if len(i.byLink) >= maxInvitations {
		clear(i.byLink)
	}
	i.byLink[invitation.Link] = invitation
	return invitation, nil
}

func (s *Server) invite(r *http.Request) (any, *wire.Error) {
	from := s.options.clientAddress(r)
	found, refusal := s.rooms.lookUp(r.Context(), from, r.PathValue("code"))
	if refusal != nil {
		return nil, refusal
	}
	// Only the page knows its own address: a proxy may have taken a prefix off the path.
	page, ok := invite.ParsePage(r.URL.Query().Get("page"))
	if !ok {
		return nil, wire.Errorf(badRequest, "page must be the http or https address of the game's page")
	}
	return s.invitations.get(from, s.options.pageForFriends(page, r), found.name())
}

// pageForFriends returns the address to pass on, for someone who has page open.
func (o *options) pageForFriends(page *url.URL, r *http.Request) *url.URL {
	if o.publicPage != nil {
		return o.publicPage
	}
	// The LAN address is told only to a browser on this computer.
	if o.lanPage != nil && invite.IsLocal(page) && invite.IsLocal(&url.URL{Host: r.Host}) && !o.clientAddress(r).IsValid() {
		return o.lanPage
	}
	return page
}
