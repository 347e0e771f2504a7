package terminal

import (
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"tronio/internal/play/predict"
	"tronio/internal/wire"
)

const (
	// ghostHintTime is how long a crash's banner stays in front of the ghost that follows it.
	ghostHintTime = 3 * time.Second
	// slowJoin is how long the first snapshot may take before the wait is explained.
	slowJoin = time.Second
)

// drawPanel says what is going on, whenever that is not just riding.
func (c *client) drawPanel(s *scene, poses []predict.Pose) {
	own := poseOf(poses, s.world.Me)
	switch {
	case s.prompt != nil:
		c.centred(c.passwordPanel(s))
	case c.helpPage > 0:
		c.centred(c.help(s))
	case s.logins == 0:
		c.centred([]line{say("Connecting to "+c.host()+"...", white)})
	case !s.online && s.moved:
		c.centred([]line{say("The server is restarting, or handing this game to another.", gold), say("Reconnecting...", gold), keys("q", "give up")})
	case !s.online:
		c.centred([]line{say("Connection lost. Reconnecting...", gold), keys("q", "give up")})
	case s.world.Rules.ArenaSize == 0:
		c.centred(c.joining(s))
	case c.form.open:
		c.centred(c.optionsPanel(s))
	case s.betweenMatches():
		c.centred(c.lobby(s))
	case s.phase() == wire.PhaseCountdown:
		seconds := max(1, math.Ceil(s.secondsUntil(s.room.EndsTick)))
		count := line{{fmt.Sprintf("Round %d starts in ", s.room.Round), white}, {fmt.Sprint(seconds), gold}}
		c.banner(append([]line{count}, footHint(s)...)...)
	case s.phase() == wire.PhaseRoundOver && s.room.Again:
		c.banner(say(fmt.Sprintf("Round %d is played again", s.room.Round+1), white))
	case s.phase() == wire.PhaseRoundOver:
		c.banner(victory(s, s.room.WinnerID, s.room.WinnerTeam, fmt.Sprintf("round %d", s.room.Round)))
	case own != nil && s.riding() && waits(powersOf(s.me, *own)):
		c.banner(say("Steer to start", white), say("with the arrows, W A S D or the mouse", dim))
	case s.haunting() || s.ghostIsDue():
		if s.crash != nil && s.now.Sub(s.crash.at) < ghostHintTime {
			c.banner(slices.Concat(crashed(s), ghostHint(s, min(helpColumns, c.canvas.columns-panelColumns)))...)
		}
	case !s.riding() && c.camera.watched.id == "" && (s.crash != nil || s.canRespawn()):
		c.banner(crashed(s)...)
	}
}

// joining is shown from a login until its first snapshot. Only that says whether the room is a relay room.
func (c *client) joining(s *scene) []line {
	lines := []line{say("Joining the game...", white)}
	if s.now.Sub(s.loggedInAt) < slowJoin {
		return lines
	}
	why := say("In a relay room, another player must send it first.", dim)
	return slices.Concat(lines, why.wrapped(c.canvas.columns-panelColumns), []line{keys("q", "give up")})
}

// centred puts a panel in the middle of the screen.
func (c *client) centred(lines []line) { c.framed((c.canvas.rows-3-len(lines))/2, lines) }

// banner puts a panel below the middle, clear of the rider that the camera is on.
func (c *client) banner(lines ...line) { c.framed(c.canvas.rows*3/4-1-len(lines)/2, lines) }

// framed puts a panel in the middle of some rows, or as far to the left as clears the minimap.
func (c *client) framed(row int, lines []line) {
	columns := widest(lines) + 2
	rows := []line{nil}
	for _, l := range lines {
		rows = append(rows, slices.Concat(say(" ", dim), l).padded(columns))
	}
	rows = append(rows, nil)

	width := columns + 2
	column := (c.canvas.columns - width) / 2
	if image.Rect(column, row, column+width, row+len(rows)).Overlaps(c.mapPlace) && c.mapPlace.Min.X > 0 {
		column = c.mapPlace.Min.X - width
	}
	c.canvas.block(max(0, column), max(0, row), rows)
}

// crashed is for a player who is out, and is watching nobody yet.
func crashed(s *scene) (lines []line) {
	if s.crash != nil {
		lines = append(lines, append(say("You", danger), cause(s, s.crash)...))
	}
	if s.comingBack() && s.crash != nil {
		seconds := s.secondsUntil(s.crash.Tick + int64(s.world.Rules.RespawnDelay))
		return append(lines, line{{"Back in ", white}, {fmt.Sprint(max(1, math.Ceil(seconds))), gold}})
	}
	if !s.canRespawn() {
		return lines
	}
	if s.crash != nil {
		lines[0] = append(lines[0], span{". " + sentence(s.catalog.ScoreLabel) + " ", dim}, span{fmt.Sprint(s.crash.Player.Score), white}, span{fmt.Sprintf(", best %d", s.crash.Best), dim})
	}
	if s.highScore != nil {
		lines = append(lines, highScoreLine(s.highScore))
	}
	return append(lines, keys("Space", "ride again", "Tab", "watch"))
}

// ghostHint says what a ghost can do.
func ghostHint(s *scene, columns int) []line {
	rule := s.ghostRule()
	if rule == nil {
		return nil
	}
	return say(paragraph(rule.Help)+" "+keyOf(&s.catalog, rule.Move.Button), white).wrapped(min(columns, settingsColumns))
}

// keys takes pairs of a key and what it does.
func keys(pairs ...string) (l line) {
	for pair := range slices.Chunk(pairs, 2) {
		l = append(l, span{pair[0], accent}, span{" " + pair[1], dim}, span{"  ", dim})
	}
	return l[:len(l)-1]
}
