package transport

import (
	"crypto/sha256"
	"encoding/base64"

	"tronio/internal/wire"
)

// identify returns a login as a room may know it. Rooms are saved and sent between nodes, so they
// get digests of the device and of the address. Loopback has no address, as in the budget.
func (c *conn) identify(login wire.Request) wire.Request {
	login.Device = digest(login.Device)
	login.Password = ""
	login.Address = ""
	if c.address.IsValid() {
		login.Address = digest(c.address.String())
	}
	login.Displaces = false
	return login
}

// digest is the same on every node, and is empty for an empty text. Saved rooms hold these, so a
// change here would lift their bans.
func digest(text string) string {
	if text == "" {
		return ""
	}
	sum := sha256.Sum256([]byte("tronio " + text))
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}
