package wire

import "strconv"

// TeamLabel names a team where a player's name could also stand.
func TeamLabel(team int) string { return "Team " + TeamNames[team] }

// Goal words what takes a match, such as "3 wins" or "35 points".
func Goal(scoring string, target uint32) string {
	unit := " win"
	if scoring == ByPoints {
		unit = " point"
	}
	if target != 1 {
		unit += "s"
	}
	return strconv.Itoa(int(target)) + unit
}
