package relay

import (
	"encoding/json"
	"slices"

	"tronio/internal/feed"
	"tronio/internal/game"
	"tronio/internal/wire"
)

const (
	// checkEvery is the usual time between checks, and leastCheckGap the least when clients have news.
	checkEvery    = 1 * seconds
	leastCheckGap = seconds / 4
	// patience is how long a verdict with no majority waits for a screen that has not reported.
	patience = 3 * seconds
	// maxSilence is how far behind with its reports a screen may be, before it gets no more updates.
	maxSilence = 10 * seconds
)

// jury has the checks that some screen has yet to answer.
type jury struct {
	checks   []*check // They are oldest first.
	latestAt int64    // This is the tick of the latest check.
	hasNews  bool     // Somebody has asked for the next one early.
	// shown is the check that Hashes describes, until the tick shownUntil at least.
	shown      *check
	shownUntil int64
}

// check is one tick on which every screen that was up to date reports.
type check struct {
	tick    int64
	votes   []vote // They are longest seated first.
	verdict claim
	decided bool
	// outcomes has the bytes of each that has been claimed, until the verdict.
	outcomes map[Hash][]byte
}

// claim is what one screen reports, in short.
type claim struct{ state, outcome Hash }

type vote struct {
	Screen
	claim
	isCast bool
	// isNoted is set once the vote has been compared with the verdict.
	isNoted bool
}

// openCheck returns a new one for the latest tick, or nil if none is due.
func (h *Hub) openCheck() *check {
	j := &h.jury
	since := h.Now() - j.latestAt
	isDue := since >= checkEvery || j.hasNews && since >= leastCheckGap || h.wantsSettle
	if !isDue || !h.Status().Playing() {
		return nil
	}
	c := &check{tick: h.Now(), outcomes: map[Hash][]byte{}}
	for screen := range h.screens {
		if h.feed.Live(screen.Conn) {
			c.votes = append(c.votes, vote{Screen: screen})
		}
	}
	if len(c.votes) == 0 {
		return nil
	}
	j.checks = append(j.checks, c)
	j.latestAt = c.tick
	j.hasNews = false
	return c
}

// cast takes a screen's claim. One that no check waits for is stale, and no mistake.
func (j *jury) cast(conn feed.ConnID, tick int64, state Hash, outcome []byte) {
	i := slices.IndexFunc(j.checks, func(c *check) bool { return c.tick == tick })
	if i < 0 {
		return
	}
	c := j.checks[i]
	v := c.voteOf(conn)
	if v == nil || v.isCast {
		return
	}
	v.isCast = true
	v.claim = claim{state, hashOf(outcome)}
	if !c.decided && c.outcomes[v.outcome] == nil {
		c.outcomes[v.outcome] = outcome
	}
}

func (c *check) voteOf(conn feed.ConnID) *vote {
	if i := slices.IndexFunc(c.votes, func(v vote) bool { return v.Conn == conn }); i >= 0 {
		return &c.votes[i]
	}
	return nil
}

// excuse stops waiting for a screen. What it has reported still counts, but no longer says whether it is in step.
func (j *jury) excuse(conn feed.ConnID) {
	for _, c := range j.checks {
		if v := c.voteOf(conn); v != nil {
			v.isNoted = true
		}
		c.votes = slices.DeleteFunc(c.votes, func(v vote) bool { return v.Conn == conn && !v.isCast })
	}
}

// judge decides the checks that can be decided, in order, and notes who is out of step.
func (h *Hub) judge() {
	j := &h.jury
	h.pauseSilentScreens()
	for _, c := range j.checks {
		if !c.decided && len(c.votes) > 0 && !h.decide(c) {
			break
		}
		h.noteVotes(c)
		j.show(c, h.Now())
	}
	j.checks = slices.DeleteFunc(j.checks, func(c *check) bool {
		return !slices.ContainsFunc(c.votes, func(v vote) bool { return !v.isNoted }) && (c.decided || len(c.votes) == 0)
	})
}

// show has Hashes describe a check that has its verdict, once the slower screens have had time to report.
// One with a hash that differs stays for long enough that somebody who asks each second sees it.
func (j *jury) show(c *check, now int64) {
	isRipe := c.decided && (!c.isAwaited() || now-c.tick >= checkEvery)
	if !isRipe || now < j.shownUntil || j.shown != nil && c.tick <= j.shown.tick {
		return
	}
	j.shown = c
	if slices.ContainsFunc(c.votes, func(v vote) bool { return v.isCast && v.claim != c.verdict }) {
		j.shownUntil = now + checkEvery + leastCheckGap
	}
}

func (c *check) isAwaited() bool {
	return slices.ContainsFunc(c.votes, func(v vote) bool { return !v.isCast })
}

// pauseSilentScreens spares a tab that is frozen a backlog of minutes when it wakes.
func (h *Hub) pauseSilentScreens() {
	for _, c := range h.jury.checks {
		for h.Now()-c.tick >= maxSilence && c.isAwaited() {
			conn := c.votes[slices.IndexFunc(c.votes, func(v vote) bool { return !v.isCast })].Conn
			h.jury.excuse(conn)
			h.feed.Stall(conn)
			h.clientOf(conn).isPaused = true
		}
	}
}

// decide gives a check its verdict if there is one yet, and reports whether there is.
func (h *Hub) decide(c *check) bool {
	verdict, isKnown, waits := h.count(c, true)
	if !isKnown && !waits {
		verdict, isKnown, _ = h.count(c, false)
	}
	if !isKnown {
		return false
	}
	c.verdict = verdict
	c.decided = true

	// What most report but makes no sense is left out. The next change of phase brings all the scores again.
	var outcome game.Outcome
	if text := c.outcomes[verdict.outcome]; len(text) > 0 && json.Unmarshal(text, &outcome) == nil {
		_ = h.Accept(&outcome)
	}
	c.outcomes = nil
	return true
}

// count returns the claim that most of the players' screens, or else of the spectators', have made. It
// is known once over half have made it, or nobody is worth waiting for. In a tie the longest seated wins.
func (h *Hub) count(c *check, withSeats bool) (most claim, isKnown, waits bool) {
	var screens, best int
	for _, v := range c.votes {
		if v.HasSeat != withSeats {
			continue
		}
		screens++
		if !v.isCast {
			waits = waits || !h.isSlow(v.Conn)
			continue
		}
		same := 0
		for _, other := range c.votes {
			if other.isCast && other.HasSeat == withSeats && other.claim == v.claim {
				same++
			}
		}
		if same > best {
			best = same
			most = v.claim
		}
	}
	return most, 2*best > screens || best > 0 && !waits, waits
}

// isSlow reports whether a screen has let some check wait for longer than the jury's patience.
func (h *Hub) isSlow(conn feed.ConnID) bool {
	return slices.ContainsFunc(h.jury.checks, func(c *check) bool {
		v := c.voteOf(conn)
		return v != nil && !v.isCast && h.Now()-c.tick >= patience
	})
}

// noteVotes compares each new vote with the verdict. A screen is as its latest vote shows it.
func (h *Hub) noteVotes(c *check) {
	for i := range c.votes {
		if v := &c.votes[i]; v.isCast && !v.isNoted {
			v.isNoted = true
			h.clientOf(v.Conn).differs = v.claim != c.verdict
		}
	}
}

// Hashes describes the latest check that has its verdict.
func (h *Hub) Hashes() *wire.Hashes {
	hashes := &wire.Hashes{Type: wire.TypeHashes, Players: []wire.PlayerHash{}}
	c := h.jury.shown
	if c == nil || !h.Status().Playing() {
		return hashes
	}
	hashes.Tick = c.tick
	hashes.Agreed = c.verdict.state.String()
	for screen := range h.screens {
		line := wire.PlayerHash{ID: screen.ID, Name: screen.Name}
		if v := c.voteOf(screen.Conn); v != nil && v.isCast {
			line.Hash = v.state.String()
		}
		hashes.Players = append(hashes.Players, line)
	}
	return hashes
}
