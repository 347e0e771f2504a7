package replay

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
)

const (
	// leastSeconds is the shortest life that is kept.
	leastSeconds = 5
	// afterTicks is how long a recording runs on past a death or a result.
	afterTicks = 3 * ecs.TickRate / 2
)

// Recorder follows a client's messages, across connections, and makes a file of every
// match and of every life in play that has no rounds.
type Recorder struct {
	scene  scene
	file   *writer // nil between recordings
	serial int
	endsAt int64   // the tick on which it stops, once that is known
	lived  float64 // the seconds of it before that
	pieces []Piece
	last   *writer // the latest to have ended

	earlier *interrupted // What Resume has offered, until the next recording's first piece.
}

// Piece is the next bytes of a recording. Its pieces so far are a file that plays.
type Piece struct {
	// Serial tells a recorder's files apart.
	Serial  int     `json:"serial"`
	Bytes   []byte  `json:"bytes"`
	Summary Summary `json:"summary"`
	Last    bool    `json:"last"`
	// Resumed says that the recording holds all of the file given to Resume, and replaces it.
	Resumed bool `json:"resumed"`
}

// NewRecorder returns a recorder that has seen nothing.
func NewRecorder() *Recorder { return &Recorder{scene: newScene()} }

// Observe takes each of the server's messages, and the time in milliseconds since 1970.
// It may keep those that the binary codec does not carry. A token is never among them.
func (r *Recorder) Observe(message wire.Message, now int64) {
	switch m := message.(type) {
	case *wire.Login:
		if m.Player.ID != r.scene.Me { // or the seat was resumed, and a snapshot follows
			r.Stop()
			r.scene = newScene()
			r.scene.Me = m.Player.ID
			r.scene.camera = m.Player.ID
		}
		return
	case *wire.Settings:
		rules := m.Rules
		rules.Binary = wire.BinaryVersion
		message = &wire.Settings{Type: m.Type, Rules: rules}
	case *wire.Room:
		if r.file != nil && (m.Phase == wire.PhaseLobby || m.Phase == wire.PhaseCountdown && r.endsAt != 0) {
			r.Stop()
		}
		message = publicPart(m)
	case *wire.Seat:
		message = &wire.Seat{Type: m.Type, Seat: m.Seat, Player: withoutRider(m.Player.ID)}
	case *wire.Spawn:
		// At a shared screen, a life goes on for as long as one of its players is riding.
		startsLife := !m.Sync && r.scene.isOwn(m.Player.ID) && !r.scene.ownRiderLives(m.Player.ID)
		if startsLife && r.file != nil && r.file.info.Kind == kindLife {
			r.Stop()
		}
	case *wire.Update, *wire.Death, *wire.Items, *wire.Leaderboard, *Camera:
	default:
		return
	}
	if update, ok := message.(*wire.Update); ok && r.file != nil && update.Tick <= r.file.info.LastTick {
		r.Stop() // the room has started afresh from an earlier tick, and a file cannot go back
	}
	r.scene.Apply(message)
	r.scene.note(message)
	if r.file != nil {
		r.file.write(message, &r.scene)
	}
	if update, ok := message.(*wire.Update); ok && r.scene.Rules.TickRate > 0 {
		r.decide(update, now)
	}
}

// publicPart returns what a file, which may be passed on, holds of a room: the game, but not the
// code that lets anyone in, who watches, who shares a device, or whom people want removed.
func publicPart(m *wire.Room) *wire.Room {
	room := *m
	room.Code = ""
	room.Spectators = nil
	room.OwnerID = ""
	room.VotesNeeded = 0
	room.Members = slices.Clone(m.Members)
	for i := range room.Members {
		room.Members[i].Person = ""
		room.Members[i].Votes = 0
	}
	return &room
}

// Follow notes whom the camera is on.
func (r *Recorder) Follow(id string) {
	if id != r.scene.camera {
		r.Observe(&Camera{typeCamera, id}, 0)
	}
}

// decide starts or ends a recording, right after an update.
func (r *Recorder) decide(update *wire.Update, now int64) {
	kind := r.playing()
	if f := r.file; f != nil {
		if kind != "" {
			r.endsAt = 0
			r.lived = f.info.Seconds
		} else if r.endsAt == 0 {
			r.endsAt = update.Tick + afterTicks
		}
		// Very long play goes on in another file, well before a reader would refuse it.
		if r.endsAt != 0 && update.Tick >= r.endsAt || isLong(f.size, r.scene.work-f.workFrom, f.info) {
			r.Stop()
		}
	}
	// A match that ended during a reload still needs its result.
	if r.file == nil && r.earlier.leadsTo(r.scene.Me, r.scene.room, update.Tick) {
		kind = kindMatch
	}
	if r.file == nil && kind != "" {
		r.file = newWriter(About{kind, now, r.scene.Me}, &r.scene, update)
		r.endsAt = 0
		r.lived = 0
		r.serial++
	}
}

// playing returns the kind of recording that the scene calls for, or "".
func (r *Recorder) playing() string {
	if r.scene.Rules.Catalog.Rounds {
		if room := r.scene.room; room != nil && room.Phase != wire.PhaseLobby && room.Phase != wire.PhaseMatchOver {
			return kindMatch
		}
	} else if r.scene.ownRiderLives("") {
		return kindLife
	}
	return ""
}

// Stop ends the recording under way, as when the player leaves.
func (r *Recorder) Stop() {
	if r.file != nil {
		r.cut(true)
		r.last = r.file
		r.file = nil
	}
}

// Take returns the pieces since the last call. Each call costs a few bytes, so make one
// every second or two.
func (r *Recorder) Take() (pieces []Piece) {
	if r.file != nil && len(r.file.waiting) > 0 {
		r.cut(false)
	}
	pieces, r.pieces = r.pieces, nil
	return pieces
}

func (r *Recorder) cut(last bool) {
	w := r.file
	worthKeeping := r.lived >= leastSeconds || w.info.Kind == kindMatch && w.info.LastTick != 0
	if !worthKeeping {
		return
	}
	if w.packer == nil && r.earlier.leadsTo(w.info.Me, w.firstRoom, w.firstTick) {
		w.prepend(r.earlier)
	}
	r.earlier = nil
	r.pieces = append(r.pieces, Piece{Serial: r.serial, Bytes: w.take(last), Summary: w.info.Summary, Last: last, Resumed: w.resumed})
}

// Recent returns a player for at least the last five seconds of the latest recording,
// however short that is.
func (r *Recorder) Recent() (*Player, error) {
	for _, w := range [...]*writer{r.file, r.last} {
		if w != nil {
			return load(w.recent(), version)
		}
	}
	return nil, errNoPlay
}
