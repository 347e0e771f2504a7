package terminal

import (
	"cmp"
	"slices"
	"strings"

	"tronio/systems"
)

const (
	// helpColumns is the most that a page of help takes, and panelColumns what its frame adds.
	helpColumns, panelColumns = 74, 4
	// helpFrameRows is what a page needs besides its text: the frame, the hint and the status line.
	helpFrameRows = 5
)

// helpPages returns the list of keys, and then the rules on as many pages as they need.
func (c *client) helpPages(s *scene) [][]line {
	catalog, _ := s.comingGame()
	rules := ruleHelp(catalog, min(helpColumns, c.canvas.columns-panelColumns))
	pages := [][]line{keyHelp(catalog)}
	return slices.AppendSeq(pages, slices.Chunk(rules, max(1, c.canvas.rows-helpFrameRows)))
}

// turnHelpPage opens the help, goes on to its next page, or closes it after the last.
func (c *client) turnHelpPage(s *scene) {
	c.helpPage++
	if c.helpPage > len(c.helpPages(s)) {
		c.helpPage = 0
	}
}

func (c *client) help(s *scene) []line {
	pages := c.helpPages(s)
	// The window may have grown, or the mode changed, since the page was turned.
	page := min(c.helpPage, len(pages))
	hint := keys("?", "next page", "Esc", "close")
	if page == len(pages) {
		hint = keys("?", "close")
	}
	return slices.Concat(pages[page-1], []line{nil, hint})
}

func keyHelp(catalog *systems.Catalog) (lines []line) {
	add := func(key, what string) {
		lines = append(lines, append(say(key, accent).padded(21), span{what, white}))
	}
	if catalog.OnFoot {
		add("Arrows, W A S D", "tap to run on, or hold; two together for a diagonal")
		add("X, the opposite key", "stop; so do an attack, and an edge unless you jump")
		add("Keypad  , .", "run in eight directions, 5 stops; turn by 45 degrees")
		add("Mouse", "face the pointer; hold the middle button to run")
	} else {
		add("Arrows, W A S D", "steer; tap two together for a diagonal")
		add("Keypad", "steer in eight directions")
		add("Z X  or  , .", "turn left or right by 45 degrees")
		add("Mouse", "steer by pointing from the middle")
	}
	for _, b := range buttonsOf(catalog) {
		var uses []string
		for _, rule := range rulesOn(catalog, b.action) {
			uses = append(uses, lower(rule.Label))
		}
		if len(uses) > 0 {
			add(strings.TrimSuffix(b.key+", "+b.others, ", "), strings.Join(uses, ", "))
		}
	}
	add("Enter, Space", "ready, or ride again")
	add("Tab", "watch another rider; between matches, the next table")
	add("C", "change team, between matches")
	add("V, then Y", "remove somebody, as host or by a quick match's vote")
	add("G  O  + -", "host: start, settings, more or fewer bots")
	add("L, then Y", "host: end the game, and go back to the lobby")
	add("T  I", "in a room: chat, show its link")
	add("M", "hide or show the minimap")
	add("Esc, Ctrl-C", "quit")
	return lines
}

// ruleHelp explains the mode, and each of its rules that has something to say.
func ruleHelp(catalog *systems.Catalog, columns int) (lines []line) {
	if catalog.Help != "" {
		lines = line{{sentence(catalog.Label) + ". ", accent}, {paragraph(catalog.Help), white}}.wrapped(columns)
	}
	indent := 0
	for _, rule := range catalog.Rules {
		if rule.Help != "" {
			indent = max(indent, ruleHeading(catalog, &rule).width()+2)
		}
	}
	for _, rule := range catalog.Rules {
		if rule.Help == "" {
			continue
		}
		heading := ruleHeading(catalog, &rule)
		for _, row := range say(paragraph(rule.Help), white).wrapped(columns - indent) {
			lines = append(lines, slices.Concat(heading.padded(indent), row))
			heading = nil
		}
	}
	return lines
}

// ruleHeading is a rule's label in its colour, with the mark of its token and its key.
func ruleHeading(catalog *systems.Catalog, rule *systems.RuleEntry) line {
	var mark, button string
	if item := catalog.Item(rule.Name); item != nil && item.Shape == systems.Token {
		mark = initials(catalog, item)
	}
	if rule.Pickup != nil {
		button = rule.Pickup.Button
	}
	if rule.Move != nil {
		button = cmp.Or(rule.Move.Button, button)
	}
	paint := parseColor(rule.Color)
	heading := append(say(mark, paint).padded(3), span{clip(sentence(rule.Label), nameColumns), paint})
	if button != "" {
		heading = append(heading, span{" " + keyOf(catalog, button), dim})
	}
	return heading
}
