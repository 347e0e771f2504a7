package ecs

// Team is a side in a match, from 1. Team-mates' walls let each other through.
type Team uint8

// NoTeam is the team of a rider who is everybody's rival.
const NoTeam Team = 0

// SetTeam puts a rider in a team, for as long as it has its slot.
func (w *World) SetTeam(slot Slot, team Team) { w.slots[slot].team = team }

// TeamOf returns the team of the rider in a slot, or NoTeam for Nobody.
func (w *World) TeamOf(slot Slot) Team {
	if slot == Nobody {
		return NoTeam
	}
	return w.slots[slot].team
}

// Mates reports whether two slots hold different riders of one team. Either may be Nobody.
func (w *World) Mates(a, b Slot) bool {
	team := w.TeamOf(a)
	return team != NoTeam && a != b && team == w.TeamOf(b)
}

// SameSide reports whether two slots hold one rider, or mates.
func (w *World) SameSide(a, b Slot) bool { return a == b || w.Mates(a, b) }
