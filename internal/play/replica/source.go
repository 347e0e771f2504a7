package replica

import "tronio/internal/wire"

// Source is a game that runs in the client, and speaks as a server would. So whatever draws, sounds or
// records an arena serves all three: a room in the tab, a replay, and a relay room.
type Source interface {
	// Next returns the next few messages, which are valid until the next call, and whether there were any more for now.
	Next() (messages []wire.Message, more bool)
}
