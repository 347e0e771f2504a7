package replay

import (
	"encoding/json"
	"sort"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

// Player gives a recording's messages again, from any point.
type Player struct {
	// Info is for reading.
	Info *Info

	records   []byte // These end where the file stops being sound.
	snapshots []snapshotMark
	updates   []mark // Each marks the end of a frame that has an update.

	next    int // This is the offset in records of the next record to play.
	scene   scene
	decoder decoder
	catalog *systems.Catalog // This is from the latest catalog record before next, or nil.
}

// mark is a tick, and a place in the records.
type mark struct {
	tick int64
	at   int
}

// snapshotMark is the mark of a snapshot, with the catalog that a player which starts there has missed.
type snapshotMark struct {
	mark
	catalog *systems.Catalog
}

// Open reads a file. One that is cut short or damaged plays as far as it goes, and its
// Info says so. An error says, for a person, why there is nothing to play.
func Open(file []byte) (*Player, error) {
	unpacked, err := unpack(file)
	if err != nil {
		return nil, err
	}
	p, err := load(unpacked.records, unpacked.version)
	if err != nil {
		return nil, err
	}
	p.Info.Title = unpacked.title
	p.Info.Complete = p.Info.Complete && unpacked.intact
	return p, nil
}

// load plays all the records once, to check and index them.
func load(records []byte, version int) (*Player, error) {
	var about About
	kind, body, rest, ok := cutRecord(records)
	if !ok || kind != recordAbout || len(body) > maxText || json.Unmarshal(body, &about) != nil {
		return nil, errNoPlay
	}
	p := &Player{Info: newInfo(about, version), records: rest, scene: newScene()}
	p.decoder = p.newDecoder()
	for more := true; more; {
		more = p.index()
		if p.tooMuch() {
			return nil, errTooMuch
		}
	}
	if len(p.updates) == 0 {
		return nil, errNoPlay
	}
	p.records = p.records[:p.updates[len(p.updates)-1].at]
	p.JumpTo(p.Info.FirstTick)
	return p, nil
}

func (p *Player) tooMuch() bool {
	return p.scene.work > maxWork || p.scene.held > maxHeld || p.Info.listed() > maxListed
}

// index takes the next record, and reports whether it is sound and not the end.
func (p *Player) index() bool {
	kind, body, rest, ok := cutRecord(p.records[p.next:])
	if !ok {
		return false
	}
	if kind == recordCatalog {
		p.next = len(p.records) - len(rest)
		return p.readCatalog(body)
	}
	if kind != recordSnapshot && len(p.snapshots) == 0 {
		return false
	}
	if kind == recordEnd {
		// Damage can make any record look like the end, but hardly an empty one that is also the last.
		p.Info.Complete = len(body) == 0 && len(rest) == 0
		return false
	}
	var messages []wire.Message
	note := func(more []wire.Message) { messages = append(messages, more...) }
	if !p.apply(kind, body, note) || !playable(&p.scene.Rules) || p.scene.orbits > maxOrbits {
		return false
	}
	if kind == recordSnapshot {
		p.snapshots = append(p.snapshots, snapshotMark{mark{p.Info.LastTick, p.next}, p.catalog})
	}
	p.next = len(p.records) - len(rest)
	for _, message := range messages {
		if update, ok := message.(*wire.Update); ok {
			if kind == recordSnapshot || update.Tick <= p.Info.LastTick {
				return false
			}
			p.updates = append(p.updates, mark{update.Tick, p.next})
		}
		p.Info.note(message)
	}
	return true
}

// playable refuses sizes that would have a viewer draw without end.
func playable(rules *wire.Rules) bool {
	within := func(v, least, most float32) bool { return v >= least && v <= most }
	tile, hasTiles := rules.Options["ringWidth"] // A viewer draws falling floor in squares of this side.
	return rules.TickRate == ecs.TickRate && within(rules.ArenaSize, 100, 1<<18) && within(rules.PlayerSize, 1, 100) &&
		within(rules.WallSize, 1, 100) && (!hasTiles || tile.Number >= 1)
}

// readCatalog takes the body of a catalog record, and reports whether it is sound.
func (p *Player) readCatalog(body []byte) bool {
	catalog := new(systems.Catalog)
	if len(body) > maxCatalog || json.Unmarshal(body, catalog) != nil || catalog.Check() != nil {
		return false
	}
	p.catalog = catalog
	return true
}

// apply takes a record into the scene, passes on its messages, and reports whether it could.
func (p *Player) apply(kind byte, body []byte, pass func([]wire.Message)) bool {
	if kind == recordSnapshot {
		return p.applySnapshot(body, pass)
	}
	messages, ok := p.decode(kind, body)
	if !ok || p.scene.Take(messages, nil) != nil {
		return false
	}
	for _, message := range messages {
		p.scene.note(message)
	}
	pass(messages)
	return true
}

// applySnapshot starts afresh. Opening, playing and seeking all do, so they cannot come to differ.
func (p *Player) applySnapshot(records []byte, pass func([]wire.Message)) bool {
	p.scene.reset()
	p.decoder.Forget()
	for parts := 1; len(records) > 0; parts++ {
		kind, body, rest, ok := cutRecord(records)
		if !ok || kind == recordSnapshot || parts > maxParts || !p.apply(kind, body, pass) || p.scene.held > maxHeld {
			return false
		}
		records = rest
	}
	return true
}

// decode returns the messages of a record, which has none if its kind is unknown, and whether it is sound.
func (p *Player) decode(kind byte, body []byte) ([]wire.Message, bool) {
	switch kind {
	case recordText:
		if len(body) > maxText {
			return nil, false
		}
		message, err := p.decoder.Parse(body)
		if message == nil {
			return nil, err == nil
		}
		return []wire.Message{message}, storedAsText(message)
	case recordFrame:
		if len(body) > maxFrame {
			return nil, false
		}
		messages, err := p.decoder.Decode(body)
		p.scene.work += p.decoder.Slots() / slotsPerRider
		return messages, err == nil
	case recordCamera:
		return []wire.Message{&Camera{typeCamera, string(body)}}, true
	case recordOrbit:
		orbit, ok := decodeOrbit(body)
		return []wire.Message{orbit}, ok
	}
	return nil, true
}

func storedAsText(message wire.Message) bool {
	switch message.(type) {
	case *wire.Settings, *wire.Room, *wire.Leaderboard, *wire.Seat:
		return true
	}
	return false
}

// JumpTo goes to just before the last update up to a tick, or before the first. It returns
// what a client that joined then would have been sent.
func (p *Player) JumpTo(tick int64) []wire.Message {
	firstLater := sort.Search(len(p.updates), func(i int) bool { return p.updates[i].tick > tick })
	// The update before firstLater is the next to play, so the jump ends with the one before that.
	before := firstLater - 2
	end := mark{}
	if before >= 0 {
		end = p.updates[before]
	}
	from := p.snapshots[sort.Search(len(p.snapshots), func(i int) bool { return p.snapshots[i].tick > end.tick })-1]
	// A short way forward is quicker from here.
	if p.next <= from.at || p.next > end.at {
		p.next = from.at
		p.catalog = from.catalog
		p.Next()
	}
	for p.next < end.at {
		p.Next()
	}
	login := &wire.Login{Type: wire.TypeLogin, Player: withoutRider(p.Info.Me)}
	return append([]wire.Message{login}, p.scene.snapshot()...)
}

// Next returns the next few messages, which are valid until the next call, and whether
// the recording had any more.
func (p *Player) Next() (messages []wire.Message, more bool) {
	kind, body, rest, more := cutRecord(p.records[p.next:])
	p.next = len(p.records) - len(rest)
	switch {
	case !more:
	case kind == recordCatalog:
		p.readCatalog(body)
	case kind == recordSnapshot:
		p.applySnapshot(body, func([]wire.Message) {}) // It says nothing new.
	default:
		p.apply(kind, body, func(these []wire.Message) { messages = these })
	}
	return messages, more
}

// Tick returns the tick of the latest update or snapshot given.
func (p *Player) Tick() int64 { return p.scene.Tick }
