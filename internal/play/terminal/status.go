package terminal

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tronio/internal/play/predict"
	"tronio/internal/wire"
)

// roomyColumns is the width from which the last row has room for the room's name and four moves in full.
const roomyColumns = 110

// drawStatus fills the last row. Where that is short, the connection's part loses its figures, and then covers the rest.
func (c *client) drawStatus(s *scene, poses []predict.Pose) {
	row := c.canvas.rows - 1
	columns := c.canvas.columns
	if s.prompt != nil {
		return // Its hints are for keys that would go into the password.
	}
	if c.draft != nil {
		typed := line{{" Say: ", accent}, {*c.draft, white}, {"_ ", accent}}
		c.canvas.write(min(0, columns-typed.width()), row, typed.padded(columns), panel)
		return
	}
	if question, _ := c.question(s); question != nil {
		c.canvas.write(0, row, question.padded(columns), panel)
		return
	}
	game := say(" "+sentence(s.catalog.Name), accent)
	if s.room != nil {
		game = say(" "+sentence(s.room.Mode)+" "+sentence(s.room.Code), accent)
	}
	if pose := poseOf(poses, s.world.Me); pose != nil && s.riding() {
		powers := powersOf(s.me, *pose)
		game = append(game, riderStatus(s, powers, lower)...)
		if s.catalog.OnFoot && columns < roomyColumns {
			game = riderStatus(s, powers, firstWord)
		}
	} else if pose != nil && s.steers() && c.camera.watched.id == "" {
		game = slices.Concat(game, moveDials(s, powersOf(s.me, *pose), lower), say("  ", dim), keys("Tab", "watch"))
	} else if watched := c.camera.watched; watched.id != "" && s.phase() == wire.PhaseRound {
		hints := keys("Tab", "next")
		if s.canRespawn() {
			hints = keys("Space", "ride", "Tab", "next")
		} else if s.haunting() {
			hints = keys("Arrows", "ghost", "Tab", "next")
		}
		game = slices.Concat(game, line{{"  Watching ", white}, named(watched.name, watched.color), {"  ", dim}}, hints)
	}
	link := connectionStatus(s)
	if hint := say("? keys  Esc quit  ", dim); game.width()+hint.width()+link.width() < columns {
		link = append(hint, link...)
	}
	for len(link) > 1 && game.width()+link.width()+1 > columns {
		link = link[1:]
	}
	c.canvas.write(0, row, game.padded(columns), panel)
	c.canvas.write(columns-link.width()-1, row, append(say(" ", dim), link...), panel)
}

// firstWord returns a label's first word in lower case, for where there is little room.
func firstWord(label string) string {
	first, _, _ := strings.Cut(lower(label), " ")
	return first
}

// riderStatus has the score, the meter, a dial for each move, the pickup that is held, and any statuses.
func riderStatus(s *scene, powers wire.Powers, moveName func(label string) string) line {
	dials := moveDials(s, powers, moveName)
	var l line
	if !s.catalog.Rounds || s.catalog.Target > 0 {
		l = line{{"  " + lower(s.catalog.ScoreLabel) + " ", dim}, {fmt.Sprint(s.me.Score), white}}
	}
	if s.catalog.Target > 0 {
		l = append(l, span{fmt.Sprintf("/%.0f", s.catalog.Target), dim})
	}
	if !s.catalog.Rounds && len(dials) == 0 { // Beside dials, these would not fit 80 columns.
		l = append(l, span{fmt.Sprintf("  best %d  kills %d", s.me.Best, s.me.Kills), dim})
	}
	if meter := meterOf(s, powers); meter != nil {
		l = slices.Concat(l, say("  you ", dim), meter.padded(len("100%")))
	}
	l = append(l, dials...)

	if rule, seconds := s.held(powers); rule != nil {
		l = append(l, span{"  " + lower(rule.Label) + " " + countdown(seconds), parseColor(rule.Color)})
		if rule.Pickup != nil && rule.Pickup.Button != "" {
			l = append(l, span{" " + keyOf(&s.catalog, rule.Pickup.Button), white})
		}
	}
	for rule, seconds := range s.statuses(powers, s.tick) {
		words := "  " + lower(rule.Status.Label)
		if seconds > 0 {
			words += " " + countdown(seconds)
		}
		l = append(l, span{words, parseColor(rule.Color)})
	}
	return l
}

// moveDials shows each move's key, or how long until it can be made again. Both forms are equally
// wide, so that the line holds still.
func moveDials(s *scene, powers wire.Powers, moveName func(label string) string) (l line) {
	for _, rule := range s.catalog.Rules {
		if rule.Move == nil || rule.Move.Ghost != s.haunting() {
			continue
		}
		name := "  " + moveName(rule.Label) + " "
		key := keyOf(&s.catalog, rule.Move.Button)
		if wait := s.secondsUntil(powers.Tick(rule.Move.Ready)); wait > 0 {
			l = append(l, span{fmt.Sprintf("%s%-*s", name, len(key), countdown(wait)), dim})
		} else {
			l = append(l, span{name, good}, span{key, white})
		}
	}
	return l
}

func countdown(seconds float64) string { return fmt.Sprintf("%.0fs", max(1, math.Ceil(seconds))) }

func connectionStatus(s *scene) line {
	if !s.online {
		return say("offline ", danger)
	}
	path := span{"WebSocket ", dim}
	if s.world.Relayed() {
		path = span{"Relay ", good}
	}
	if s.path.Down {
		path = span{"UDP ", good}
	}
	if s.path.Down && s.path.Loss >= 0.01 {
		path = span{fmt.Sprintf("UDP %.0f%% lost ", 100*s.path.Loss), gold}
	}
	if s.roundTrip <= 0 {
		return line{path}
	}
	roundTrip := say(fmt.Sprintf("RTT %2d ms  ", s.roundTrip.Milliseconds()), dim)
	return slices.Concat(roundTrip, inputDelay(s), line{path})
}
