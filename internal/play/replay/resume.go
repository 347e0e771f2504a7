package replay

import (
	"bytes"
	"slices"

	"tronio/internal/wire"
)

// interrupted is the recording of a match that stopped before its result, as at a reload.
type interrupted struct {
	about    About
	records  []byte // They start with the first catalog, and end with an update.
	catalog  []byte // This is the record of the latest catalog.
	lastTick int64
	room     *wire.Room // This is the latest room message in the records.
	work     int        // The records count for so much towards maxWork.
}

// Resume offers the recorder a file that the same seat made before the page was reloaded. If
// that is the start of the match in progress, the next recording begins with all of it, and its
// pieces say so. Call it before the first Take of that recording. A file of an earlier version
// stays a recording of its own, since one file cannot hold the records of two.
func (r *Recorder) Resume(file []byte) {
	r.earlier = nil
	p, err := Open(file)
	if _, foot := cutFooter(file); err != nil || foot.damaged || p.Info.Version != version || p.Info.Kind != kindMatch {
		return
	}
	work := p.scene.work
	if isLong(len(p.records), work, p.Info) {
		return
	}

	p.JumpTo(p.Info.LastTick)
	for more := true; more; {
		_, more = p.Next()
	}
	if room := p.scene.room; room != nil && room.Phase != wire.PhaseMatchOver {
		r.earlier = &interrupted{about: p.Info.About, records: p.records, catalog: catalogRecord(p.catalog), lastTick: p.Info.LastTick, room: room, work: work}
	}
}

// phaseOrder is the order of the phases within a round.
var phaseOrder = []string{wire.PhaseCountdown, wire.PhaseRound, wire.PhaseRoundOver, wire.PhaseMatchOver}

// leadsTo reports whether a seat's room, on a tick, is further on in the same match. No message
// names a match, so it goes by all that only grows during one: rounds, phases, wins and kills.
func (e *interrupted) leadsTo(me string, room *wire.Room, tick int64) bool {
	if e == nil || room == nil || me != e.about.Me || tick <= e.lastTick {
		return false
	}
	if room.Phase == wire.PhaseLobby || room.Round < e.room.Round {
		return false
	}
	if room.Round == e.room.Round {
		wentBack := slices.Index(phaseOrder, room.Phase) < slices.Index(phaseOrder, e.room.Phase)
		restarted := room.Phase == e.room.Phase && room.EndsTick != e.room.EndsTick
		if wentBack || restarted {
			return false
		}
	}
	for _, was := range e.room.Members {
		for _, is := range room.Members {
			if is.ID == was.ID && (is.Wins < was.Wins || is.Kills < was.Kills) {
				return false
			}
		}
	}
	return true
}

// prepend puts an interrupted recording ahead of one from which nothing has been taken yet.
func (w *writer) prepend(earlier *interrupted) {
	start := w.waiting[len(w.about):]
	_, _, afterCatalog, _ := cutRecord(start)
	catalog := bytes.TrimSuffix(start, afterCatalog)
	if bytes.Equal(catalog, earlier.catalog) {
		catalog = nil
	}

	// Playing passes over a snapshot. As plain records, this one takes a viewer across the gap,
	// just as a server's does after a lost connection.
	_, snapshot, rest, _ := cutRecord(afterCatalog)
	// A snapshot that is seen from above has no orbit, so the earlier one must be ended.
	fromAbove := appendRecord(nil, recordOrbit, nil)
	joined := slices.Concat(aboutRecord(earlier.about), earlier.records, catalog, fromAbove, snapshot, rest)
	p, err := load(joined, version)
	if err != nil || p.Info.LastTick != w.info.LastTick {
		return
	}
	w.waiting = joined
	w.info = p.Info
	w.size += len(earlier.records)
	w.workFrom -= earlier.work
	w.resumed = true
}
