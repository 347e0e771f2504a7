package terminal

import (
	"iter"
	"slices"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/systems"
)

// button is one of a player's four. The catalog says what each does.
type button struct {
	action ecs.Action
	// others are the further keys and the mouse button that do the same, in words.
	key, others string
}

var buttons = []button{
	{ecs.Jump, "Space", "right button"},
	{ecs.Dash, "E", "middle button"},
	{ecs.Fire, "F", "left button"},
	{ecs.Heavy, "K", ""},
}

// footButtons has the two attacks side by side, both on the keyboard and on the mouse.
var footButtons = []button{
	{ecs.Jump, "Space", ""},
	{ecs.Dash, "E", ""},
	{ecs.Fire, "J", "F, left button"},
	{ecs.Heavy, "K", "R, right button"},
}

func buttonsOf(catalog *systems.Catalog) []button {
	if catalog.OnFoot {
		return footButtons
	}
	return buttons
}

// keyOf returns the key, in brackets, for a button that a catalog names.
func keyOf(catalog *systems.Catalog, name string) string {
	for _, b := range buttonsOf(catalog) {
		if ecs.ActionNames[b.action] == name {
			return "[" + b.key + "]"
		}
	}
	return ""
}

// rulesOn returns the moves and the pickups that a button uses.
func rulesOn(catalog *systems.Catalog, action ecs.Action) []systems.RuleEntry {
	name := ecs.ActionNames[action]
	var rules []systems.RuleEntry
	for _, rule := range catalog.Rules {
		if rule.Move != nil && rule.Move.Button == name || rule.Pickup != nil && rule.Pickup.Button == name {
			rules = append(rules, rule)
		}
	}
	return rules
}

// repeats reports whether a button's move goes on for as long as the button is held.
func repeats(catalog *systems.Catalog, action ecs.Action) bool {
	return slices.ContainsFunc(rulesOn(catalog, action), func(rule systems.RuleEntry) bool {
		return rule.Move != nil && rule.Move.Repeats
	})
}

// strikes reports whether a button's move is an attack.
func strikes(catalog *systems.Catalog, action ecs.Action) bool {
	return slices.ContainsFunc(rulesOn(catalog, action), func(rule systems.RuleEntry) bool {
		return rule.Move != nil && rule.Move.Strike != nil
	})
}

// powersOf includes the own rider's moves that the server has yet to confirm.
func powersOf(rider *replica.Rider, pose predict.Pose) wire.Powers {
	if pose.Powers != nil {
		return *pose.Powers
	}
	return rider.Powers
}

// held returns the rule of the pickup that a rider holds, or nil, and the seconds that are left of it.
func (s *scene) held(powers wire.Powers) (rule *systems.RuleEntry, seconds float64) {
	return s.catalog.Rule(powers.Get(systems.HoldsPower).Item), s.secondsUntil(powers.Tick(systems.HoldsUntilPower))
}

// inTheAir reports whether a rider is in the middle of the jump button's move.
func (s *scene) inTheAir(powers wire.Powers) bool {
	return slices.ContainsFunc(s.catalog.Rules, func(rule systems.RuleEntry) bool {
		move := rule.Move
		return move != nil && move.Button == ecs.ActionNames[ecs.Jump] && s.secondsUntil(powers.Tick(move.Until)) > 0
	})
}

// waits reports whether a rider stands at its spawn until it is steered.
func waits(powers wire.Powers) bool { return powers.Tick(systems.WaitPower) != 0 }

// ghostRule returns the first rule that gives ghosts a move, or nil.
func (s *scene) ghostRule() *systems.RuleEntry {
	for i := range s.catalog.Rules {
		if rule := &s.catalog.Rules[i]; rule.Move != nil && rule.Move.Ghost {
			return rule
		}
	}
	return nil
}

// statuses yields the rules whose status a rider has on a tick, each with the seconds that are
// left of it, or 0 if it has no deadline.
func (s *scene) statuses(powers wire.Powers, tick float64) iter.Seq2[*systems.RuleEntry, float64] {
	return func(yield func(*systems.RuleEntry, float64) bool) {
		for i := range s.catalog.Rules {
			rule := &s.catalog.Rules[i]
			if rule.Status == nil {
				continue
			}
			power := powers.Get(rule.Status.Power)
			has := power.Name != ""
			seconds := 0.0
			if declared := s.catalog.Power(power.Name); declared != nil && declared.Type == ecs.DeadlineField {
				seconds = (power.Number - tick) / ecs.TickRate
				has = seconds > 0
			}
			if has && !yield(rule, seconds) {
				return
			}
		}
	}
}
