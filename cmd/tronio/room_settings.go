package main

import (
	"fmt"
	"strconv"
	"strings"

	"tronio/ecs"
	"tronio/internal/wire"
)

// readRoomSettings reads the values of play's --set. It checks only their form, since the server knows
// their ranges and may have modes and options of its own.
func readRoomSettings(typed []string) (*wire.RoomChange, error) {
	change := &wire.RoomChange{Options: ecs.Values{}}
	var optionPairs []string
	for _, pair := range typed {
		isBasic, err := readBasicSetting(change, pair)
		if err != nil {
			return nil, err
		}
		if !isBasic {
			optionPairs = append(optionPairs, pair)
		}
	}

	options, err := readOptions(optionPairs)
	for name, number := range options {
		change.Options[name] = ecs.Value{Number: number}
	}
	return change, err
}

// readBasicSetting takes a NAME=VALUE, if that is one of the settings which a room has in every mode.
func readBasicSetting(change *wire.RoomChange, pair string) (isBasic bool, err error) {
	name, text := splitSetting(pair)
	if text == "" {
		return false, nil // readOptions says what is missing.
	}
	words := map[string]**string{"mode": &change.Mode, "botlevel": &change.BotLevel, "scoring": &change.Scoring}
	switches := map[string]**bool{"public": &change.Public, "locked": &change.Locked, "relay": &change.Relay}
	numbers := map[string]**int{
		"maxplayers": &change.MaxPlayers, "seats": &change.MaxPlayers, "bots": &change.Bots,
		"rounds": &change.Rounds, "arenasize": &change.ArenaSize, "teams": &change.Teams,
	}

	switch key := strings.ToLower(name); {
	case words[key] != nil:
		*words[key] = &text
	case switches[key] != nil:
		value, isWord := switchWords[text]
		if !isWord && text != "0" && text != "1" {
			return true, fmt.Errorf("--set %s must be on or off, not %.80q", name, text)
		}
		*switches[key] = new(value == 1 || text == "1")
	case numbers[key] != nil:
		number, err := strconv.Atoi(text)
		if err != nil && text != "none" && text != "off" { // Those two words mean 0.
			return true, fmt.Errorf("--set %s must be a whole number, not %.80q", name, text)
		}
		*numbers[key] = &number
	default:
		return false, nil
	}
	return true, nil
}
