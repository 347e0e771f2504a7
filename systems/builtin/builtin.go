// Package builtin lists the modes that every server, page and terminal has.
package builtin

import (
	"tronio/systems"
	"tronio/systems/knockout"
)

// Modes returns the built-in modes. A new room starts in the first.
func Modes() systems.Modes { return append(systems.Cycles(), knockout.Mode) }
