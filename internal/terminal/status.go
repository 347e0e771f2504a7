package terminal

import (
	"fmt"
	"slices"
	"strings"

	"tronio/internal/predict"
	"tronio/internal/wire"
)

// drawStatus fills the last row. Where that is short, the connection's part wins.
func (c *client) drawStatus(s *scene, poses []predict.Pose) {
	row, columns := c.canvas.rows-1, c.canvas.columns
	if c.draft != nil {
		typed := line{{" Say: ", accent}, {*c.draft, white}, {"_ ", accent}}
		c.canvas.write(min(0, columns-typed.width()), row, typed.padded(columns), panel)
		return
	}
	game := say(" "+sentence(s.world.Rules.Mode), accent)
	if s.room != nil {
		game = say(" "+sentence(s.room.Mode)+" "+sentence(s.room.Code), accent)
	}
	if pose := poseOf(poses, s.world.Me); pose != nil && s.riding() {
		game = append(game, riderStatus(s, powersOf(s.me, *pose))...)
	} else if watched := c.camera.watched; watched.id != "" && s.phase() == wire.PhaseRound {
		hints := keys("Tab", "next")
		if s.canRespawn() {
			hints = keys("Space", "ride", "Tab", "next")
		}
		game = slices.Concat(game, line{{"  Watching ", white}, named(watched.name, watched.color), {"  ", dim}}, hints)
	}
	link := connectionStatus(s)
	if hint := say("? keys  Esc quit  ", dim); game.width()+hint.width()+link.width() < columns {
		link = append(hint, link...)
	}
	c.canvas.write(0, row, game.padded(columns), panel)
	c.canvas.write(columns-link.width()-1, row, append(say(" ", dim), link...), panel)
}

func riderStatus(s *scene, powers wire.Powers) (l line) {
	rules := &s.world.Rules
	switch rules.Mode {
	case "classic":
		l = line{{"  score ", dim}, {fmt.Sprint(s.me.Score), white}, {fmt.Sprintf("  best %d  kills %d", s.me.Best, s.me.Kills), dim}}
	case "snake":
		l = line{{"  length ", dim}, {fmt.Sprint(s.me.Score), white}}
	}
	// Both forms of a move are equally wide, so that the line holds still.
	move := func(name, key string, ready int64) {
		if wait := s.secondsUntil(ready); wait > 0 {
			l = append(l, span{fmt.Sprintf("  %s %-*s", name, len(key), fmt.Sprintf("%.0fs", wait+0.5)), dim})
		} else {
			l = append(l, span{"  " + name + " ", good}, span{key, white})
		}
	}
	if rules.Catalog.Power("jumpReady") != nil {
		move("jump", "[Space]", powers.Tick("jumpReady"))
	}
	if rules.Catalog.Power("dashReady") != nil {
		move("dash", "[E]", powers.Tick("dashReady"))
	}
	if held, ok := pickups[powers.Get("holds").Item]; ok {
		l = append(l, span{fmt.Sprintf("  %s %.0fs", strings.ToLower(held.label), max(0, s.secondsUntil(powers.Tick("holdsUntil")))+0.5), held.color})
		if held.fires {
			l = append(l, span{" [F]", white})
		}
	}
	return l
}

func connectionStatus(s *scene) line {
	if !s.online {
		return say("offline ", danger)
	}
	path := span{"WebSocket ", dim}
	if s.path.Down {
		path = span{"UDP ", good}
	}
	if s.path.Down && s.path.Loss >= 0.01 {
		path = span{fmt.Sprintf("UDP %.0f%% lost ", 100*s.path.Loss), gold}
	}
	if s.roundTrip <= 0 {
		return line{path}
	}
	return line{{fmt.Sprintf("RTT %2d ms  ", s.roundTrip.Milliseconds()), dim}, path}
}

// drawFeed lists chat, notices and crashes above the status line, newest last.
func (c *client) drawFeed(s *scene) {
	var rows []line
	for _, e := range s.feed {
		if e.crash != nil {
			e.line = slices.Concat(line{named(e.crash.Player.Name, e.crash.Player.Color)}, cause(s, e.crash))
		}
		if s.now.Before(e.until) {
			rows = append(rows, e.line.wrapped(max(c.canvas.columns/2, min(c.canvas.columns, 60))-2)...)
		}
	}
	rows = rows[max(0, len(rows)-c.canvas.rows/5):]
	for i, row := range rows {
		c.canvas.block(0, c.canvas.rows-1-len(rows)+i, []line{row})
	}
}

// cause completes a sentence that starts with who crashed.
func cause(s *scene, c *crash) line {
	killer := span{"somebody", dim}
	if rider := s.world.Rider(c.KillerID); rider != nil {
		killer = named(rider.Name, rider.Color)
	}
	own, whose := c.KillerID == c.Player.ID, "their"
	if c.Player.ID == s.world.Me {
		whose = "your"
	}
	switch {
	case own && c.Blast:
		return say(" met "+whose+" own bomb", dim)
	case own:
		return say(" hit "+whose+" own trail", dim)
	case c.Blast:
		return line{{" met ", dim}, killer, {"'s bomb", dim}}
	case c.KillerID == "":
		return say(" hit the border", dim)
	}
	return line{{" hit ", dim}, killer, {"'s trail", dim}}
}
