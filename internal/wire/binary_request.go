package wire

import "tronio/ecs"

// A binary request starts with a byte. Its low four bits are 0 to steer or else an action's number, and the rest are flags.
const (
	requestKind    = 0x0f
	requestStamped = 0x10
	requestLimited = 0x20
	requestSeated  = 0x40
	// requestOnFoot adds a byte: the throttle of a steering input, or the Behind of an action.
	requestOnFoot = 0x80
)

// AppendInput appends a KindSteer or KindAction request in the binary codec.
func AppendInput(buf []byte, r Request) []byte {
	w := writer{buf}
	steers := r.Kind == KindSteer
	limited := steers && r.Steering.MaxTurn != 0
	onFoot := r.Behind
	if steers {
		onFoot = r.Steering.Throttle
	}

	w.byte(byte(r.Action) | flags(r.Stamped, limited, r.Seat != 0, onFoot != 0)<<4)
	if r.Seat != 0 {
		w.byte(byte(r.Seat))
	}
	if steers {
		w.uint16(uint16(r.Steering.Aim))
	}
	if limited {
		w.uint16(r.Steering.MaxTurn)
	}
	if onFoot != 0 {
		w.byte(onFoot)
	}
	if r.Stamped {
		w.uint(uint64(r.Tick))
	}
	return w.bytes
}

// DecodeBinary returns the request in a binary WebSocket frame, or what is wrong with it. The
// request is an input or a relay room's parcel.
func DecodeBinary(frame []byte) (Request, *Error) {
	if len(frame) > 0 && frame[0] == ParcelMark {
		return Request{Kind: KindParcel, Parcel: string(frame[1:])}, nil
	}
	return DecodeInput(frame)
}

// DecodeInput returns the KindSteer or KindAction request that AppendInput wrote, or what is wrong with it.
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
	switch {
	case form&requestOnFoot == 0:
	case request.Kind == KindSteer:
		request.Steering.Throttle = r.byte()
	default:
		request.Behind = r.byte()
	}
	if request.Stamped {
		request.Tick = int64(r.uint())
	}
	if r.failed || r.more() || int(request.Action) >= len(ecs.ActionNames) {
		return Request{}, Errorf(BadMessage, "a binary frame must be one steering or action input; send other messages as JSON text")
	}
	return request, nil
}
