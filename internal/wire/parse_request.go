package wire

import (
	"cmp"
	"encoding/json"
	"slices"
)

// TypeOf returns the type of the message that makes a kind of request.
func TypeOf(kind Kind) string {
	for name, k := range kinds {
		if k == kind {
			return name
		}
	}
	return ""
}

// kinds has the request behind each type of message.
var kinds = map[string]Kind{
	"login": KindLogin, "update": KindSteer, "respawn": KindRespawn, "logout": KindLogout,
	"resync": KindResync, "ping": KindPing, "watch": KindWatch, "ready": KindReady, "chat": KindChat,
	"action": KindAction, "start": KindStart, "stop": KindStop, "configure": KindConfigure, "kick": KindKick,
	"wire": KindWire, "datagrams": KindDatagrams, "seat": KindSeat, "look": KindLook, "team": KindTeam,
	"giveHost": KindGiveHost, "vote": KindVote, "resetStandings": KindResetStandings, "simulation": KindSimulation, "hashes": KindHashes,
}

// ParseRequest returns the request in a client's text frame, or what is wrong with it.
func ParseRequest(data []byte, unmarshal Unmarshal) (Request, *Error) {
	// On arm64, sonic refuses a whole frame for one number that is too large, and the error
	// could not name its field without knowing the type.
	head, problem := read[typeField](data, json.Unmarshal)
	switch kind := kinds[head.Type]; {
	case problem != nil:
		return Request{}, problem
	case head.Type == "":
		return bad(`a message needs a "type"`)
	case kind == 0:
		return bad("unknown message type %.32q", head.Type)
	default:
		return parseFields(kind, data, unmarshal)
	}
}

func parseFields(kind Kind, data []byte, unmarshal Unmarshal) (Request, *Error) {
	if kind == KindSteer {
		var f SteerFields
		f.Clear()
		if unmarshal(data, &f) != nil {
			return bad("%s", Explain(data, &f))
		}
		return f.Request()
	}

	r := Request{Kind: kind}
	problem := cmp.Or(r.readOwnFields(data, unmarshal), r.readLook(data, unmarshal), r.readSeat(data, unmarshal), r.readSimulation(data, unmarshal))
	if problem != nil {
		return Request{}, problem
	}
	return r, nil
}

// readOwnFields reads the fields that belong to the request's kind alone, or to few others.
func (r *Request) readOwnFields(data []byte, unmarshal Unmarshal) *Error {
	switch r.Kind {
	case KindLogin:
		f, problem := read[loginFields](data, unmarshal)
		r.Token = f.Token
		r.Spectate = f.Spectate
		r.Redirects = f.Redirects
		r.Binary = f.Binary
		r.Device = f.Device
		r.Password = f.Password
		r.Hold = f.Hold
		r.TV = f.TV
		return cmp.Or(problem, require(len(f.Device) <= maxDeviceBytes, "device must be at most %d bytes", maxDeviceBytes))
	case KindWire:
		f, problem := read[wireFields](data, unmarshal)
		r.Binary = f.Binary
		return problem
	case KindDatagrams:
		f, problem := read[datagramsFields](data, unmarshal)
		r.Text = f.Offer
		return problem
	case KindAction:
		f, problem := read[actionFields](data, unmarshal)
		if problem == nil {
			*r, problem = f.request()
		}
		return problem
	case KindPing:
		f, problem := read[pingFields](data, unmarshal)
		r.Time = f.Time
		return problem
	case KindReady:
		f, problem := read[readyFields](data, unmarshal)
		r.Ready = f.Ready == nil || *f.Ready
		return problem
	case KindChat:
		f, problem := read[chatFields](data, unmarshal)
		r.Text = f.Text
		return problem
	case KindWatch, KindGiveHost, KindVote:
		f, problem := read[targetFields](data, unmarshal)
		r.Target = f.ID
		return cmp.Or(problem, require(f.ID != "", needsID))
	case KindKick:
		f, problem := read[kickFields](data, unmarshal)
		r.Target = f.ID
		r.BlocksAddress = f.Address
		return cmp.Or(problem, require(f.ID != "", needsID))
	case KindTeam:
		f, problem := read[teamFields](data, unmarshal)
		r.Target = f.ID
		r.Team = f.Team
		r.Shuffles = f.Shuffle
		return cmp.Or(problem, require(f.Shuffle || f.Team >= 1 && f.Team <= MaxTeams, `this message needs a "team" from 1 to %d, or "shuffle"`, MaxTeams))
	case KindConfigure:
		f, problem := read[configureFields](data, unmarshal)
		if problem != nil {
			problem.Code = BadSetting
		}
		r.Change = f.Settings
		return cmp.Or(problem, require(f.Settings != nil, `configure needs "settings"`))
	}
	return nil
}

const needsID = `this message needs the "id" of a player`

func (r *Request) readLook(data []byte, unmarshal Unmarshal) *Error {
	if r.Kind != KindLogin && r.Kind != KindSeat && r.Kind != KindLook {
		return nil
	}
	f, problem := read[lookFields](data, unmarshal)
	r.Name = f.Name
	r.Color = f.Color
	r.Shape = f.Shape
	return problem
}

func (r *Request) readSimulation(data []byte, unmarshal Unmarshal) *Error {
	if r.Kind != KindLogin && r.Kind != KindSimulation {
		return nil
	}
	f, problem := read[simulationField](data, unmarshal)
	r.Simulation = f.Simulation
	return cmp.Or(problem, require(len(f.Simulation) <= maxSimulationBytes, "simulation must be at most %d bytes", maxSimulationBytes))
}

// seatedKinds are the requests that may be for any of a connection's players. Steering reads its own seat.
var seatedKinds = []Kind{KindAction, KindRespawn, KindReady, KindLogout, KindLook, KindTeam}

func (r *Request) readSeat(data []byte, unmarshal Unmarshal) *Error {
	if !slices.Contains(seatedKinds, r.Kind) {
		return nil
	}
	f, problem := read[seatField](data, unmarshal)
	r.Seat = f.Seat
	return cmp.Or(problem, checkSeat(f.Seat))
}

func checkSeat(seat int) *Error {
	return require(seat >= 0 && seat < MaxLocalSeats, "seat must be from 0 to %d", MaxLocalSeats-1)
}

// require returns an error unless something holds.
func require(holds bool, format string, args ...any) *Error {
	if holds {
		return nil
	}
	return Errorf(BadMessage, format, args...)
}

func read[Fields any](data []byte, unmarshal Unmarshal) (fields Fields, problem *Error) {
	if unmarshal(data, &fields) != nil {
		problem = Errorf(BadMessage, "%s", Explain(data, new(Fields)))
	}
	return fields, problem
}

func bad(format string, args ...any) (Request, *Error) {
	return Request{}, Errorf(BadMessage, format, args...)
}
