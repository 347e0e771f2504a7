package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// switchWords are the ways in which people write a switch's value.
var switchWords = map[string]float64{"true": 1, "on": 1, "yes": 1, "false": 0, "off": 0, "no": 0}

// splitSetting returns the name of a NAME=VALUE without any dashes, and its value in lower case.
func splitSetting(pair string) (name, text string) {
	name, text, _ = strings.Cut(pair, "=")
	name = strings.NewReplacer("-", "", "_", "").Replace(strings.TrimSpace(name))
	return name, strings.ToLower(strings.Trim(strings.TrimSpace(text), `"'`))
}

// readOptions reads the values of --set. Of two for one name, the later counts.
func readOptions(typed []string) (map[string]float64, error) {
	options := map[string]float64{}
	for _, pair := range typed {
		name, text := splitSetting(pair)
		if name == "" && text == "" {
			continue // A list may end in a comma.
		}
		if name == "" || text == "" {
			return nil, fmt.Errorf("--set takes NAME=VALUE, with a point for a fraction, not %.80q", pair)
		}

		value, isWord := switchWords[text]
		if !isWord {
			number, err := strconv.ParseFloat(text, 64)
			if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
				return nil, fmt.Errorf("--set %.64s must be a number with no unit, or on or off, not %.80q", name, text)
			}
			value = number
		}
		for earlier := range options {
			if strings.EqualFold(earlier, name) {
				delete(options, earlier)
			}
		}
		options[name] = value
	}
	return options, nil
}
