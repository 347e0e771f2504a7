package bot

// Level is how well a bot rides.
type Level uint8

// The levels, from the weakest.
const (
	Easy Level = iota
	Normal
	Hard
	Expert
)

// LevelNames has the name of each level.
var LevelNames = []string{Easy: "easy", Normal: "normal", Hard: "hard", Expert: "expert"}

func (l Level) String() string { return LevelNames[l] }
