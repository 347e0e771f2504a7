package ecs

// Crew does parts of a job at the same time, so that one large arena can use several cores.
type Crew interface {
	// Size returns how many parts the crew can work on at once.
	Size() int
	// Each calls work once with each number from 0 up to parts, in any order and on any goroutines.
	// It returns once every call has, and passes on a panic.
	Each(parts int, work func(part int))
}

// Share is Crew.Each on the world's crew, or a plain loop if it has none. A part must not write
// what another reads or writes. Touch, Clearance, Reach, HeadsNear and Walls only read, whereas
// a query for items or components writes arche's lock.
//
// Waking another core takes tens of microseconds, so a shorter job should be a single part.
func (w *World) Share(parts int, work func(part int)) {
	if w.Crew != nil && parts > 1 {
		w.Crew.Each(parts, work)
		return
	}
	for part := range parts {
		work(part)
	}
}
