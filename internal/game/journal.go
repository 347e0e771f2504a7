package game

import (
	"tronio/ecs"
)

// Journal is told enough to run a game's worlds again.
type Journal interface {
	Began(seed uint64, w *ecs.World)
	Added(slot ecs.Slot, score ecs.Score)
	Removed(slot ecs.Slot)
	Stepping(inputs *ecs.Inputs)
}

type noJournal struct{}

func (noJournal) Began(uint64, *ecs.World)  {}
func (noJournal) Added(ecs.Slot, ecs.Score) {}
func (noJournal) Removed(ecs.Slot)          {}
func (noJournal) Stepping(*ecs.Inputs)      {}
