package terminal

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/internal/wire"
)

const (
	// settle is how long after a crash the keys and clicks of riding do nothing: they were meant for the rider.
	settle = 500 * time.Millisecond
	// chatRunes is within the server's limit on a line of chat.
	chatRunes = 200
)

// directions has the keypad both with Num Lock, as digits, and without, by way of aliases.
var directions = map[rune]ecs.Heading{
	'w': up, 'a': left, 's': down, 'd': right,
	'8': up, '4': left, '2': down, '6': right,
	'9': up + eighth, '7': left + eighth, '1': down + eighth, '3': right + eighth,
}

// aliases gives special keys the rune that does the same.
var aliases = map[tcell.Key]rune{
	tcell.KeyUp: '8', tcell.KeyLeft: '4', tcell.KeyDown: '2', tcell.KeyRight: '6',
	tcell.KeyPgUp: '9', tcell.KeyHome: '7', tcell.KeyEnd: '1', tcell.KeyPgDn: '3',
	tcell.KeyUpRight: '9', tcell.KeyUpLeft: '7', tcell.KeyDownLeft: '1', tcell.KeyDownRight: '3',
	tcell.KeyCenter: '5', tcell.KeyClear: '5',
	tcell.KeyEnter: '\r', tcell.KeyTab: '\t', tcell.KeyEscape: '\x1b', tcell.KeyF1: '?',
}

func (c *client) key(s *scene, event *tcell.EventKey) {
	key := aliases[event.Key()]
	if event.Key() == tcell.KeyRune {
		key = unicode.ToLower(event.Rune())
	}
	switch direction, steers := directions[key]; {
	case event.Key() == tcell.KeyCtrlC:
		c.quitting = true
	case s.prompt != nil:
		c.typePassword(s, event)
	case c.draft != nil:
		c.compose(s, event)
	case event.Key() == tcell.KeyEscape && c.helpPage > 0:
		c.helpPage = 0
	case c.form.open && s.canSetOptions():
		c.editOptions(s, key)
	case event.Key() == tcell.KeyEscape && c.isAsking(s):
		c.dropQuestion()
	case event.Key() == tcell.KeyBacktab:
		c.showNext(s, -1)
	case !steers:
		c.command(s, key)
	case s.betweenMatches(): // The last presses of a match must not turn its result away.
	case s.steers() && s.catalog.OnFoot:
		c.camera.chosen = false
		c.steering.pressOnFoot(direction, event.When())
	case s.steers():
		c.camera.chosen = false
		c.steering.press(direction, event.When())
	case s.handsOnKeys():
	case direction == left || direction == up:
		c.watchNext(s, -1)
	default:
		c.watchNext(s, 1)
	}
}

// showNext steps through the lobby's sheets, or through the riders to watch, by 1 or -1.
func (c *client) showNext(s *scene, step int) {
	if s.betweenMatches() {
		c.sheetTurns += step
	} else {
		c.watchNext(s, step)
	}
}

// handsOnKeys reports whether the player is steering, or has been a moment ago, or is about to.
func (s *scene) handsOnKeys() bool {
	return s.steers() || s.justCrashed() || s.comingBack() || s.ghostIsDue()
}

func (s *scene) justCrashed() bool { return s.crash != nil && s.now.Sub(s.crash.at) < settle }

func (c *client) command(s *scene, key rune) {
	if c.footKey(s, key) {
		return
	}
	switch key {
	case 'q':
		// Q is next to the keys that steer.
		c.quitting = !s.online || !s.handsOnKeys() || s.betweenMatches()
	case '\x1b':
		c.quitting = true
	case '?':
		c.turnHelpPage(s)
	case 'z', ',':
		c.steering.turn(false)
	case 'x', '.':
		c.steering.turn(true)
	case ' ':
		c.act(s, ecs.Jump)
		if !s.riding() || s.betweenMatches() {
			c.confirm(s)
		}
	case '\r':
		c.confirm(s)
	case 'e':
		c.act(s, ecs.Dash)
	case 'f', 'j':
		c.act(s, ecs.Fire)
	case 'k', 'r':
		c.act(s, ecs.Heavy)
	case '\t':
		c.showNext(s, 1)
	case 'c':
		c.changeTeam(s)
	case 'v':
		c.nextCandidate(s)
	case 'y':
		c.answerYes(s)
	case 'l':
		c.askToStop(s)
	case 'o':
		c.openOptions(s)
	case 'i':
		s.postInvitation()
	case 'm':
		c.switchMinimap(s)
	case 't':
		if s.member(s.world.Me) != nil {
			c.draft = new("")
		}
	case 'g':
		if s.betweenMatches() {
			c.send(s, wire.Request{Kind: wire.KindStart})
		}
	case '+', '=':
		c.addBots(s, 1)
	case '-':
		c.addBots(s, -1)
	}
}

func (c *client) act(s *scene, action ecs.Action) {
	if !s.steers() || s.phase() != wire.PhaseRound {
		return
	}
	if s.catalog.OnFoot {
		c.beforeFootAction(s, action)
	}
	c.send(s, wire.Request{Kind: wire.KindAction, Action: action})
}

// confirm rides again, or changes the ready mark.
func (c *client) confirm(s *scene) {
	if me := s.member(s.world.Me); me != nil && s.betweenMatches() {
		c.send(s, wire.Request{Kind: wire.KindReady, Ready: !me.Ready})
	} else if s.canRespawn() {
		c.send(s, wire.Request{Kind: wire.KindRespawn})
	}
}

func (c *client) addBots(s *scene, count int) {
	if s.betweenMatches() && s.room.Bots+count >= 0 {
		c.send(s, wire.Request{Kind: wire.KindConfigure, Change: &wire.RoomChange{Bots: new(s.room.Bots + count)}})
	}
}

func withoutLastRune(typed string) string {
	_, size := utf8.DecodeLastRuneInString(typed)
	return typed[:len(typed)-size]
}

// compose takes a key for the chat line.
func (c *client) compose(s *scene, event *tcell.EventKey) {
	draft := *c.draft
	switch event.Key() {
	case tcell.KeyRune:
		if utf8.RuneCountInString(draft) < chatRunes {
			*c.draft += string(event.Rune())
		}
	case tcell.KeyBackspace:
		*c.draft = withoutLastRune(draft)
	case tcell.KeyEnter:
		if !s.online {
			return // The line stays until there is a connection to send it on.
		}
		c.draft = nil
		if strings.TrimSpace(draft) != "" {
			c.send(s, wire.Request{Kind: wire.KindChat, Text: draft})
		}
	case tcell.KeyEscape:
		c.draft = nil
	}
}
