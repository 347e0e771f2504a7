package terminal

import "slices"

// drawFeed lists chat, notices and crashes above the status line, newest last.
func (c *client) drawFeed(s *scene) {
	columns := max(c.canvas.columns/2, min(c.canvas.columns, 60))
	if c.mapPlace.Min.X > 0 {
		columns = min(columns, c.mapPlace.Min.X)
	}
	var rows []line
	for _, e := range s.feed {
		if e.crash != nil {
			e.line = slices.Concat(line{named(e.crash.Player.Name, e.crash.Player.Color)}, cause(s, e.crash))
		}
		if e.subject != "" {
			e.line = slices.Concat(line{s.nameOf(e.subject)}, e.line)
		}
		if s.now.Before(e.until) {
			rows = append(rows, e.line.wrapped(columns-2)...)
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
	own := c.KillerID == c.Player.ID
	whose := "their"
	was := " was"
	if c.Player.ID == s.world.Me {
		whose = "your"
		was = " were"
	}
	switch {
	case s.catalog.OnFoot && c.KillerID != "" && !own:
		return line{{was + " knocked out by ", dim}, killer}
	case hasTiles(&s.catalog) && (own || c.KillerID == "") && !c.Blast:
		return say(" fell", dim)
	case own && c.Blast:
		return say(" met "+whose+" own "+blastName(s), dim)
	case own:
		return say(" hit "+whose+" own trail", dim)
	case c.Blast:
		return line{{" met ", dim}, killer, {"'s " + blastName(s), dim}}
	case c.KillerID == "":
		return say(" hit the border", dim)
	}
	return line{{" hit ", dim}, killer, {"'s trail", dim}}
}

// blastName names what does harm around it, if only one kind of item does. A death does not say which it was.
func blastName(s *scene) string {
	var labels []string
	for _, item := range s.catalog.Items {
		if item.Reach > 0 {
			labels = append(labels, item.Label)
		}
	}
	if len(labels) != 1 {
		return "blast"
	}
	return lower(labels[0])
}
