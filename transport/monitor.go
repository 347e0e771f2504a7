package transport

import "time"

// Monitor is told what a server does; package profiling has one. Its methods are
// called from many goroutines, and must not block.
type Monitor interface {
	// RoomOpened returns the monitor of a new room.
	RoomOpened(name string) RoomMonitor
	// SocketOpened is called for each WebSocket, also one that is then refused.
	SocketOpened()
	// SocketClosed gives the reason in one word, such as "client" or "stalled".
	SocketClosed(reason string)
}

// LoadMonitor is a Monitor that is also told how the server is coping, four times a second.
type LoadMonitor interface {
	Monitor
	LoadSampled(report LoadReport)
}

// MetricsMonitor is a Monitor that can say what it has counted. The console charts that.
type MetricsMonitor interface {
	Monitor
	// Metrics returns the value of each tronio_ series, by its name and labels as /metrics
	// writes them. A histogram gives its sum and count, and no buckets.
	Metrics() map[string]float64
}

// LoadReport is how a server is coping.
type LoadReport struct {
	// Load is the share of each tick that rooms use, on average over the cores, or in the
	// drop-in arena that uses most if that is more.
	Load float64
	// BotsLimited is set while some bots get less time to think than they ask for.
	BotsLimited bool
	// Busy is set while newcomers are refused.
	Busy bool
}

// RoomMonitor is called on the goroutine of one room, so its time is the room's.
type RoomMonitor interface {
	// Ticked must not keep the report or its slices.
	Ticked(report *TickReport)
	// Closed is the last call.
	Closed()
}

// TickReport describes one tick, and what the room did since the one before.
type TickReport struct {
	// Simulated is false if nobody was connected, and only the seats aged.
	Simulated bool
	// Late is how long after it was due the tick started.
	Late time.Duration
	// Ended is how long after it was due the tick ended.
	Ended time.Duration
	// Dropped is the number of ticks before this one that were given up. Late and Ended
	// leave out their time.
	Dropped int
	// Stages names the parts of the work, and Spent has the time of each. They are
	// the systems, and "room" (requests and messages), "bots", "encode" and "write".
	Stages []string
	Spent  []time.Duration

	// Players, Bots, Spectators and Walls are the numbers in the room.
	Players, Bots, Spectators, Walls int

	// Updates counts one for each client that was sent one.
	Updates int
	// Snapshots counts one for each client that was sent one, for a login or a resync.
	Snapshots int
	// Resyncs is how many of the snapshots were not for a login.
	Resyncs int
	// BytesOut includes WebSocket framing; BytesIn does not.
	BytesOut, BytesIn int
}

// noMonitor stands in for a nil Config.Monitor.
type noMonitor struct{}

func (noMonitor) RoomOpened(string) RoomMonitor { return noMonitor{} }
func (noMonitor) SocketOpened()                 {}
func (noMonitor) SocketClosed(string)           {}
func (noMonitor) Ticked(*TickReport)            {}
func (noMonitor) Closed()                       {}
