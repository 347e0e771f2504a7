package transport

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"

	"tronio/internal/bans"
	"tronio/internal/wire"
)

// refuseAccess says why somebody may not use the server at all. The device is a digest.
func (o *options) refuseAccess(ctx context.Context, from netip.Prefix, device, password string) *wire.Error {
	if refusal := o.bans.Refusal(bans.Ban, bans.TargetOf(device, from)); refusal != nil {
		return refusal
	}
	return o.lock.Check(ctx, from, device, password)
}

// restricted wraps a route that needs the password, and that a ban refuses.
func (s *Server) restricted(answer func(*http.Request) (any, *wire.Error)) func(*http.Request) (any, *wire.Error) {
	return func(r *http.Request) (any, *wire.Error) {
		device := digest(decodedHeader(r, wire.DeviceHeader))
		refusal := s.options.refuseAccess(r.Context(), s.options.clientAddress(r), device, decodedHeader(r, wire.PasswordHeader))
		if refusal != nil {
			return nil, refusal
		}
		return answer(r)
	}
}

// decodedHeader takes a value that is not percent-encoded as it is, since people type these for curl.
func decodedHeader(r *http.Request, name string) string {
	value := r.Header.Get(name)
	if decoded, err := url.PathUnescape(value); err == nil {
		return decoded
	}
	return value
}
