package terminal

import (
	"time"
	"unicode/utf8"
)

// An announcement stays for announcementTime, and timePerRune longer for each character.
const announcementTime, timePerRune = 10 * time.Second, 50 * time.Millisecond

// takeAnnouncement keeps the operator's words apart from the feed, where crashes and chat would push them out.
func (n *news) takeAnnouncement(words string, now time.Time) {
	words = paragraph(words)
	lasts := announcementTime + timePerRune*time.Duration(utf8.RuneCountInString(words))
	n.announcement = entry{line: line{{"From the server: ", gold}, {words, white}}, until: now.Add(lasts)}
}

// drawAnnouncement takes the top rows, and stops well short of the rider in the middle.
func (c *client) drawAnnouncement(s *scene) {
	if !s.now.Before(s.announcement.until) {
		return
	}
	rows := s.announcement.line.wrapped(c.canvas.columns - 2)
	for i, row := range rows[:min(len(rows), max(1, c.canvas.rows/3))] {
		c.canvas.block(0, i, []line{row.padded(c.canvas.columns - 2)})
	}
}
