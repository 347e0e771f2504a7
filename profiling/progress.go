package profiling

import (
	"fmt"
	"io"
	"time"
)

// pacedLines writes a line of progress at most once a second, and none in the first.
type pacedLines struct {
	to   io.Writer // It is nil if nobody watches.
	last time.Time
}

func newPacedLines(to io.Writer) *pacedLines { return &pacedLines{to, time.Now()} }

func (p *pacedLines) due() bool { return p.to != nil && time.Since(p.last) >= time.Second }

func (p *pacedLines) printf(format string, args ...any) {
	p.last = time.Now()
	_, _ = fmt.Fprintf(p.to, format+"\n", args...) // The work goes on unwatched.
}
