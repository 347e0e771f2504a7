// Package builtin lists the modes that every server, page and terminal has.
package builtin

import (
	"tronio/systems"
	"tronio/systems/knockout"
)

// Modes returns them. The first is that of a new room.
func Modes() systems.Modes { return append(systems.Cycles(), knockout.Mode) }
