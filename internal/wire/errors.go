package wire

import "fmt"

// Error tells a client what it should do differently.
type Error struct {
	Type    string `json:"type"`
	Code    string `json:"code"`
	Message string `json:"message"`
	// Until is when a ban or a mute ends, in milliseconds since 1970. It is 0 for one that does not.
	Until int64 `json:"until,omitempty"`
}

// Error codes.
const (
	BadMessage   = "bad_message"
	NotLoggedIn  = "not_logged_in"
	RoomNotFound = "room_not_found"
	RoomFull     = "room_full"
	Replaced     = "replaced"
	Idle         = "idle"
	ServerFull   = "server_full"
	Busy         = "busy"
	RoomLocked   = "room_locked"
	Refused      = "refused"
	Kicked       = "kicked"
	NotHost      = "not_host"
	NotNow       = "not_now"
	BadSetting   = "bad_setting"
	Unavailable  = "unavailable"
	NoDatagrams  = "no_datagrams"
	RateLimited  = "rate_limited"

	// These turn away from a relay room a client that cannot run its game.
	NeedsSimulation = "needs_simulation"
	OtherBuild      = "other_build"

	// These follow from what the server's operator has set or done.
	PasswordNeeded = "password_needed"
	Banned         = "banned"
	Muted          = "muted"
	RoomClosed     = "room_closed"
)

// Errorf returns an error message.
func Errorf(code, format string, args ...any) *Error {
	return &Error{Type: TypeError, Code: code, Message: fmt.Sprintf(format, args...)}
}
