package transport

import (
	"github.com/lxzan/gws"

	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
)

// maxQuickBytes is the longest frame that is decoded on borrowed time. Any input is shorter.
const maxQuickBytes = 256

// quickFrame is a frame on its way through the short path, which only the requests of play take.
type quickFrame struct {
	opcode  gws.Opcode
	data    []byte
	handled bool
	handle  func() // This is conn.handleQuickly, made once since that allocates.
}

// receiveQuickly passes a request of play to the room, and reports false for any other frame or if
// the room's inbox is full. It never blocks, since any room may be waiting for it.
func (c *conn) receiveQuickly(opcode gws.Opcode, data []byte) bool {
	seated := c.pending == nil && c.room != nil && !c.isWatcher
	if !seated || len(data) > maxQuickBytes || opcode == gws.OpcodeBinary && datagram.FromClient(data) {
		return false
	}
	c.quick.opcode = opcode
	c.quick.data = data
	c.quick.handled = true
	c.socket.Call(c.quick.handle)
	c.quick.data = nil
	return c.quick.handled
}

func (c *conn) handleQuickly() {
	defer c.surviveFault()
	request, problem := c.decode(c.quick.opcode, c.quick.data)
	c.quick.handled = problem == nil && isPlay(request.Kind) && c.room.tryPost(c, request, len(c.quick.data))

	// A frame that was not handled is counted on the long path.
	if c.quick.handled && countsAsAnswer(request.Kind) && !c.frames.allowAnswer() {
		c.close(closedFlood)
	}
}

// isPlay reports whether a client sends a request all through play. The server passes these on as they are.
func isPlay(kind wire.Kind) bool {
	return !isUrgent(kind) || kind == wire.KindPing
}
