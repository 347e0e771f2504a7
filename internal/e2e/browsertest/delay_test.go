package browsertest

import (
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"
)

// delayer is a TCP proxy on loopback that holds bytes back, both ways and in order.
type delayer struct {
	url string

	mu          sync.Mutex
	rtt, jitter time.Duration
	random      *rand.Rand

	bytesPerSecond int       // toward the browser, over all connections; 0 for no limit
	freeAt         time.Time // when the link has carried what it has been given
	conns          []net.Conn
}

// delayed starts a proxy in front of the server, with no delay yet.
func (s *server) delayed(t testing.TB) *delayer {
	t.Helper()
	front, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { front.Close() })
	d := &delayer{url: "http://" + front.Addr().String(), random: rand.New(rand.NewPCG(1, 1))}
	go func() {
		for {
			near, err := front.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
			if err != nil {
				near.Close()
				continue
			}
			d.mu.Lock()
			d.conns = append(d.conns, near)
			connected := time.Now().Add(d.rtt) // A real connection's handshake takes a round trip.
			d.mu.Unlock()
			go d.carry(near, far, func(int) time.Time { return later(connected, time.Now()) })
			go d.carry(far, near, d.queueDown)
		}
	}()
	return d
}

// set makes a round trip take so many milliseconds, give or take up to jitter.
func (d *delayer) set(rtt, jitter int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rtt, d.jitter = time.Duration(rtt)*time.Millisecond, time.Duration(jitter)*time.Millisecond
}

func (d *delayer) narrow(bytesPerSecond int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.bytesPerSecond = bytesPerSecond
}

// hangUp closes every connection.
func (d *delayer) hangUp() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, conn := range d.conns {
		conn.Close()
	}
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// queueDown returns once some bytes for the browser have had their turn on the link.
func (d *delayer) queueDown(bytes int) time.Time {
	d.mu.Lock()
	d.freeAt = later(d.freeAt, time.Now())
	if d.bytesPerSecond > 0 {
		d.freeAt = d.freeAt.Add(time.Duration(bytes) * time.Second / time.Duration(d.bytesPerSecond))
	}
	sent := d.freeAt
	d.mu.Unlock()
	time.Sleep(time.Until(sent))
	return sent
}

func (d *delayer) oneWay() time.Duration {
	d.mu.Lock()
	defer d.mu.Unlock()
	return (d.rtt + time.Duration((2*d.random.Float64()-1)*float64(d.jitter))) / 2
}

// carry passes bytes on. leaves says when some that have just come set out.
func (d *delayer) carry(from, to net.Conn, leaves func(bytes int) time.Time) {
	type parcel struct {
		data []byte
		due  time.Time
	}
	parcels := make(chan parcel, 1024)
	defer close(parcels)
	go func() {
		defer to.Close()
		for p := range parcels {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // the other direction's read fails too, and ends both
		}
	}()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		parcels <- parcel{append([]byte(nil), buffer[:n]...), leaves(n).Add(d.oneWay())}
	}
}
