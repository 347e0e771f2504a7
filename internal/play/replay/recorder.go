package replay

import (
	"slices"

	"tronio/ecs"
	"tronio/internal/play/replica"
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
	me     string  // This is the ID of the latest login, which outlasts a shared replica.
	orbit  Orbit   // This is the latest camera given to Look.
	file   *writer // This is nil between recordings.
	serial int
	endsAt int64   // The recording stops on this tick. It is 0 until the life or the match has ended.
	lived  float64 // This is the recording's length in seconds, up to the end of the life or the match.
	pieces []Piece
	last   *writer // This is the latest recording to have ended.

	earlier *interrupted // This is what Resume has offered. It is kept until the next recording's first piece.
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
	r.before(message)
	r.scene.Apply(message)
	r.after(message, now)
}

// Share has the recorder follow a connection's replica, in place of its own and of calls to
// Observe. The replica must be yet to get its login. now gives milliseconds since 1970.
func (r *Recorder) Share(arena *replica.Replica, now func() int64) {
	r.scene.SetWitness(nil)
	r.scene.Replica = arena
	arena.SetWitness(witness{r, now})
}

// witness passes a shared replica's messages to a recorder.
type witness struct {
	recorder *Recorder
	now      func() int64
}

func (w witness) Before(message wire.Message) { w.recorder.before(message) }
func (w witness) After(message wire.Message)  { w.recorder.after(message, w.now()) }

// before ends the recording under way, if a message that the scene is yet to have is no part of it.
func (r *Recorder) before(message wire.Message) {
	if r.file != nil && r.endsFile(message) {
		r.Stop()
	}
}

func (r *Recorder) endsFile(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.Login:
		return m.Player.ID != r.me // With the same ID the seat was resumed, and a snapshot follows.
	case *wire.Room:
		return m.Phase == wire.PhaseLobby || m.Phase == wire.PhaseCountdown && r.endsAt != 0
	case *wire.Spawn:
		// At a shared screen, a life goes on for as long as one of its players is riding.
		startsLife := !m.Sync && r.scene.isOwn(m.Player.ID) && !r.scene.ownRiderLives(m.Player.ID)
		return startsLife && r.file.info.Kind == kindLife
	case *wire.Update:
		// The room has started afresh from an earlier tick, and a file cannot go back.
		return m.Tick <= r.file.info.LastTick
	}
	return false
}

// after records a message that the scene's replica has applied.
func (r *Recorder) after(message wire.Message, now int64) {
	if login, ok := message.(*wire.Login); ok && login.Player.ID != r.me {
		r.me = login.Player.ID
		r.scene = scene{Replica: r.scene.Replica, camera: r.me}
	}
	message = storedForm(message)
	if message == nil {
		return
	}
	if _, ok := message.(*wire.Update); ok {
		r.recordLook()
	}
	r.scene.note(message)
	if r.file != nil {
		r.file.write(message, &r.scene)
	}
	if update, ok := message.(*wire.Update); ok && r.scene.Rules.TickRate > 0 {
		r.startOrEnd(update, now)
	}
}

// storedForm returns what a file holds of a message, or nil if it holds nothing.
func storedForm(message wire.Message) wire.Message {
	switch m := message.(type) {
	case *wire.Settings:
		rules := m.Rules
		rules.Binary = wire.BinaryVersion
		return &wire.Settings{Type: m.Type, Rules: rules}
	case *wire.Room:
		return publicPart(m)
	case *wire.Seat:
		return &wire.Seat{Type: m.Type, Seat: m.Seat, Player: withoutRider(m.Player.ID)}
	case *wire.Spawn, *wire.Update, *wire.Death, *wire.Items, *wire.Leaderboard, *Camera, *Orbit:
		return message
	}
	return nil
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
		r.after(&Camera{typeCamera, id}, 0)
	}
}

// startOrEnd starts or ends a recording, right after an update.
func (r *Recorder) startOrEnd(update *wire.Update, now int64) {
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
	pieces = r.pieces
	r.pieces = nil
	return pieces
}

// cut makes a piece of what has been recorded since the last one, unless the recording is still too short to keep.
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
