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
			go d.carry(near, far)
			go d.carry(far, near)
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

func (d *delayer) oneWay() time.Duration {
	d.mu.Lock()
	defer d.mu.Unlock()
	return (d.rtt + time.Duration((2*d.random.Float64()-1)*float64(d.jitter))) / 2
}

func (d *delayer) carry(from, to net.Conn) {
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
		parcels <- parcel{append([]byte(nil), buffer[:n]...), time.Now().Add(d.oneWay())}
	}
}
