package poller

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newPoller(t *testing.T) *Poller {
	p := new(Poller)
	t.Cleanup(p.Close)
	return p
}

// connect returns the two ends of a connection on loopback.
func connect(t *testing.T) (accepted, peer *net.TCPConn) {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if peer, err = net.DialTCP("tcp", nil, listener.Addr().(*net.TCPAddr)); err != nil {
		t.Fatal(err)
	}
	if accepted, err = listener.AcceptTCP(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { peer.Close(); accepted.Close() })
	peer.SetDeadline(time.Now().Add(time.Minute))
	return accepted, peer
}

func adopt(t *testing.T, p *Poller, batched bool) (*Socket, *net.TCPConn) {
	t.Helper()
	accepted, peer := connect(t)
	s := p.Adopt(accepted)
	if s == nil {
		t.Fatal("the socket was not adopted")
	}
	t.Cleanup(func() { s.Close() })
	s.SetBatched(batched)
	return s, peer
}

func inBothSets(t *testing.T, test func(t *testing.T, s *Socket, peer *net.TCPConn)) {
	for name, batched := range map[string]bool{"prompt": false, "batched": true} {
		t.Run(name, func(t *testing.T) {
			s, peer := adopt(t, newPoller(t), batched)
			test(t, s, peer)
		})
	}
}

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(30 * time.Second):
		t.Fatal("nothing came")
	}
	return value
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came true that %s", what)
		}
	}
}

func awaitParked(t *testing.T, s *Socket) {
	t.Helper()
	eventually(t, "the reader waits", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.parked
	})
}

// drainInto starts a reader that discards all, and delivers the error that ends it.
func drainInto(s *Socket) <-chan error {
	ended := make(chan error, 1)
	s.Go(func() {
		_, err := io.Copy(io.Discard, s)
		ended <- err
	})
	return ended
}

func TestStreamsArriveWholeWhileManyPollAndSocketsChangeSets(t *testing.T) {
	p := newPoller(t)
	var all sync.WaitGroup
	for seed := range uint64(2 * batchSize) {
		s, peer := adopt(t, p, true)
		random := rand.New(rand.NewPCG(seed, 0))
		sent := make([]byte, 20_000)
		for i := range sent {
			sent[i] = byte(random.Uint32())
		}
		all.Add(1)
		s.Go(func() {
			defer all.Done()
			if got, err := io.ReadAll(s); err != nil || !bytes.Equal(got, sent) {
				t.Errorf("read %d bytes of %d, or other ones: %v", len(got), len(sent), err)
			}
		})
		all.Go(func() {
			for rest := sent; len(rest) > 0; {
				n, _ := peer.Write(rest[:min(len(rest), 1+random.IntN(900))])
				rest = rest[n:]
				s.SetBatched(random.IntN(4) > 0)
				p.Poll()
			}
			peer.Close()
		})
	}
	all.Wait()
}

func TestEndThatComesWithTheLastBytesIsSeen(t *testing.T) {
	inBothSets(t, func(t *testing.T, s *Socket, peer *net.TCPConn) {
		peer.Write([]byte("last"))
		peer.Close()
		eventually(t, "the end has been reported", func() bool {
			s.mu.Lock()
			defer s.mu.Unlock()
			return s.hungUp
		})
		if err := receive(t, drainInto(s)); err != nil {
			t.Error(err)
		}
	})
}

func TestWaitingReadFailsOnAResetADeadlineOrClose(t *testing.T) {
	for name, end := range map[string]func(*Socket, *net.TCPConn){
		"reset":           func(_ *Socket, peer *net.TCPConn) { peer.SetLinger(0); peer.Close() },
		"past deadline":   func(s *Socket, _ *net.TCPConn) { s.SetReadDeadline(time.Unix(1, 0)) },
		"coming deadline": func(s *Socket, _ *net.TCPConn) { s.SetReadDeadline(time.Now().Add(5 * time.Millisecond)) },
		"close":           func(s *Socket, _ *net.TCPConn) { s.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			inBothSets(t, func(t *testing.T, s *Socket, peer *net.TCPConn) {
				ended := drainInto(s)
				awaitParked(t, s)
				end(s, peer)
				if _, ok := errors.AsType[net.Error](receive(t, ended)); !ok {
					t.Error("the read did not end with a network error")
				}
			})
		})
	}
}

func TestHalfClosedSocketStillReads(t *testing.T) {
	inBothSets(t, func(t *testing.T, s *Socket, peer *net.TCPConn) {
		s.TryWrite([]byte("bye"))
		s.CloseWrite()
		if got, err := io.ReadAll(peer); err != nil || string(got) != "bye" {
			t.Fatalf("the peer read %q, %v", got, err)
		}
		got := make(chan []byte)
		s.Go(func() { text, _ := io.ReadAll(s); s.Detach(); got <- text })
		peer.Write([]byte("late"))
		peer.Close()
		if text := receive(t, got); string(text) != "late" {
			t.Errorf("read %q", text)
		}
	})
}

func TestWriteWaitsForRoomUntilItsDeadline(t *testing.T) {
	inBothSets(t, func(t *testing.T, s *Socket, peer *net.TCPConn) {
		s.SetWriteBuffer(32 << 10)
		large := make([]byte, 1<<20)
		s.SetWriteDeadline(time.Now().Add(20 * time.Millisecond))
		n, err := s.Write(large)
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Fatalf("wrote %d bytes to a peer that does not read: %v", n, err)
		}

		s.SetWriteDeadline(time.Time{})
		go func() { s.Write(large[n:]); s.Close() }()
		if got, err := io.Copy(io.Discard, peer); err != nil || got != int64(len(large)) {
			t.Errorf("the peer read %d bytes: %v", got, err)
		}
	})
}

func TestDetachedReaderThatBlocksHoldsUpOnlyItsOwnPeer(t *testing.T) {
	p := newPoller(t)
	stuck, flooder := adopt(t, p, true)
	release := make(chan struct{})
	defer close(release)
	stuck.Go(func() {
		stuck.Read(make([]byte, 1))
		stuck.Detach()
		<-release
	})
	awaitParked(t, stuck)
	flooder.SetWriteDeadline(time.Now().Add(100 * time.Millisecond))
	if _, err := flooder.Write(make([]byte, 64<<20)); err == nil {
		t.Error("64 MB went to a socket that nobody reads")
	}

	other, peer := adopt(t, p, true)
	ended := drainInto(other)
	awaitParked(t, other)
	peer.Close()
	receive(t, ended)
}

func TestBorrowedGoroutinePaysForOneRead(t *testing.T) {
	inBothSets(t, func(t *testing.T, s *Socket, peer *net.TCPConn) {
		borrowed := make(chan bool, 2)
		s.Go(func() {
			for range 2 {
				s.Read(make([]byte, 4))
				s.Call(func() { borrowed <- s.reader.borrowed })
			}
		})
		awaitParked(t, s)
		peer.Write([]byte("two parts"))
		if first, second := receive(t, borrowed), receive(t, borrowed); !first || second {
			t.Errorf("the first read was borrowed: %v, and the second: %v", first, second)
		}
	})
}

func TestTimerStopsOnceNothingArrives(t *testing.T) {
	p := newPoller(t)
	s, peer := adopt(t, p, true)
	drainInto(s)
	eventually(t, "the timer runs", func() bool {
		peer.Write([]byte("input"))
		return p.pausing.Load()
	})
	eventually(t, "it stays stopped", func() bool {
		for range 20 {
			time.Sleep(time.Millisecond)
			if p.pausing.Load() {
				return false
			}
		}
		return true
	})
}

func TestSocketTakesOneFileAndThePollerTwo(t *testing.T) {
	openFiles := func() int {
		files, _ := os.ReadDir("/proc/self/fd")
		return len(files)
	}
	accepted, _ := connect(t)
	before := openFiles()
	p := new(Poller)
	s := p.Adopt(accepted)
	during := openFiles()
	s.Close()
	p.Close()
	if after := openFiles(); during != before+2 || after != before-1 {
		t.Errorf("%d files before, %d during and %d after", before, during, after)
	}
}

func TestOtherConnectionsAndLateOnesAreLeftAsTheyAre(t *testing.T) {
	p := newPoller(t)
	if pipe, _ := net.Pipe(); p.Adopt(pipe) != nil {
		t.Error("a pipe was adopted")
	}
	p.Close()
	accepted, _ := connect(t)
	if p.Adopt(accepted) != nil {
		t.Error("a closed poller adopted a socket")
	}
	if _, err := accepted.Write([]byte("still open")); err != nil {
		t.Error(err)
	}
}

func TestBytesUnderTheLowWaterMarkWaitForFetchOrForMore(t *testing.T) {
	p := newPoller(t)
	s, peer := adopt(t, p, true)
	s.SetLowWater(4)
	reads := make(chan string, 8)
	s.Go(func() {
		buffer := make([]byte, 16)
		for n, err := s.Read(buffer); err == nil; n, err = s.Read(buffer) {
			reads <- string(buffer[:n])
		}
		close(reads)
	})
	expect := func(want string) {
		t.Helper()
		if got := receive(t, reads); got != want {
			t.Fatalf("read %q, want %q", got, want)
		}
		awaitParked(t, s)
	}

	awaitParked(t, s)
	peer.Write([]byte("ab"))
	p.Poll()
	peer.Write([]byte("cd"))
	expect("abcd")

	peer.Write([]byte("e"))
	eventually(t, "Fetch finds the byte", func() bool {
		s.Fetch()
		return len(reads) > 0
	})
	expect("e")

	peer.Write([]byte("f"))
	s.SetLowWater(1)
	expect("f")

	s.SetLowWater(4)
	peer.Close()
	if _, open := <-reads; open {
		t.Error("bytes came after the end")
	}
}
