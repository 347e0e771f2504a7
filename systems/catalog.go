package systems

import (
	"cmp"

	"tronio/ecs"
	"tronio/internal/order"
)

// Catalog describes a game to the code that does not have its rules: the codecs, the page, the
// terminal and replays. It travels with the settings. docs/protocol-modes.md has its JSON.
type Catalog struct {
	Name       string `json:"name"`
	Label      string `json:"label"`
	Help       string `json:"help,omitempty"`
	ScoreLabel string `json:"scoreLabel"`
	// Rounds is set for play in matches.
	Rounds bool `json:"rounds,omitempty"`
	// Target is the points that take a round, if points do.
	Target float64 `json:"target,omitempty"`
	// Comeback is set if the dead return to a round by themselves, after the respawn delay.
	Comeback bool `json:"comeback,omitempty"`
	// Tails is set if trails get shorter.
	Tails bool `json:"tails,omitempty"`
	// OnFoot is set if riders walk, with a throttle, and lay no wall.
	OnFoot bool `json:"onFoot,omitempty"`
	// MostRiders is set if the arena has room for only so many.
	MostRiders int `json:"mostRiders,omitempty"`
	// UnseenSpeeds is set if some rule that clients cannot run changes riders' speeds.
	UnseenSpeeds bool `json:"unseenSpeeds,omitempty"`

	Rules   []RuleEntry `json:"rules,omitempty"`
	Items   []ItemEntry `json:"items,omitempty"`
	Effects []Effect    `json:"effects,omitempty"`
	// Powers are the replicated fields of the rules' components, by name.
	Powers []PowerEntry `json:"powers,omitempty"`
}

// RuleEntry is a Rule in a catalog.
type RuleEntry struct {
	Name string `json:"name"`
	Look
	// Predicted is set only for a built-in rule.
	Predicted bool         `json:"predicted,omitempty"`
	Pickup    *PickupEntry `json:"pickup,omitempty"`
	Move      *MoveEntry   `json:"move,omitempty"`
	Status    *StatusEntry `json:"status,omitempty"`
}

// PickupEntry is a Pickup in a catalog.
type PickupEntry struct {
	// Ticks is how long it is held, or 0 if it acts at once.
	Ticks       float64 `json:"ticks,omitempty"`
	Button      string  `json:"button,omitempty"`
	PassesWalls bool    `json:"passesWalls,omitempty"`
}

// MoveEntry is a Move in a catalog.
type MoveEntry struct {
	Button   string  `json:"button"`
	Until    string  `json:"until"`
	Ready    string  `json:"ready"`
	Ticks    float64 `json:"ticks"`
	Cooldown float64 `json:"cooldown"`
	Repeats  bool    `json:"repeats,omitempty"`
	Ghost    bool    `json:"ghost,omitempty"`

	Strike *StrikeEntry `json:"strike,omitempty"`
	// Effect and AirEffect name two of the catalog's effects.
	Effect    string `json:"effect,omitempty"`
	AirEffect string `json:"airEffect,omitempty"`
}

// StrikeEntry is a Strike in a catalog. The recovery is the rest of the move's ticks.
type StrikeEntry struct {
	WindUp      float64 `json:"windUp"`
	Active      float64 `json:"active"`
	Reach       float64 `json:"reach"`
	PlungeReach float64 `json:"plungeReach,omitempty"`
}

// StatusEntry is a Status in a catalog.
type StatusEntry struct {
	Power  string  `json:"power"`
	Label  string  `json:"label"`
	Ticks  float64 `json:"ticks,omitempty"`
	Sparks bool    `json:"sparks,omitempty"`
}

// ItemEntry is an Item in a catalog.
type ItemEntry struct {
	Name string `json:"name"`
	Look
	Shape   Shape   `json:"shape"`
	Size    float64 `json:"size,omitempty"`
	Reach   float64 `json:"reach,omitempty"`
	Flashes bool    `json:"flashes,omitempty"`

	Tiles *TileMap `json:"tiles,omitempty"`
}

// PowerEntry is one name that a rider's powers can have.
type PowerEntry struct {
	Name string        `json:"name"`
	Type ecs.FieldType `json:"type"`
}

// Catalog describes the rules that are on, with the world's settings.
func (s *Simulation) Catalog() *Catalog { return s.Mode.catalogOf(s.Rules, &s.World.Settings) }

// Catalog describes the rules that resolved settings have on.
func (m *Mode) Catalog(s *ecs.Settings) *Catalog { return m.catalogOf(m.rulesOn(s), s) }

// FullCatalog describes all of the mode's rules, on or off, with its defaults.
func (m *Mode) FullCatalog() *Catalog {
	s := m.Settings(UsualRiders)
	return m.catalogOf(m.Rules, &s)
}

func (m *Mode) catalogOf(rules []*Rule, s *ecs.Settings) *Catalog {
	c := &Catalog{
		Name:       m.Name,
		Label:      cmp.Or(m.Label, capitalised(m.Name)),
		Help:       m.Help,
		ScoreLabel: cmp.Or(m.ScoreLabel, "Score"),
		Rounds:     m.InRounds(),
		MostRiders: m.MostRiders,
	}
	for _, rule := range rules {
		c.addRule(rule, rule.Predicted && m.isBuiltIn(rule), s)
	}
	for _, component := range componentsOf(rules) {
		for _, field := range component.Fields {
			if field.Power != "" {
				c.Powers = append(c.Powers, PowerEntry{field.Power, field.Type})
			}
		}
	}
	order.Sort(c.Powers, func(a, b PowerEntry) int { return cmp.Compare(a.Name, b.Name) })
	return c
}

func (c *Catalog) addRule(rule *Rule, predicted bool, s *ecs.Settings) {
	entry := RuleEntry{Name: rule.Name, Look: rule.look(), Predicted: predicted}
	if p := rule.Pickup; p != nil {
		entry.Pickup = &PickupEntry{Button: buttonName(p.Button), PassesWalls: p.PassesWalls}
		if p.Held {
			entry.Pickup.Ticks = valueOrZero(s, holdTicks)
		}
	}
	if rule.Move != nil {
		entry.Move = rule.Move.entry(s)
	}
	if status := rule.Status; status != nil {
		entry.Status = &StatusEntry{status.Power, cmp.Or(status.Label, entry.Label), valueOrZero(s, status.Ticks), status.Sparks}
	}
	c.Rules = append(c.Rules, entry)

	for _, item := range rule.items() {
		if c.Item(item.Name) != nil {
			continue
		}
		listed := ItemEntry{
			Name: item.Name, Look: item.Look.named(item.Name), Shape: cmp.Or(item.Shape, Disc),
			Size: valueOrZero(s, item.Size), Reach: valueOrZero(s, item.Reach), Flashes: item.Flashes,
		}
		if item.Tiles != nil {
			listed.Tiles = item.Tiles(s)
		}
		c.Items = append(c.Items, listed)
	}
	for _, effect := range rule.Effects {
		if c.Effect(effect.Name) == nil {
			c.Effects = append(c.Effects, effect.withDefaults(entry.Color))
		}
	}
	c.Target = cmp.Or(c.Target, valueOrZero(s, rule.Target))
	c.OnFoot = c.OnFoot || rule.Movement != nil
	c.Tails = c.Tails || rule.ShortensTrails
	c.UnseenSpeeds = c.UnseenSpeeds || rule.Speed != nil && !predicted
	if rule.describe != nil {
		rule.describe(c, s)
	}
}

// entry describes a move, with the times that some settings give it.
func (m *Move) entry(s *ecs.Settings) *MoveEntry {
	entry := &MoveEntry{
		Button: buttonName(m.Button), Until: m.Until, Ready: m.Ready,
		Ticks: valueOrZero(s, m.Ticks), Cooldown: valueOrZero(s, m.Cooldown),
		Repeats: m.Repeats, Ghost: m.Ghost, Effect: m.Effect.name(), AirEffect: m.AirEffect.name(),
	}
	if strike := m.Strike; strike != nil {
		windUp := valueOrZero(s, strike.WindUp)
		active := valueOrZero(s, strike.Active)
		entry.Strike = &StrikeEntry{WindUp: windUp, Active: active, Reach: strike.Reach, PlungeReach: strike.PlungeReach}
		entry.Ticks = windUp + active + valueOrZero(s, strike.Recovery)
		entry.Cooldown = entry.Ticks
	}
	return entry
}

// valueOrZero returns an option's value, or 0 for an option that a declaration has left nil.
func valueOrZero(s *ecs.Settings, option *ecs.Option) float64 {
	if option == nil {
		return 0
	}
	return s.Get(option)
}

// name returns the effect's name, or "" for a nil effect.
func (e *Effect) name() string {
	if e == nil {
		return ""
	}
	return e.Name
}

func (e Effect) withDefaults(color string) Effect {
	e.Color = cmp.Or(e.Color, color)
	e.Ms = cmp.Or(e.Ms, 400)
	e.Radius = cmp.Or(e.Radius, 30)
	return e
}

func buttonName(button ecs.Action) string {
	if int(button) >= len(ecs.ActionNames) {
		return "no button"
	}
	return ecs.ActionNames[button]
}

// find returns the element of a list that has a name, or nil.
func find[T any](list []T, name string, nameOf func(*T) string) *T {
	for i := range list {
		if nameOf(&list[i]) == name {
			return &list[i]
		}
	}
	return nil
}

// Rule returns the rule of some name, or nil.
func (c *Catalog) Rule(name string) *RuleEntry {
	return find(c.Rules, name, func(e *RuleEntry) string { return e.Name })
}

// Item returns the kind of item of some name, or nil.
func (c *Catalog) Item(name string) *ItemEntry {
	return find(c.Items, name, func(e *ItemEntry) string { return e.Name })
}

// Effect returns the effect of some name, or nil.
func (c *Catalog) Effect(name string) *Effect {
	return find(c.Effects, name, func(e *Effect) string { return e.Name })
}

// Power returns the power of some name, or nil.
func (c *Catalog) Power(name string) *PowerEntry {
	return find(c.Powers, name, func(e *PowerEntry) string { return e.Name })
}
