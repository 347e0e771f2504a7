package operator

import (
	"context"
	"errors"
	"net/http"
	"time"

	"tronio/internal/bans"
)

// maxSeconds is a hundred years, which is far from overflowing a time.Duration.
const maxSeconds = 100 * 365 * 24 * 60 * 60

// banRequest is the body of a ban or a mute.
type banRequest struct {
	Player  string `json:"player"`
	By      string `json:"by"`
	Device  string `json:"device"`
	Address string `json:"address"`
	Seconds *int64 `json:"seconds"`
	Reason  string `json:"reason"`
	Force   bool   `json:"force"`
}

func (c *console) listBans(*http.Request) (any, *problem) {
	return struct {
		Now  time.Time    `json:"now"`
		Bans []bans.Entry `json:"bans"`
	}{time.Now().UTC(), c.Bans.Entries()}, nil
}

// impose returns the route that adds an entry of a kind.
func (c *console) impose(kind bans.Kind) route {
	return func(r *http.Request) (any, *problem) {
		entry, refusal := c.draftEntry(r, kind)
		if refusal != nil {
			return nil, refusal
		}
		change, err := c.Bans.Add(context.WithoutCancel(r.Context()), entry)
		if err != nil {
			return nil, unavailable("The %s could not be stored, so it is not in force: %v.", kind, err)
		}

		reports := c.order(r, Order{Act: ApplyBans, Bans: change})
		until := "never"
		if !entry.Until.IsZero() {
			until = entry.Until.Format(time.RFC3339)
		}
		c.record(Act(kind), "id", change.Added.ID, "name", entry.Name, "by", scopeOf(entry.Target), "ends", until, "reason", entry.Reason)
		return struct {
			*bans.Entry
			outcome
		}{change.Added, outcomeOf(reports)}, nil
	}
}

// draftEntry returns the entry that a request asks for.
func (c *console) draftEntry(r *http.Request, kind bans.Kind) (bans.Entry, *problem) {
	var body banRequest
	entry := bans.Entry{Kind: kind, Since: time.Now().UTC()}
	if refusal := readBody(r, &body); refusal != nil {
		return entry, refusal
	}
	if body.Seconds != nil {
		if *body.Seconds < 1 || *body.Seconds > maxSeconds {
			return entry, badRequest(`"seconds" must be from 1 to %d. Leave it out for a %s that does not end.`, int64(maxSeconds), kind)
		}
		entry.Until = entry.Since.Add(time.Duration(*body.Seconds) * time.Second)
	}
	var refusal *problem
	entry.Reason, refusal = cleanText("reason", body.Reason, maxReason)
	if refusal != nil {
		return entry, refusal
	}

	entry.Target, entry.Name, refusal = body.aim(c.Server.Everywhere(r.Context(), Order{Act: Describe}))
	return entry, refusal
}

func (c *console) lift(r *http.Request) (any, *problem) {
	entry, err := c.Bans.Lift(context.WithoutCancel(r.Context()), r.PathValue("id"))
	switch {
	case errors.Is(err, bans.ErrNotFound):
		return nil, notFound("There is no such ban or mute. It may have just ended.")
	case err != nil:
		return nil, unavailable("The %s could not be lifted: %v.", entry.Kind, err)
	}
	reports := c.order(r, Order{Act: ApplyBans, Bans: bans.Change{Lifted: []string{entry.ID}}})
	c.record("lift", "id", entry.ID, "kind", string(entry.Kind), "name", entry.Name)
	return outcomeOf(reports), nil
}
