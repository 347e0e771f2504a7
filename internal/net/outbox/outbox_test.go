package outbox

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func socketPair(t *testing.T) (*Outbox, net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	peer, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	conn, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { peer.Close(); conn.Close() })
	return New(conn), peer
}

func TestWhatWasTakenArrivesWholeAndInOrder(t *testing.T) {
	o, peer := socketPair(t)
	random := rand.NewChaCha8([32]byte{})
	var p Payload
	var want []byte
	send := func() bool {
		p.Reset()
		p.Bytes = append(p.Bytes, make([]byte, 1+random.Uint64()%20_000)...)
		random.Read(p.Bytes)
		taken := o.SendUpdate(&p)
		if taken {
			want = append(want, p.Bytes...)
		}
		return taken
	}
	for send() {
		if len(want) > 20<<20 {
			t.Fatal("20 MB were taken for a peer that reads nothing")
		}
	}
	read := make(chan []byte)
	go func() { got, _ := io.ReadAll(peer); peer.Close(); read <- got }()
	for range 5000 {
		send()
	}
	if err := o.Finish(); err != nil || !bytes.Equal(<-read, want) {
		t.Errorf("the peer read something else; %v", err)
	}
}

func TestNothingFollowsACloseFrame(t *testing.T) {
	o, peer := socketPair(t)
	o.Write([]byte{closeFrame, 0})
	o.Send(&Payload{Bytes: []byte("late")})
	go o.Finish()
	if got, _ := io.ReadAll(peer); !bytes.Equal(got, []byte{closeFrame, 0}) {
		t.Errorf("read %q", got)
	}
}

func TestSnapshotCountsAsOneItemAndOnlyOneIsQueued(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, peer := net.Pipe()
		o, big, small := New(conn), &Payload{Bytes: make([]byte, 5<<20)}, &Payload{Bytes: []byte("x")}
		defer o.Finish()
		if first, second := o.SendSnapshot(big), o.SendSnapshot(big); !first || second {
			t.Errorf("snapshots taken: %v, %v", first, second)
		}
		updates := 0
		for o.SendUpdate(small) {
			updates++
		}
		io.CopyN(io.Discard, peer, int64(len(big.Bytes)+updates))
		synctest.Wait()
		if updates != maxCatchUp-1 || !o.Empty() || !o.SendSnapshot(small) {
			t.Errorf("%d updates fitted behind it; empty after reading: %v", updates, o.Empty())
		}
	})
}

func TestLongerBoundLastsFromASnapshotUntilTheQueueEmpties(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, peer := net.Pipe()
		o, item := New(conn), &Payload{Bytes: []byte("x")}
		defer o.Finish()
		fillAfterReading := func(items int64) (taken int) {
			io.CopyN(io.Discard, peer, items)
			for synctest.Wait(); o.SendUpdate(item); {
				taken++
			}
			return taken
		}
		o.SendSnapshot(item)
		fillAfterReading(0)
		if taken := fillAfterReading(100); taken != 100 {
			t.Errorf("with the snapshot read and a backlog left, %d updates took the place of 100", taken)
		}
		if taken := fillAfterReading(maxCatchUp); taken != maxUpdates {
			t.Errorf("%d updates fitted once the queue had emptied", taken)
		}
	})
}

func TestPeerIsGivenUpTenSecondsAfterItsLastProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, peer := net.Pipe()
		o, start := New(conn), time.Now()
		o.Send(&Payload{Bytes: make([]byte, 10*chunk)})
		for range 3 {
			time.Sleep(9 * time.Second)
			io.CopyN(io.Discard, peer, chunk)
		}
		o.Read(make([]byte, 1)) // fails when it is given up
		if err := o.Finish(); !errors.Is(err, ErrStalled) || time.Since(start) != 37*time.Second {
			t.Errorf("%v after %v", err, time.Since(start))
		}
	})
}

func TestRepliesAreBoundedToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn, _ := net.Pipe()
		o := New(conn)
		for range 2 * maxItems {
			o.Send(&Payload{Bytes: []byte("x")})
		}
		if queued, err := len(o.queue), o.Finish(); queued != maxItems || !errors.Is(err, ErrStalled) {
			t.Errorf("%d queued, %v", queued, err)
		}
	})
}

func TestFrameLengthsUseTheShortestForm(t *testing.T) {
	for n, header := range map[int]string{
		125: "\x81\x7d", 126: "\x81\x7e\x00\x7e", 65535: "\x81\x7e\xff\xff", 65536: "\x81\x7f\x00\x00\x00\x00\x00\x01\x00\x00",
	} {
		var p Payload
		p.AddText(make([]byte, n))
		if len(p.Bytes) != len(header)+n || !bytes.HasPrefix(p.Bytes, []byte(header)) {
			t.Errorf("%d bytes: header % x", n, p.Bytes[:10])
		}
	}
}
