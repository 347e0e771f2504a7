package terminal

import (
	"context"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// maxPasswordBytes keeps a login well within the size of a message, whatever is pasted.
const maxPasswordBytes = 512

// passwordPrompt is the connection's request for the server's password.
type passwordPrompt struct {
	// afterWrong is set if the server has just refused one.
	afterWrong bool
}

// askForPassword waits until the player has typed one, or ctx ends.
func (c *client) askForPassword(ctx context.Context, afterWrong bool) string {
	c.withNews(func(n *news) { n.prompt = &passwordPrompt{afterWrong} })
	select {
	case <-ctx.Done():
		return ""
	case password := <-c.passwords:
		return password
	}
}

// typePassword takes a key for the prompt.
func (c *client) typePassword(s *scene, event *tcell.EventKey) {
	switch event.Key() {
	case tcell.KeyRune:
		if len(c.typedPassword) < maxPasswordBytes {
			c.typedPassword += string(event.Rune())
		}
	case tcell.KeyBackspace:
		c.typedPassword = withoutLastRune(c.typedPassword)
	case tcell.KeyCtrlU:
		c.typedPassword = ""
	case tcell.KeyEnter, tcell.KeyLF:
		if strings.TrimSpace(c.typedPassword) == "" {
			return
		}
		s.prompt = nil
		c.passwords <- c.typedPassword // It has room for one, and each prompt takes one.
		c.typedPassword = ""
	case tcell.KeyEscape:
		c.quitting = true
	}
}

// passwordPanel shows neither the password nor its length.
func (c *client) passwordPanel(s *scene) []line {
	heading := say(c.host()+" needs a password.", white)
	if s.prompt.afterWrong {
		heading = say("That is not the password of "+c.host()+".", danger)
	}
	entry := line{{"Password: ", accent}, {"_", accent}}
	if c.typedPassword != "" {
		entry[1] = span{"(not shown)", dim}
	}
	lines := heading.wrapped(c.canvas.columns - panelColumns)
	return append(lines, nil, entry, nil, keys("Enter", "join", "Ctrl-U", "clear", "Esc", "quit"))
}
