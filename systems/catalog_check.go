package systems

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tronio/ecs"
)

// These are the most that a catalog may have. The binary codec has a bit for each power.
const (
	MaxPowers  = 48
	maxEntries = 64 // This bounds each of the lists of rules, items and effects.
	maxNotes   = 8
	maxSparks  = 64
	maxText    = 400 // This and maxIcon are in bytes.
	maxIcon    = 1000
	maxRiders  = 1 << 20
	maxTiles   = 64 // This is along one side of a map.
	// maxReach is the largest size or radius, and maxTime the longest time in ticks.
	maxReach = 1 << 18
	maxTime  = 1 << 31
)

// Check returns an error for a catalog that a client could not safely draw, sound or decode by. It
// serves a mode's author, and a client that has a catalog from a file or a server.
func (c *Catalog) Check() error {
	var k checker
	k.that(IsName(c.Name), "the name must be a word")
	k.text(c.Name, c.Label, c.Help, c.ScoreLabel)
	k.within(c.Name, "target", c.Target, 0, maxTime)
	k.that(max(len(c.Rules), len(c.Items), len(c.Effects)) <= maxEntries, "there may be at most %d each of rules, items and effects", maxEntries)
	k.within(c.Name, "most riders", float64(c.MostRiders), 0, maxRiders)
	k.that(len(c.Powers) <= MaxPowers, "there may be at most %d powers", MaxPowers)
	if k.err != nil {
		return k.err
	}

	for i, power := range c.Powers {
		known := slices.Contains([]ecs.FieldType{ecs.WholeField, ecs.FloatField, ecs.DeadlineField, ecs.KeyField}, power.Type)
		k.that(IsName(power.Name) && known && (i == 0 || c.Powers[i-1].Name < power.Name), "the power %.40q is wrong or out of order", power.Name)
	}
	for i := range c.Rules {
		k.rule(c, &c.Rules[i])
	}
	for _, item := range c.Items {
		k.look(item.Name, item.Look)
		k.that(slices.Contains([]Shape{Token, Disc, Ring, Box, Line, Caption, Tiles}, item.Shape), "%s has no shape %.20q", item.Name, item.Shape)
		k.within(item.Name, "size", item.Size, 0, maxReach)
		k.within(item.Name, "reach", item.Reach, 0, maxReach)
		k.that((item.Shape == Tiles) == (item.Tiles != nil), "%s must have a map of tiles if that is its shape, and none otherwise", item.Name)
		if item.Tiles != nil {
			k.tiles(item.Name, item.Tiles)
		}
	}
	for i := range c.Effects {
		k.effect(&c.Effects[i])
	}
	return k.err
}

// checker keeps the first fault.
type checker struct{ err error }

func (k *checker) that(holds bool, format string, args ...any) {
	if k.err == nil && !holds {
		k.err = fmt.Errorf(format, args...)
	}
}

func (k *checker) within(name, what string, value, least, most float64) {
	k.that(value >= least && value <= most, "the %s of %s must be from %g to %g, not %g", what, name, least, most, value)
}

func (k *checker) text(name string, texts ...string) {
	for _, text := range texts {
		k.that(len(text) <= maxText && !strings.ContainsFunc(text, unicode.IsControl), "the texts of %s must be lines of at most %d bytes", name, maxText)
	}
}

func (k *checker) color(name, color string) {
	digits, hashed := strings.CutPrefix(color, "#")
	k.that(hashed && len(digits) == 6 && strings.Trim(digits, "0123456789abcdefABCDEF") == "", "the colour of %s must be like #ff9330, not %.20q", name, color)
}

func (k *checker) look(name string, look Look) {
	k.that(IsName(name), "%.40q must be a word", name)
	k.that(look.Label != "", "%s has no label", name)
	k.text(name, look.Label, look.Help)
	k.color(name, look.Color)
	isPath := strings.Trim(look.Icon, "MmLlHhVvCcSsQqTtAaZz0123456789.,-e ") == ""
	k.that(isPath && len(look.Icon) <= maxIcon, "the icon of %s must be SVG path data of at most %d bytes", name, maxIcon)
}

func (k *checker) rule(c *Catalog, rule *RuleEntry) {
	k.look(rule.Name, rule.Look)
	isDeadline := func(name string) bool { return c.Power(name) != nil && c.Power(name).Type == ecs.DeadlineField }
	if p := rule.Pickup; p != nil {
		k.that(slices.Contains(ecs.ActionNames, p.Button), "the pickup %s has a wrong button", rule.Name)
		k.within(rule.Name, "time", p.Ticks, 0, maxTime)
	}
	if m := rule.Move; m != nil {
		k.that(m.Button != "" && slices.Contains(ecs.ActionNames, m.Button), "the move %s needs a button", rule.Name)
		k.that(isDeadline(m.Until) && isDeadline(m.Ready), "Until and Ready of the move %s must name powers that are deadlines", rule.Name)
		k.within(rule.Name, "time", m.Ticks, 1, maxTime)
		k.within(rule.Name, "cooldown", m.Cooldown, 1, maxTime)
		for _, effect := range []string{m.Effect, m.AirEffect} {
			k.that(effect == "" || c.Effect(effect) != nil, "the move %s has the effect %.40q, which no rule has in its Effects", rule.Name, effect)
		}
		if m.Strike != nil {
			k.within(rule.Name, "wind-up", m.Strike.WindUp, 1, m.Ticks)
			k.within(rule.Name, "active time", m.Strike.Active, 1, m.Ticks-m.Strike.WindUp)
			k.within(rule.Name, "reach", m.Strike.Reach, 1, maxReach)
			k.within(rule.Name, "plunge's reach", m.Strike.PlungeReach, 0, maxReach)
		}
	}
	if s := rule.Status; s != nil {
		k.that(c.Power(s.Power) != nil, "the status of %s must name a power, not %.40q", rule.Name, s.Power)
		k.text(rule.Name, s.Label)
		k.within(rule.Name, "time", s.Ticks, 0, maxTime)
	}
}

func (k *checker) effect(e *Effect) {
	k.that(IsName(e.Name), "%.40q must be a word", e.Name)
	k.color(e.Name, e.Color)
	k.text(e.Name, e.Text, e.Announce)
	k.within(e.Name, "length in ms", e.Ms, 1, 1500)
	k.within(e.Name, "radius", e.Radius, 1, maxReach)
	k.within(e.Name, "number of sparks", float64(e.Sparks), 0, maxSparks)
	k.within(e.Name, "weight", e.Weight, 0, 20)
	k.within(e.Name, "number of notes", float64(len(e.Sound)), 0, maxNotes)
	for _, note := range e.Sound {
		k.that(slices.Contains([]Wave{Sine, Triangle, Square, Sawtooth, Noise}, note.Wave), "%s has no wave %.20q", e.Name, note.Wave)
		k.within(e.Name, "pitch", note.From, 20, 12_000)
		k.within(e.Name, "last pitch", cmp.Or(note.To, note.From), 20, 12_000)
		k.within(e.Name, "sound's length", note.Seconds, 0.02, 3)
		k.within(e.Name, "sound's delay", note.Delay, 0, 3)
		k.within(e.Name, "volume", note.Volume, 0.001, 1)
	}
}

func (k *checker) tiles(name string, m *TileMap) {
	const digits = "0123456789"
	k.within(name, "tiles' side", m.Side, 1, maxReach/maxTiles)
	k.within(name, "warning", float64(m.Warning), 0, maxTime)
	k.within(name, "number of rows", float64(len(m.Rows)), 1, maxTiles)
	k.within(name, "number of falls", float64(len(m.Falls)), 1, float64(len(digits)))
	for _, tick := range m.Falls {
		k.within(name, "falls", float64(tick), 0, maxTime)
	}
	for _, row := range m.Rows {
		isKnown := strings.Trim(row, "."+digits[:min(len(m.Falls), len(digits))]) == ""
		k.that(isKnown && row != "" && len(row) == len(m.Rows[0]) && len(row) <= maxTiles, "the rows of %s must be of one length, with full stops and places in its falls", name)
	}
}
