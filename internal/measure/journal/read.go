package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"tronio/ecs"
	stored "tronio/internal/v1"
	"tronio/systems"
	"tronio/systems/builtin"
)

const (
	// MaxBytes is the size at which a journal ends.
	MaxBytes = 64 << 20
	// maxSlot is above any slot that a room uses.
	maxSlot = 1 << 15
	// maxLine is the most bytes in a line, with room for every slot to be filled and to steer.
	maxLine = 4 << 20
	// maxTick is low enough that adding to a tick cannot overflow.
	maxTick = 1 << 48
)

var errHeader = errors.New("is damaged on line 1")

// Journal is a journal that has been read and checked.
type Journal struct {
	// The header's settings are in today's form, whatever the journal's version.
	Header
	// Ticks is how many ticks the journal covers, and Riders is the most riders that it has at once.
	Ticks  int64
	Riders int

	mode    *systems.Mode
	entries []entry
}

// Read checks a journal of one of some modes. It passes over a last line that is cut short, as that
// of a server that was killed may be. An error completes a sentence that starts with the file's name.
func Read(text []byte, modes systems.Modes) (*Journal, error) {
	j := new(Journal)
	first, rest, _ := bytes.Cut(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\n"))
	err := decode(first, &j.Header)
	switch {
	case len(text) == 0:
		return nil, errors.New("is empty")
	case j.Format != format:
		return nil, errors.New("is not a Tron.io journal")
	case j.Version > version:
		return nil, fmt.Errorf("is from a newer Tron.io: its format is version %d, and this one reads up to %d", j.Version, version)
	case len(text) > MaxBytes:
		return nil, fmt.Errorf("is larger than %d MB, at which a journal ends", MaxBytes>>20)
	case err != nil || j.Version < 1 || j.Tick < 0 || j.Tick > maxTick || j.Match.Phase > ecs.MatchOver:
		return nil, errHeader
	}

	if j.Version == 1 {
		// That version had only the built-in modes, whatever has taken their names in this program.
		modes = builtin.Modes()
		if j.upgradeSettings(first) != nil {
			return nil, errHeader
		}
	}
	if err := j.findMode(modes); err != nil {
		return nil, err
	}
	if err := j.readEntries(rest); err != nil {
		return nil, err
	}
	return j, nil
}

func (j *Journal) upgradeSettings(line []byte) error {
	var header struct{ Settings json.RawMessage }
	if err := json.Unmarshal(line, &header); err != nil {
		return err
	}
	upgraded, err := stored.UpgradeSettings(header.Settings)
	if err != nil {
		return err
	}
	return json.Unmarshal(upgraded, &j.Settings)
}

// findMode finds the mode that the settings name, and checks them against it.
func (j *Journal) findMode(modes systems.Modes) error {
	if !systems.IsName(j.Settings.Mode) {
		return errHeader
	}
	j.mode = modes.Find(j.Settings.Mode)
	if j.mode == nil {
		return fmt.Errorf("is of the mode %s, which this program does not have: use the program that wrote it", j.Settings.Mode)
	}
	settings, err := j.mode.Resolve(j.Settings)
	if err != nil {
		return fmt.Errorf("%w: %w", errHeader, err)
	}
	j.Settings = settings
	return nil
}

// readEntries takes the lines from the second on.
func (j *Journal) readEntries(lines []byte) error {
	j.entries = make([]entry, 0, bytes.Count(lines, []byte("\n{\"tick\":"))+1) // Growing it would take twice the memory.
	riding := map[ecs.Slot]bool{}
	number := 1
	earliest := j.Tick
	for line := range bytes.Lines(lines) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var e entry
		err := decode(line, &e)
		if err != nil && !bytes.HasSuffix(line, []byte("\n")) {
			break
		}
		if err != nil || e.Tick < earliest || e.Tick > maxTick || !applies(e.Roster, riding) {
			return fmt.Errorf("is damaged on line %d", number)
		}

		earliest = e.Tick + 1
		j.entries = append(j.entries, e)
		j.Ticks = e.Tick - j.Tick
		j.Riders = max(j.Riders, len(riding))
	}
	if j.Ticks == 0 {
		return errors.New("has no ticks")
	}
	return nil
}

func decode(line []byte, into any) error {
	if len(line) > maxLine {
		return errors.New("the line is too long")
	}
	return json.Unmarshal(line, into)
}

// applies makes some changes to a set of slots, and reports whether they all fit it.
func applies(roster []change, riding map[ecs.Slot]bool) bool {
	for _, c := range roster {
		adds := c.Score != nil
		if c.Slot < 0 || c.Slot >= maxSlot || riding[c.Slot] == adds {
			return false
		}
		if adds {
			riding[c.Slot] = true
		} else {
			delete(riding, c.Slot)
		}
	}
	return true
}
