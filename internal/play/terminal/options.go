package terminal

import (
	"cmp"
	"fmt"
	"slices"

	"tronio/ecs"
	"tronio/internal/game/bot"
	"tronio/internal/game/setup"
	"tronio/internal/wire"
)

// optionsFrameRows is what the form needs besides its fields: its frame, heading and keys, and the status line.
const optionsFrameRows = 7

// optionsForm is where a host changes the room's settings, between matches.
type optionsForm struct {
	open     bool
	selected int
}

// field is a row of the form.
type field struct {
	label, value string
	// help, if there is any, is shown below the field while it is selected.
	help string
	// stepped returns the change to the next value, by 1 or -1. The server decides whether it is allowed.
	stepped func(step int) wire.RoomChange
}

// choice returns a field that goes round some values.
func choice[T comparable](label string, value T, values []T, change func(*T) wire.RoomChange) field {
	return field{label: label, value: valueWords(value), stepped: func(step int) wire.RoomChange {
		next := (max(0, slices.Index(values, value)) + step + len(values)) % len(values)
		return change(&values[next])
	}}
}

func valueWords(value any) string {
	switch value {
	case true:
		return "on"
	case false:
		return "off"
	case 0:
		return "none"
	}
	return lower(fmt.Sprint(value))
}

// numbers returns those from least to most. It has least, and stays short, whatever a server gives as the most.
func numbers(least, most int) []int {
	all := []int{least}
	for n := least + 1; n <= min(most, setup.MaxSeats); n++ {
		all = append(all, n)
	}
	return all
}

var offAndOn = []bool{false, true}

// fields returns the room's settings, and then the switches of its mode.
func fields(s *scene) []field {
	type change = wire.RoomChange
	room := s.room
	modes := []string{room.Mode}
	if len(s.modes) > 0 {
		modes = nil
	}
	for _, mode := range s.modes {
		modes = append(modes, mode.Name)
	}

	all := []field{choice("Mode", room.Mode, modes, func(v *string) change { return change{Mode: v} })}
	if s.roundsAreNext() {
		teams := append([]int{0}, numbers(2, min(wire.MaxTeams, room.MaxPlayers))...)
		scorings := []string{wire.ByWins, wire.ByPoints}
		all = append(all,
			choice("Teams", room.Teams, teams, func(v *int) change { return change{Teams: v} }),
			choice("Scoring", cmp.Or(room.Scoring, wire.ByWins), scorings, func(v *string) change { return change{Scoring: v} }),
		)
	}
	if s.roundsAreNext() && room.Scoring != wire.ByPoints {
		all = append(all, choice("Rounds to win", room.Rounds, numbers(1, setup.MaxRounds), func(v *int) change { return change{Rounds: v} }))
	}
	all = append(all,
		choice("Seats", room.MaxPlayers, numbers(2, mostSeats(s)), func(v *int) change { return change{MaxPlayers: v} }),
		choice("Bots", room.Bots, numbers(0, room.MaxPlayers-1), func(v *int) change { return change{Bots: v} }),
		choice("Bot level", room.BotLevel, bot.LevelNames, func(v *string) change { return change{BotLevel: v} }),
		choice("Public", room.Public, offAndOn, func(v *bool) change { return change{Public: v} }),
		choice("Locked", room.Locked, offAndOn, func(v *bool) change { return change{Locked: v} }),
		relayField(room),
	)
	return append(all, switchFields(s)...)
}

// mostSeats returns how many the chosen mode has room for.
func mostSeats(s *scene) int {
	if mode := s.chosenMode(); mode != nil && mode.MostRiders > 0 {
		return mode.MostRiders
	}
	return setup.MaxSeats
}

func switchFields(s *scene) (all []field) {
	mode := s.chosenMode()
	if mode == nil {
		return nil
	}
	for _, rule := range mode.Rules {
		if !hasSwitch(mode, rule.Name) {
			continue
		}
		isOn := s.room.Options[rule.Name].Number != 0
		all = append(all, choice(sentence(rule.Label), isOn, offAndOn, func(on *bool) wire.RoomChange {
			value := ecs.Value{IsSwitch: true}
			if *on {
				value.Number = 1
			}
			return wire.RoomChange{Options: ecs.Values{rule.Name: value}}
		}))
	}
	return all
}

// canSetOptions reports whether the form may be open. It closes when a match starts, or another becomes host.
func (s *scene) canSetOptions() bool { return s.hosting() && s.betweenMatches() }

func (c *client) openOptions(s *scene) {
	if s.canSetOptions() {
		c.form = optionsForm{open: true}
		c.helpPage = 0
		c.dropQuestion()
	}
}

// editOptions takes a key for the form.
func (c *client) editOptions(s *scene, key rune) {
	all := fields(s)
	selected := min(c.form.selected, len(all)-1)
	change := func(step int) {
		c.send(s, wire.Request{Kind: wire.KindConfigure, Change: new(all[selected].stepped(step))})
	}
	switch key {
	case '8', 'w':
		c.form.selected = (selected + len(all) - 1) % len(all)
	case '2', 's', '\t':
		c.form.selected = (selected + 1) % len(all)
	case '4', 'a', '-':
		change(-1)
	case '6', 'd', '+', '=', ' ':
		change(1)
	case 'o', 'q', '\r', '\x1b':
		c.form.open = false
	}
}

// optionsPanel shows as many fields as fit, round the selected one.
func (c *client) optionsPanel(s *scene) []line {
	all := fields(s)
	selected := min(c.form.selected, len(all)-1)
	hints := keys("Up Down", "choose", "Left Right", "change", "Enter", "done")
	help := all[selected].helpLines(min(hints.width(), c.canvas.columns-panelColumns))

	var rows []line
	for i, f := range all {
		rows = append(rows, f.line(i == selected))
	}
	rows = slices.Insert(rows, selected+1, help...)

	// The feed stays in view below the form, since it says why a change was refused.
	count := min(len(rows), max(1, c.canvas.rows-optionsFrameRows-c.canvas.rows/5))
	rowsAbove := max(0, min(count/2, count-1-len(help)))
	first := max(0, min(selected-rowsAbove, len(rows)-count))

	heading := line{{"Settings of room ", white}, {sentence(s.room.Code), accent}, {fmt.Sprintf("  %d of %d", selected+1, len(all)), dim}}
	return slices.Concat([]line{heading, nil}, rows[first:first+count], []line{nil, hints})
}

func (f field) line(isSelected bool) line {
	label := say(clip(f.label, nameColumns), dim)
	value := say("  "+f.value, white)
	if isSelected {
		label[0].color = accent
		value = line{{"< ", accent}, {f.value, white}, {" >", accent}}
	}
	return slices.Concat(label.padded(nameColumns+2), value)
}

func (f field) helpLines(columns int) []line {
	if f.help == "" {
		return nil
	}
	return say(f.help, gold).wrapped(columns)
}
