package wire

// MaxTeams is the most teams that a room can have.
const MaxTeams = 4

// TeamNames and TeamColors are indexed by team, which counts from 1.
var (
	TeamNames  = [MaxTeams + 1]string{1: "Cyan", "Orange", "Pink", "Green"}
	TeamColors = [MaxTeams + 1]string{1: "#22e0ff", "#ff8a1f", "#ff3df0", "#4dff5a"}
)

// TeamLabel names a team where a player's name could also stand.
func TeamLabel(team int) string { return "Team " + TeamNames[team] }
