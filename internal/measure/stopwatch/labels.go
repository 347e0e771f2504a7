package stopwatch

import (
	"context"
	"runtime/pprof"
)

// Label is the "system" that a CPU profile gives to work which belongs to no room's tick.
//
// A goroutine starts with the labels of the one that started it, and a timer's with none. So each
// goroutine that does another kind of work than its parent needs a label of its own.
type Label struct{ labelled context.Context }

// The labels. docs/monitoring.md says what each covers.
var (
	Read       = newLabel("read")
	Decode     = newLabel("decode")
	Write      = newLabel("write")
	WebRTC     = newLabel("webrtc")
	Forward    = newLabel("forward")
	Login      = newLabel("login")
	Heartbeat  = newLabel("heartbeat")
	Checkpoint = newLabel("checkpoint")
	Hooks      = newLabel("hooks")
	HTTP       = newLabel("http")
	Upkeep     = newLabel("upkeep")
)

func newLabel(name string) Label {
	return Label{pprof.WithLabels(context.Background(), pprof.Labels("system", name))}
}

// Apply labels the calling goroutine from now on, and the goroutines that it starts. It does not
// allocate. Go cannot say what the labels were before, so use it only on the server's own goroutines.
func (l Label) Apply() { pprof.SetGoroutineLabels(l.labelled) }

// Run does some work under the label, on a goroutine of its own, and waits for it. The caller's
// labels stay as they are, which matters when the caller is somebody else's program.
func (l Label) Run(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		l.Apply()
		work()
	}()
	<-done
}
