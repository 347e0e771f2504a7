// Package crew lets one arena use every core. It has the goroutines that ecs and systems may not start.
package crew

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"time"

	"tronio/internal/measure/meter"
)

const (
	// mostHelpers bounds the goroutines on a large machine, where waking more would cost more than it saves.
	mostHelpers = 15
	// patience is how long a caller polls for the last parts before it sleeps. Most parts are
	// shorter, and being woken takes about as long.
	patience = 100 * time.Microsecond
)

// All crews share the helpers, so that many rooms start no more of them than one does. They start
// with the first job, and sleep on the channel between jobs.
var (
	offers       = make(chan *job, mostHelpers)
	startHelpers = sync.OnceFunc(func() {
		for range mostHelpers {
			go help()
		}
	})
)

// Crew is an ecs.Crew for one goroutine. The zero value is ready to use.
type Crew struct {
	// Labels, if set, returns the caller's pprof labels, for the helpers' samples to carry too.
	Labels func() context.Context
	// Metered makes the helpers read their CPU clocks, for Lap.
	Metered bool

	helped atomic.Int64 // This is the helpers' CPU time since the last lap, in nanoseconds.
}

// job is one call of Each. A helper that comes to it late finds no part left.
type job struct {
	crew   *Crew
	labels context.Context
	work   func(part int)
	parts  int64

	taken, finished atomic.Int64
	done            chan struct{}
	failure         atomic.Pointer[string]
}

// Size returns how many parts can be worked on at once, the caller's included.
func (c *Crew) Size() int { return min(runtime.GOMAXPROCS(0), mostHelpers+1) }

// Each implements ecs.Crew. The caller works too, and never waits for a helper to start,
// so a job takes little longer on a busy machine than it would with no crew.
func (c *Crew) Each(parts int, work func(part int)) {
	helpers := min(c.Size(), parts) - 1
	if helpers <= 0 {
		for part := range parts {
			work(part)
		}
		return
	}

	j := &job{crew: c, labels: context.Background(), work: work, parts: int64(parts), done: make(chan struct{})}
	if c.Labels != nil {
		j.labels = c.Labels()
	}
	startHelpers()
	for range helpers {
		select {
		case offers <- j:
		default: // The helpers are busy with other arenas.
		}
	}
	j.takeParts(false)
	j.wait()
	if failure := j.failure.Load(); failure != nil {
		panic(*failure)
	}
}

// Lap returns the CPU time that helpers have spent on a Metered crew's parts since the last lap.
func (c *Crew) Lap() time.Duration { return time.Duration(c.helped.Swap(0)) }

func help() {
	for j := range offers {
		pprof.SetGoroutineLabels(j.labels)
		j.takeParts(j.crew.Metered)
		pprof.SetGoroutineLabels(context.Background())
	}
}

func (j *job) takeParts(metered bool) {
	for {
		part := j.taken.Add(1) - 1
		if part >= j.parts {
			return
		}
		if metered {
			j.crew.helped.Add(int64(meter.Time(func() { j.run(int(part)) })))
		} else {
			j.run(int(part))
		}
		if j.finished.Add(1) == j.parts {
			close(j.done)
		}
	}
}

// run keeps a panic, with its stack, for the caller to raise once no part is touching the world.
func (j *job) run(part int) {
	defer func() {
		if cause := recover(); cause != nil {
			failure := fmt.Sprintf("%v\n\nin part %d of a shared job, on %s", cause, part, debug.Stack())
			j.failure.CompareAndSwap(nil, &failure)
		}
	}()
	j.work(part)
}

func (j *job) wait() {
	for start := time.Now(); j.finished.Load() < j.parts; {
		if time.Since(start) > patience {
			<-j.done
		}
	}
}
