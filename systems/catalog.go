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
	value := func(option *ecs.Option) float64 {
		if option == nil {
			return 0
		}
		return s.Get(option)
	}
	entry := RuleEntry{Name: rule.Name, Look: rule.look(), Predicted: predicted}
	if p := rule.Pickup; p != nil {
		entry.Pickup = &PickupEntry{Button: buttonName(p.Button), PassesWalls: p.PassesWalls}
		if p.Held {
			entry.Pickup.Ticks = value(holdTicks)
		}
	}
	if m := rule.Move; m != nil {
		entry.Move = &MoveEntry{buttonName(m.Button), m.Until, m.Ready, value(m.Ticks), value(m.Cooldown), m.Repeats, m.Ghost, nil, m.Effect.name(), m.AirEffect.name()}
		if strike := m.Strike; strike != nil {
			entry.Move.Strike = &StrikeEntry{value(strike.WindUp), value(strike.Active), strike.Reach, strike.PlungeReach}
			entry.Move.Ticks = value(strike.WindUp) + value(strike.Active) + value(strike.Recovery)
			entry.Move.Cooldown = entry.Move.Ticks
		}
	}
	if status := rule.Status; status != nil {
		entry.Status = &StatusEntry{status.Power, cmp.Or(status.Label, entry.Label), value(status.Ticks), status.Sparks}
	}
	c.Rules = append(c.Rules, entry)

	for _, item := range rule.items() {
		if c.Item(item.Name) != nil {
			continue
		}
		listed := ItemEntry{item.Name, item.Look.named(item.Name), cmp.Or(item.Shape, Disc), value(item.Size), value(item.Reach), item.Flashes, nil}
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
	c.Target = cmp.Or(c.Target, value(rule.Target))
	c.OnFoot = c.OnFoot || rule.Movement != nil
	c.Tails = c.Tails || rule.ShortensTrails
	c.UnseenSpeeds = c.UnseenSpeeds || rule.Speed != nil && !predicted
	if rule.describe != nil {
		rule.describe(c, s)
	}
}

// name is empty for no effect.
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

// Rule returns the entry of some name, or nil. So do Item, Effect and Power.
func (c *Catalog) Rule(name string) *RuleEntry {
	return find(c.Rules, name, func(e *RuleEntry) string { return e.Name })
}

// Item is like Rule.
func (c *Catalog) Item(name string) *ItemEntry {
	return find(c.Items, name, func(e *ItemEntry) string { return e.Name })
}

// Effect is like Rule.
func (c *Catalog) Effect(name string) *Effect {
	return find(c.Effects, name, func(e *Effect) string { return e.Name })
}

// Power is like Rule.
func (c *Catalog) Power(name string) *PowerEntry {
	return find(c.Powers, name, func(e *PowerEntry) string { return e.Name })
}
