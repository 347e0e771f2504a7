package transport

import (
	"net"
	"testing"
	"time"
)

// stopPollersOwnReading leaves the batched sockets to the rooms until the test ends. It gives the poller's
// goroutine a reader that blocks, so no room may poll meanwhile.
func (s *site) stopPollersOwnReading() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Error(err)
		return
	}
	defer listener.Close()
	near, _ := net.Dial("tcp", listener.Addr().String())
	defer near.Close()
	far, _ := listener.Accept()

	trap := s.options.poller.Adopt(far)
	trap.SetBatched(true)
	caught := make(chan struct{})
	trap.Go(func() {
		defer trap.Close()
		trap.Read(make([]byte, 8))
		close(caught)
		<-s.t.Context().Done()
	})
	time.Sleep(50 * time.Millisecond) // A reader that has yet to wait would read on its own goroutine.
	near.Write([]byte{0})
	<-caught
}

// nextReport passes on the first report of a tick.
type nextReport struct {
	noMonitor
	bytesIn chan int
}

func (m nextReport) Ticked(report *TickReport) {
	select {
	case m.bytesIn <- report.BytesIn:
	default:
	}
}

func TestRequestsThatArriveThreeMillisecondsBeforeATickMakeIt(t *testing.T) {
	const pingText = `{"type":"ping"}`
	s := onSockets(t, Config{})
	p := s.join(`"name":"a"`)
	p.keepsUp(2)
	r := s.rooms.find(p.roomName())
	r.do(s.stopPollersOwnReading)

	for checked := 0; checked < 10; {
		monitor := nextReport{bytesIn: make(chan int, 1)}
		sent := false
		r.do(func() {
			if wait := time.Until(r.pacer.next()); wait > 3*time.Millisecond {
				time.Sleep(wait - 3*time.Millisecond)
				p.send(steerText).send(pingText)
				r.monitor = monitor
				sent = true
			}
		})
		if !sent {
			continue
		}
		if got, want := <-monitor.bytesIn, len(steerText+pingText); got != want {
			t.Fatalf("the tick had %d bytes of requests, want %d", got, want)
		}
		p.await("pong")
		checked++
	}
}
