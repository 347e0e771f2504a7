package gate

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tronio/internal/net/budget"
)

// site is a gated server on pipes and a simulated clock.
type site struct {
	*Gate
	t        *testing.T
	incoming chan net.Conn
}

type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

type pipeFrom struct {
	net.Conn
	address netip.Prefix
}

var (
	pest     = netip.MustParsePrefix("192.0.2.1/32")
	player   = netip.MustParsePrefix("192.0.2.2/32")
	loopback = netip.Prefix{}
)

func withSite(t *testing.T, files int, test func(*site)) {
	synctest.Test(t, func(t *testing.T) {
		s := &site{t: t, incoming: make(chan net.Conn)}
		s.Gate = New(pipeListener(s.incoming), Config{
			Files:     files,
			AddressOf: func(conn net.Conn) netip.Prefix { return conn.(pipeFrom).address },
			Work:      budget.New(1).Work,
		})
		web := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/socket":
				conn, _, _ := http.NewResponseController(w).Hijack()
				Promote(conn)
			case "/large":
				w.Write(make([]byte, 1<<20))
			}
		})}
		s.Attach(web)
		go web.Serve(s.Gate)
		defer web.Close()
		test(s)
	})
}

// send opens a connection and writes to it.
func (s *site) send(from netip.Prefix, text string) net.Conn {
	near, far := net.Pipe()
	s.t.Cleanup(func() { near.Close() })
	s.incoming <- pipeFrom{far, from}
	io.WriteString(near, text)
	synctest.Wait()
	return near
}

func request(path string) string { return "GET " + path + " HTTP/1.1\r\nHost: game.test\r\n" }

func status(conn net.Conn) int {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return 0
	}
	return response.StatusCode
}

func isOpen(conn net.Conn) bool { return conn.SetDeadline(time.Time{}) == nil }

func countOpen(conns []net.Conn) (open int) {
	for _, conn := range conns {
		if isOpen(conn) {
			open++
		}
	}
	return open
}

func TestHoarderLosesItsOwnConnectionsAndNobodyElses(t *testing.T) {
	for name, c := range map[string]struct {
		text        string
		tries, most int // The most that one address may hold. Loopback may hold 5/3 as many.
	}{
		"unfinished requests": {request("/") + "A: " + strings.Repeat("b", 30<<10), 500, 131},
		"unread downloads":    {request("/large") + "\r\n", 1100, 614},
		"silence":             {"", 5200, 3072},
	} {
		for _, from := range []netip.Prefix{pest, loopback} {
			t.Run(fmt.Sprint(name, " from ", from), func(t *testing.T) {
				withSite(t, 1e6, func(s *site) {
					slow := s.send(player, request("/"))
					var hoard []net.Conn
					for range c.tries {
						conn := s.send(from, c.text)
						hoard = append(hoard, conn)
						if name == "unread downloads" { // The kernel would take the start of it.
							conn.Read(make([]byte, 8<<10))
							synctest.Wait()
						}
					}
					most := c.most
					if !from.IsValid() {
						most = most * 5 / 3
					}
					if open := countOpen(hoard); open > most || open < most*9/10 {
						t.Errorf("%d are open, want about %d", open, most)
					}
					io.WriteString(slow, "\r\n")
					if status(slow) != 200 || status(s.send(player, request("/")+"\r\n")) != 200 {
						t.Error("somebody else was not served")
					}
				})
			})
		}
	}
}

func TestClassroomThatDownloadsAtOnceKeepsEveryConnection(t *testing.T) {
	withSite(t, 1e6, func(s *site) {
		var conns []net.Conn
		for range 60 * 6 {
			conns = append(conns, s.send(player, request("/large")+"Cookie: "+strings.Repeat("c", 600)+"\r\n\r\n"))
		}
		if open := countOpen(conns); open != len(conns) {
			t.Errorf("%d are open", open)
		}
	})
}

func TestLastFileDescriptorsGoToNewcomersButNeverFromASocket(t *testing.T) {
	withSite(t, 3, func(s *site) {
		socket := s.send(loopback, request("/socket")+"\r\n")
		unfinished := s.send(loopback, request("/"))
		time.Sleep(filePoll) // Otherwise the simulated clock gives every request the same age.
		idle := s.send(loopback, request("/")+"\r\n")
		status(idle)
		synctest.Wait()

		began := time.Now()
		s.send(loopback, request("/"))
		if isOpen(idle) || !isOpen(unfinished) || time.Since(began) != 0 {
			t.Error("the idle connection did not make way at once")
		}
		if status(s.send(loopback, request("/")+"\r\n")) != 200 || isOpen(unfinished) || time.Since(began) != grace-filePoll {
			t.Errorf("the oldest request did not make way after its grace, but after %v", time.Since(began))
		}
		if !isOpen(socket) {
			t.Error("the socket was closed")
		}
	})
}

func TestSideListenerSharesTheLimits(t *testing.T) {
	withSite(t, 8, func(s *site) {
		beside := &site{Gate: s.Gate, t: s.t, incoming: make(chan net.Conn)}
		web := &http.Server{Handler: http.NotFoundHandler()}
		s.Attach(web)
		go web.Serve(s.Side(pipeListener(beside.incoming)))
		defer web.Close()

		var held []net.Conn
		for range 10 {
			held = append(held, s.send(pest, ""), beside.send(pest, ""))
		}
		if open := countOpen(held); open != 8 {
			s.t.Errorf("%d connections are open on 8 file descriptors", open)
		}
		if got := status(beside.send(player, request("/")+"\r\n")); got != http.StatusNotFound {
			s.t.Errorf("a player got %d", got)
		}
	})
}

func TestAddressThatOnlyOpensConnectionsIsTurnedAwayForAWhile(t *testing.T) {
	withSite(t, 1e6, func(s *site) {
		for range 3100 {
			s.send(pest, "").Close()
		}
		if status(s.send(pest, request("/")+"\r\n")) != 0 || status(s.send(player, request("/")+"\r\n")) != 200 {
			t.Error("the wrong address was served")
		}
		time.Sleep(time.Second)
		if status(s.send(pest, request("/")+"\r\n")) != 200 {
			t.Error("it was not served later")
		}
	})
}

func TestRequestWithTooManyHeaderFieldsIsRefused(t *testing.T) {
	withSite(t, 1e6, func(s *site) {
		for fields, want := range map[int]int{100: 200, 101: 431} {
			if got := status(s.send(player, request("/")+strings.Repeat("A: b\r\n", fields)+"\r\n")); got != want {
				t.Errorf("%d fields: %d", fields, got)
			}
		}
	})
}

func TestEvictionCutsASocketThatHasMoved(t *testing.T) {
	g := New(nil, Config{Files: 10, Work: budget.New(1).Work})
	pipe, _ := net.Pipe()
	c := newConn(g, pipe, pest)
	g.admit(c)
	cuts := 0
	OnEviction(c, func() { cuts++ })
	if cuts != 0 {
		t.Fatal("it was cut before it was evicted")
	}
	g.evict(c)
	OnEviction(c, func() { cuts += 10 })
	if cuts != 11 {
		t.Errorf("the cuts add up to %d, want one on eviction and one for moving too late", cuts)
	}
}
