package wire

// HighScore tells a player that the life which has just ended is in a table of high scores.
type HighScore struct {
	Type string `json:"type"`
	// ID is the player's, and Score the life's.
	ID    string `json:"id"`
	Score uint32 `json:"score"`
	// These are places from 1, and 0 for a table that the life is not in.
	Today   int `json:"today,omitempty"`
	Week    int `json:"week,omitempty"`
	AllTime int `json:"allTime,omitempty"`
}
