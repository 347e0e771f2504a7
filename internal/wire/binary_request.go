package wire

import "tronio/ecs"

// A binary request starts with a byte: 0 to steer or the number of an action, and these.
const requestKind, requestStamped, requestLimited, requestSeated = 0x0f, 0x10, 0x20, 0x40

// AppendInput appends a KindSteer or KindAction request in the binary codec.
func AppendInput(buf []byte, r Request) []byte {
	w, steers := writer{buf}, r.Kind == KindSteer
	limited := steers && r.Steering.MaxTurn != 0
	w.byte(byte(r.Action) | flags(r.Stamped, limited, r.Seat != 0)<<4)
	if r.Seat != 0 {
		w.byte(byte(r.Seat))
	}
	if steers {
		w.uint16(uint16(r.Steering.Aim))
	}
	if limited {
		w.uint16(r.Steering.MaxTurn)
	}
	if r.Stamped {
		w.uint(uint64(r.Tick))
	}
	return w.bytes
}

// DecodeInput returns the request in a binary frame, or what is wrong with it.
func DecodeInput(frame []byte) (Request, *Error) {
	r := reader{rest: frame}
	form := r.byte()
	request := Request{Kind: KindAction, Action: ecs.Action(form & requestKind), Stamped: form&requestStamped != 0}
	if form&requestSeated != 0 {
		request.Seat = r.below(MaxLocalSeats)
	}
	if request.Action == 0 {
		request.Kind = KindSteer
		request.Steering.Aim = ecs.Heading(r.uint16())
		if form&requestLimited != 0 {
			request.Steering.MaxTurn = r.uint16()
		}
	}
	if request.Stamped {
		request.Tick = int64(r.uint())
	}
	if r.failed || r.more() || request.Action > ecs.Fire || form >= 2*requestSeated {
		return Request{}, Errorf(BadMessage, "a binary frame must be one steering or action input; send other messages as JSON text")
	}
	return request, nil
}
