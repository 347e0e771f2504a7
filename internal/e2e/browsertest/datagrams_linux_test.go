package browsertest

import (
	"net"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"golang.org/x/sys/unix"

	"tronio/transport"
)

// isolatedVariable is set for a test that has a network of its own, with only loopback.
// WebRTC would otherwise look round the machine's real one.
const isolatedVariable = "TRONIO_TEST_ISOLATED"

func init() {
	if os.Getenv(isolatedVariable) != "" {
		extraOptions = append(extraOptions, chromedp.Flag("allow-loopback-in-peer-connection", true))
		// With no multicast, Chromium would wait for ever to announce its address.
		unwanted = append(unwanted, "WebRtcHideLocalIpsWithMdns")
		socket, _ := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
		loopback, _ := unix.NewIfreq("lo")
		loopback.SetUint16(unix.IFF_UP)
		if err := unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback); err != nil {
			panic(err)
		}
	}
}

// isolated reports whether the test is in such a network. If not, it runs it again in one.
func isolated(t *testing.T) bool {
	needBrowser(t)
	if os.Getenv(isolatedVariable) != "" {
		return true
	}
	self, _ := os.Executable()
	again := exec.CommandContext(t.Context(), self, "-test.run", "^"+t.Name()+"$")
	again.Env = append(os.Environ(), isolatedVariable+"=1")
	again.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	out, err := again.CombinedOutput()
	if again.Process == nil {
		t.Skip("this system gives no network namespace:", err)
	} else if err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

// cuttable is a socket whose datagrams can be made to vanish.
type cuttable struct {
	net.PacketConn
	cut atomic.Bool
}

func (c *cuttable) WriteTo(p []byte, to net.Addr) (int, error) {
	if c.cut.Load() {
		return len(p), nil
	}
	return c.PacketConn.WriteTo(p, to)
}

func TestAutoTakesTheDataChannelAfterStallsAndFallsBackWhenItIsCut(t *testing.T) {
	t.Parallel()
	if !isolated(t) {
		return
	}
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	udp := &cuttable{PacketConn: socket}
	network := serveWith(t, transport.Config{ArenaSize: 4000, Bots: 3, UDP: udp, Seed: new(uint64(1))}).delayed(t)
	p := open(t, network.url, connection("auto"))
	p.join("Ada")
	p.press(f3)
	p.wait(`says("#stats", "Path WebSocket") && state.lead > 0`)
	p.run("globalThis.first = seat.socket")

	p.until(`probe.sent.some((m) => m.type === "datagrams")`, func() {
		network.set(800, 0) // which holds the stream up for 400 ms
		time.Sleep(50 * time.Millisecond)
		network.set(0, 0)
		time.Sleep(600 * time.Millisecond)
	})
	p.wait(`says("#stats", "Path Datagrams Loss") && seat.socket.path.loss < 0.5`)
	plays := func() {
		p.until("state.own.angle > 1", func() { p.revive(); p.press(arrowDown) })
		p.headsRight()
		p.checksAgreeAfter(eval[int](p, "state.tick"), p.revive)
	}
	plays()

	udp.cut.Store(true)
	p.wait(`!seat.socket.path.down`)
	plays()

	p.click("#stats .choice")
	p.wait(`says("#stats", "Codec JSON Path WebSocket")`)
	p.steersTo(0, func() { p.press(arrowRight) })
	p.check("seat.socket === first")
}

func TestDatagramSettingOnAServerWithNoPortPlaysOn(t *testing.T) {
	t.Parallel()
	if !isolated(t) {
		return
	}
	p := open(t, serve(t, 0).url, connection("datagram"))
	p.join("Ada")
	p.wait(`probe.sent.some((m) => m.type === "datagrams")`)
	p.checksAgreeAfter(eval[int](p, "state.tick"), p.revive)
	p.check(`seat.socket.binary && seat.socket.path === null && !shown("#toast") && !shown("#notice")`)
}
