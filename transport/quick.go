package transport

import (
	"github.com/lxzan/gws"

	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

// maxQuickBytes is the longest frame that is decoded on borrowed time. Any input is shorter.
const maxQuickBytes = 256

// receiveQuickly passes the requests of play to the room, and reports false for any other frame.
// It may be running on the goroutine of any room, so it detaches before it waits.
func (c *conn) receiveQuickly(opcode gws.Opcode, data []byte) bool {
	seated := c.pending == nil && c.room != nil && !c.isWatcher
	if !seated || len(data) > maxQuickBytes || opcode == gws.OpcodeBinary && datagram.FromClient(data) {
		return false
	}
	request, problem := c.decode(opcode, data)
	if problem != nil || !isPlay(request.Kind) {
		return false
	}

	if request.Kind != wire.KindSteer && !c.frames.allowAnswer() {
		c.close(closedFlood)
	} else if !c.room.tryPost(c, request, len(data)) {
		c.socket.Detach()
		c.room.post(c, request, len(data))
	}
	return true
}

// isPlay reports whether the tick on which a request arrives matters. The server passes these on as they are.
func isPlay(kind wire.Kind) bool {
	return kind == wire.KindSteer || kind == wire.KindAction || kind == wire.KindRespawn || kind == wire.KindPing
}
