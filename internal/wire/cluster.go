package wire

// These are the messages that only a cluster sends. See docs/protocol-rooms.md.

// Moved comes before a socket is closed because its room is now on another node.
type Moved struct {
	Type string `json:"type"`
}

// Resuming follows the snapshot of a room that has moved, while it waits for its people.
type Resuming struct {
	Type string `json:"type"`
	// Tick is the one that it stands on, for InMs more milliseconds.
	Tick int64 `json:"tick"`
	InMs int64 `json:"inMs"`
}

// Redirect answers a login that asked for it, if the room's node has a page of its own.
type Redirect struct {
	Type string `json:"type"`
	URL  string `json:"url"`
}
