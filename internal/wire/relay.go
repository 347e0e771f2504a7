package wire

// ParcelMark is the first byte of a relay room client's binary frame that is not an input. Package relay reads the rest.
const ParcelMark = 0xfe

// maxSimulationBytes bounds the name of a client's build.
const maxSimulationBytes = 64

// Hashes is what each screen of a relay room has reported of one tick.
type Hashes struct {
	Type string `json:"type"`
	// Tick is 0 while nothing is played.
	Tick int64 `json:"tick"`
	// Agreed is the hash that counts, in 16 hexadecimal digits.
	Agreed  string       `json:"agreed"`
	Players []PlayerHash `json:"players"`
}

// PlayerHash is one screen's hash, under its first player. Hash is empty if the screen has not reported.
type PlayerHash struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Hash string `json:"hash"`
}
