package operator

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"tronio/internal/scores"
)

// Overview is all that is going on.
type Overview struct {
	Now   time.Time `json:"now"`
	Nodes []Node    `json:"nodes"`
	Rooms []Room    `json:"rooms"`
}

// outcome is the answer to an act that has nothing to return.
type outcome struct {
	Unreached []string `json:"unreached,omitempty"`
}

func outcomeOf(reports []Report) (o outcome) {
	for _, report := range reports {
		if !report.Node.Reachable {
			o.Unreached = append(o.Unreached, report.Node.ID)
		}
	}
	return o
}

// order gives one to every node. An act is not left half done because its client has hung up.
func (c *console) order(r *http.Request, order Order) []Report {
	return c.Server.Everywhere(context.WithoutCancel(r.Context()), order)
}

// orderOne gives an order that only one node can carry out, and returns that node's report. If none
// could, what the order was for is missing.
func (c *console) orderOne(r *http.Request, order Order, missing *problem) (Report, *problem) {
	reports := c.order(r, order)
	if i := slices.IndexFunc(reports, func(report Report) bool { return report.Done }); i >= 0 {
		return reports[i], nil
	}
	return Report{}, unlessUnreached(reports, missing)
}

// unlessUnreached keeps a node's silence from passing for proof that something is missing.
func unlessUnreached(reports []Report, missing *problem) *problem {
	if outcomeOf(reports).Unreached != nil {
		return unavailable("A node did not answer. Try again in a few seconds.")
	}
	return missing
}

func (c *console) overview(r *http.Request) (any, *problem) {
	view := Overview{Now: time.Now().UTC(), Rooms: []Room{}}
	for _, report := range c.Server.Everywhere(r.Context(), Order{Act: Describe}) {
		view.Nodes = append(view.Nodes, report.Node)
		view.Rooms = append(view.Rooms, report.Rooms...)
	}
	slices.SortFunc(view.Nodes, func(a, b Node) int { return cmp.Or(cmp.Compare(a.URL, b.URL), cmp.Compare(a.ID, b.ID)) })
	slices.SortFunc(view.Rooms, func(a, b Room) int { return cmp.Compare(a.ID, b.ID) })
	return view, nil
}

func noSuchRoom() *problem { return notFound("There is no such room. It may have just ended.") }

func noSuchPlayer() *problem { return notFound("There is no such player. They may have just left.") }

func (c *console) findRoom(r *http.Request, typed string) (id string, refusal *problem) {
	id, err := c.Server.FindRoom(r.Context(), typed)
	switch {
	case err != nil:
		return "", unavailable("The room cannot be reached just now: %v.", err)
	case id == "":
		return "", noSuchRoom()
	}
	return id, nil
}

// roomOrder returns an order for the room in a request's path, with a reason.
func (c *console) roomOrder(r *http.Request, act Act, typedReason string) (Order, *problem) {
	reason, refusal := cleanText("reason", typedReason, maxReason)
	if refusal != nil {
		return Order{}, refusal
	}
	room, refusal := c.findRoom(r, r.PathValue("room"))
	return Order{Act: act, Room: room, Text: reason}, refusal
}

func (c *console) kick(r *http.Request) (any, *problem) {
	var body struct {
		Player string `json:"player"`
		Reason string `json:"reason"`
	}
	if refusal := readBody(r, &body); refusal != nil {
		return nil, refusal
	}
	if body.Player == "" {
		return nil, badRequest(`A kick needs the ID of a "player".`)
	}
	order, refusal := c.roomOrder(r, Kick, body.Reason)
	if refusal != nil {
		return nil, refusal
	}

	order.Player = body.Player
	report, refusal := c.orderOne(r, order, noSuchPlayer())
	if refusal != nil {
		return nil, refusal
	}
	c.record(Kick, "room", order.Room, "player", order.Player, "name", report.Name, "reason", order.Text)
	return outcome{}, nil
}

func (c *console) closeRoom(r *http.Request) (any, *problem) {
	var body struct {
		Reason string `json:"reason"`
	}
	if refusal := readBody(r, &body); refusal != nil {
		return nil, refusal
	}
	order, refusal := c.roomOrder(r, Close, body.Reason)
	if refusal != nil {
		return nil, refusal
	}

	report, refusal := c.orderOne(r, order, noSuchRoom())
	if refusal != nil {
		return nil, refusal
	}
	c.record(Close, "room", order.Room, "reason", order.Text)
	if report.Failure != "" {
		return nil, unavailable("%s", report.Failure)
	}
	return outcome{}, nil
}

func (c *console) announce(r *http.Request) (any, *problem) {
	var body struct {
		Text string `json:"text"`
		Room string `json:"room"`
	}
	if refusal := readBody(r, &body); refusal != nil {
		return nil, refusal
	}
	said, refusal := cleanText("text", body.Text, maxAnnouncement)
	if refusal != nil {
		return nil, refusal
	}
	if said == "" {
		return nil, badRequest(`An announcement needs a "text".`)
	}

	if body.Room == "" {
		reports := c.order(r, Order{Act: Announce, Text: said})
		c.record(Announce, "text", said)
		return outcomeOf(reports), nil
	}
	room, refusal := c.findRoom(r, body.Room)
	if refusal != nil {
		return nil, refusal
	}
	if _, refusal := c.orderOne(r, Order{Act: Announce, Room: room, Text: said}, noSuchRoom()); refusal != nil {
		return nil, refusal
	}
	c.record(Announce, "room", room, "text", said)
	return outcome{}, nil
}

// orderNode returns the route for an act on the node in a request's path.
func (c *console) orderNode(act Act) route {
	return func(r *http.Request) (any, *problem) {
		report, refusal := c.orderOne(r, Order{Act: act, Node: r.PathValue("node")}, notFound("There is no such node. It may have just stopped."))
		if refusal != nil {
			return nil, refusal
		}
		c.record(act, "node", report.Node.ID, "url", report.Node.URL)
		return outcome{}, nil
	}
}

func (c *console) listScores(*http.Request) (any, *problem) { return c.Scores.List(), nil }

func (c *console) removeScore(r *http.Request) (any, *problem) {
	entry, err := c.Scores.Remove(context.WithoutCancel(r.Context()), r.PathValue("id"))
	switch {
	case errors.Is(err, scores.ErrNotFound):
		return nil, notFound("There is no such high score.")
	case err != nil:
		return nil, unavailable("The score could not be removed: %v.", err)
	}
	c.record("remove-score", "id", entry.ID, "name", entry.Name, "score", entry.Score)
	return outcome{}, nil
}
