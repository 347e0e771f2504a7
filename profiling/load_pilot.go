package profiling

import (
	"slices"
	"sync"
	"time"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
	"tronio/internal/relay"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
	"tronio/systems"
)

const (
	// steadyUpdates is how many updates in a row must show the aim before a turn is timed.
	// By then no earlier input is still on its way.
	steadyUpdates = 3
	// pressEvery is the number of inputs from one press of a button to the next.
	pressEvery = 2 * inputsPerSecond
	// On foot a client runs round a square, which keeps it on a small floor. sideInputs is the number to a side.
	sideInputs = 12
	// turnsInMove is the most turns that can fall within a move on foot, which holds the heading.
	turnsInMove = 2
)

// pilot decides what one client of a load test sends, and times its turns. The client's
// reader and the sender of inputs both call it.
type pilot struct {
	mu       sync.Mutex
	aim      ecs.Heading
	steady   int         // This many updates in a row have shown the aim.
	turnedAt time.Time   // It is zero unless a turn is being timed.
	before   ecs.Heading // This was the heading before that turn.
	untimed  int         // This many of the coming turns may be held up by a move.

	room      roomView
	relayed   bool // The client runs a relay room's game. This is set before it logs in.
	hasRounds bool
	onFoot    bool
	buttons   []ecs.Action
	owesStart bool // The room waits for a match, and the client has not yet asked for one.
}

// roomView is what a client knows of its room. It is zero in a drop-in arena.
type roomView struct {
	code, phase string
	isHost      bool
	hasBots     bool
	hasTimer    bool
	leftLobby   bool
	sawRound    bool
	refusal     string // The server gave this answer to the latest request that it refused.
}

func (r roomView) inPlay() bool { return r.phase == "" || r.phase == wire.PhaseRound }

func (p *pilot) view() roomView {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.room
}

// steering returns that of the nth input of the client of some number.
func (p *pilot) steering(number int, nth int64) ecs.Steering {
	p.mu.Lock()
	onFoot := p.onFoot
	inPlay := p.room.inPlay()
	p.mu.Unlock()

	if !onFoot {
		tick := nth * ecs.TicksPerUpdate
		return ecs.Steering{Aim: p.turn(scenario.BrawlTurn(number, tick) + scenario.BrawlTurn(number, tick+1))}
	}
	var by ecs.Heading
	if inPlay && (nth+int64(number))%sideInputs == 0 {
		by = 1 << 14
	}
	return ecs.Steering{Aim: p.turn(by), Throttle: ecs.FullThrottle}
}

// turn returns the next aim, and starts the clock if it is the first turn after a straight.
func (p *pilot) turn(by ecs.Heading) ecs.Heading {
	p.mu.Lock()
	defer p.mu.Unlock()
	if by == 0 {
		return p.aim
	}
	if p.untimed > 0 {
		p.untimed--
	} else if p.steady >= steadyUpdates && p.turnedAt.IsZero() {
		p.turnedAt = time.Now()
		p.before = p.shownAim()
	}
	p.steady = 0
	p.aim += by
	return p.aim
}

// shownAim returns the aim as updates show it. A relay room rounds it. The caller holds p.mu.
func (p *pilot) shownAim() ecs.Heading {
	if p.relayed {
		return relay.RoundAim(p.aim)
	}
	return p.aim
}

// see takes the living rider's heading in an update. If that is the first to show a turn that
// is being timed, it returns how long ago the turn was sent.
func (p *pilot) see(heading ecs.Heading) (latency time.Duration, answered bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if heading == p.shownAim() && p.room.inPlay() {
		p.steady++
	} else {
		p.steady = 0
	}

	if p.turnedAt.IsZero() || heading == p.before {
		return 0, false
	}
	latency = time.Since(p.turnedAt)
	p.turnedAt = time.Time{}
	return latency, true
}

// forgetTurn is for when the next change of heading may not be the turn's doing.
func (p *pilot) forgetTurn() {
	p.steady = 0
	p.turnedAt = time.Time{}
}

func (p *pilot) spawn(heading ecs.Heading) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.aim = heading
	p.forgetTurn()
}

func (p *pilot) die() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.forgetTurn()
}

// learnRules finds the buttons that do something in a mode.
func (p *pilot) learnRules(catalog *systems.Catalog) {
	var buttons []ecs.Action
	for action, name := range ecs.ActionNames {
		usesIt := func(rule systems.RuleEntry) bool {
			return rule.Move != nil && rule.Move.Button == name || rule.Pickup != nil && rule.Pickup.Button == name
		}
		if name != "" && slices.ContainsFunc(catalog.Rules, usesIt) {
			buttons = append(buttons, ecs.Action(action))
		}
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	p.buttons = buttons
	p.hasRounds = catalog.Rounds
	p.onFoot = catalog.OnFoot
}

// learnRoom takes a room's description of itself, for the player with an ID.
func (p *pilot) learnRoom(room wirejson.Gist, id string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	isHost := room.HostID == id
	if room.Phase != p.room.phase || room.Code != p.room.code || isHost != p.room.isHost {
		p.owesStart = room.Phase == wire.PhaseLobby || room.Phase == wire.PhaseMatchOver
		p.forgetTurn()
	}
	p.room = roomView{
		code:      room.Code,
		phase:     room.Phase,
		isHost:    isHost,
		hasBots:   room.Bots > 0,
		hasTimer:  room.EndsTick != 0,
		leftLobby: p.room.leftLobby || room.Phase != wire.PhaseLobby,
		sawRound:  p.room.sawRound || room.Phase == wire.PhaseRound,
		refusal:   p.room.refusal,
	}
}

func (p *pilot) noteRefusal(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.room.refusal = message
}

// roomRequests returns what to send beside the nth input. A client that is alone in a room
// that was made for it adds a bot, since a match needs two.
func (p *pilot) roomRequests(nth int64, alone bool) (requests []wire.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.room.phase == wire.PhaseRound && len(p.buttons) > 0 && nth%pressEvery == 0 {
		button := p.buttons[int(nth/pressEvery)%len(p.buttons)]
		if p.onFoot {
			p.forgetTurn()
			p.untimed = turnsInMove
		}
		return []wire.Request{{Kind: wire.KindAction, Action: button}}
	}
	if !p.owesStart {
		return nil
	}

	p.owesStart = false
	if alone && p.hasRounds && !p.room.hasBots {
		requests = append(requests, wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Bots: new(1)}})
	}
	requests = append(requests, wire.Request{Kind: wire.KindReady, Ready: true})
	if p.room.isHost {
		requests = append(requests, wire.Request{Kind: wire.KindStart})
	}
	return requests
}
